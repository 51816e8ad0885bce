"""Rolling a whole step at once."""

from fatelog.domain.core import Command, Refused

from ..characters.harm import roll_damage, roll_wound
from ..state import PoolGame, PoolPlay
from .actions import roll_action, roll_defence
from .bonus_actions import close_intents
from .conflict import roll_initiative
from .phases import TOPIC, awaited, in_phase, owed_by_verb, require_conflict


class RollAll(Command[PoolGame], frozen=True):
    """Roll all that the present step is still owed: initiative, or actions and defences with each
    defender's usual traits, or damage and the wound checks that it calls for."""

    syntax = "roll all"
    topic = TOPIC

    def decide(self, play: PoolPlay) -> None:
        require_conflict(play.state)
        if in_phase(play.state, "rolls") and not play.state.without_initiative():
            close_intents(play, None)
        if not self.offered(play.state, None):
            raise Refused("out_of_step", "There is nothing to roll now.", *awaited(play.state))
        if latecomers := play.state.without_initiative():
            # Nothing more, so that one who has just joined is heard before the others are rolled for.
            for character in latecomers:
                roll_initiative(play, character)
        elif play.state.conflict.phase == "rolls":
            _roll_actions(play)
        else:
            _roll_harm(play)

    @classmethod
    def offered(cls, state: PoolGame, actor: str | None) -> bool:
        return any(verb not in ("intend", "pass") for verb in owed_by_verb(state))


def _roll_actions(play: PoolPlay) -> None:
    # Each is looked up afresh: paying HP for one action can take its actor out, and others with them.
    for id in [action.id for action in play.state.conflict.at_stage("open")]:
        for action in [each for each in play.state.conflict.actions if each.id == id and each.awaits_roll]:
            roll_action(play, action)
        for action in [each for each in play.state.conflict.actions if each.id == id and each.awaits_defence]:
            roll_defence(play, action)


def _roll_harm(play: PoolPlay) -> None:
    for id in [action.id for action in play.state.conflict.sequence()]:
        if (action := play.state.conflict.action(id)).stage == "damage":
            roll_damage(play, action)
        if (action := play.state.conflict.action(id)).stage == "wound":
            roll_wound(play, action)
