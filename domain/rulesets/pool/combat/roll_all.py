"""Rolling a whole step at once."""

from fatelog.domain.core import Command, Refused
from fatelog.domain.language.arguments import Who

from ..arguments import Company
from ..characters.harm import roll_damage, roll_wound
from ..state import PoolGame, PoolPlay
from .actions import Act, Defend, roll_action, roll_defence
from .bonus_actions import close_intents
from .conflict import roll_initiative
from .phases import TOPIC, awaited, in_phase, nothing_owed, owed_by_verb, require_conflict, require_phase


class RollAll(Command[PoolGame], frozen=True):
    """Roll all that the present step is still owed: initiative, or actions and defences with each
    defender's usual traits, or damage and the wound checks that it calls for. With `npcs`, the player
    characters are left to roll for themselves, and with `for`, all but those named."""

    syntax = "roll all [npcs] [for {characters}]"
    topic = TOPIC
    npcs: bool = False
    characters: Company = ()

    def decide(self, play: PoolPlay) -> None:
        require_conflict(play.state)
        if in_phase(play.state, "rolls") and not play.state.without_initiative():
            close_intents(play, None)
        if not self.offered(play.state, None):
            raise Refused("out_of_step", "There is nothing to roll now.", *awaited(play.state))
        state, before = play.state, len(play.events)
        rollers = {who.id for who in state.characters.values() if not (self.npcs and who.pc)}
        rollers &= set(self.characters or rollers)
        if latecomers := state.without_initiative():
            # Nothing more, so that one who has just joined is heard before the others are rolled for.
            for character in filter(rollers.__contains__, latecomers):
                roll_initiative(play, character)
        elif state.conflict.phase == "rolls":
            _roll_actions(play, rollers)
        else:
            _roll_harm(play, rollers)
        if self.characters and len(play.events) == before:
            raise Refused("out_of_step", "Nobody named has anything to roll now.", *awaited(state))
        if self.npcs and len(play.events) == before:
            raise Refused("out_of_step", "No NPC has anything to roll now.", *awaited(state))

    @classmethod
    def offered(cls, state: PoolGame, actor: str | None) -> bool:
        return any(verb not in ("intend", "pass") for verb in owed_by_verb(state))


class RollBoth(Command[PoolGame], frozen=True):
    """Roll every action and defence that you still owe this round, with your usual traits and no bonus."""

    syntax = "roll both"
    topic = TOPIC
    actor: Who

    def decide(self, play: PoolPlay) -> None:
        require_phase(play.state, "roll both", "rolls")
        close_intents(play, self.actor)
        before = len(play.events)
        _roll_actions(play, {self.actor})
        if len(play.events) == before:
            raise nothing_owed(play.state, self.actor, "action or defence")

    @classmethod
    def offered(cls, state: PoolGame, actor: str | None) -> bool:
        return Act.offered(state, actor) and Defend.offered(state, actor)


def _roll_actions(play: PoolPlay, rollers: set[str]) -> None:
    # Each is looked up afresh: paying HP for one action can take its actor out, and others with them.
    for id in [action.id for action in play.state.conflict.at_stage("open")]:
        for action in [each for each in play.state.conflict.actions if each.id == id and each.awaits_roll]:
            if action.actor in rollers:
                roll_action(play, action)
        for action in [each for each in play.state.conflict.actions if each.id == id and each.awaits_defence]:
            if action.intent.target in rollers:
                roll_defence(play, action)


def _roll_harm(play: PoolPlay, rollers: set[str]) -> None:
    held_up = False  # Damage lands in order, so none passes a hit that is left to its player.
    for id in [action.id for action in play.state.conflict.sequence()]:
        if (action := play.state.conflict.action(id)).stage == "damage":
            held_up |= action.actor not in rollers
            if not held_up:
                roll_damage(play, action)
        if (action := play.state.conflict.action(id)).stage == "wound" and action.intent.target in rollers:
            roll_wound(play, action)
