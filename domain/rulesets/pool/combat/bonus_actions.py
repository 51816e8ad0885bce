"""Bonus actions that are not used: the rolls wait until their owners have passed."""

from fatelog.domain.core import Command, Event, Refused, Suggestion, listing
from fatelog.domain.language.arguments import Who

from ..state import PoolGame, PoolPlay
from .phases import TOPIC, in_phase, require_combatant, require_phase


class BonusActionsLapsed(Event[PoolGame], frozen=True):
    """A combatant went without their bonus actions, by passing or by waiting."""

    character: str

    def evolve(self, state: PoolGame) -> PoolGame:
        return state.change(self.character, bonus_actions=0)


class Pass(Command[PoolGame], frozen=True):
    """Go without the bonus actions that you have left, so that the rolls can begin. From the GM with no
    name, it does so for every NPC."""

    syntax = "pass"
    topic = TOPIC
    actor: Who | None = None

    def decide(self, play: PoolPlay) -> None:
        state = play.state
        require_phase(state, "pass", "intents", "rolls")
        if self.actor:
            require_combatant(state, self.actor)
        if not (passing := _holders(state, self.actor)):
            lack = (
                f"{state.name(self.actor)} has no bonus action" if self.actor else "No NPC has a bonus action"
            )
            raise Refused(
                "no_bonus_action", f"{lack} to pass up.", "To do nothing this round, `intend wait`."
            )
        for character in passing:
            play.emit(BonusActionsLapsed(character))

    @classmethod
    def offered(cls, state: PoolGame, actor: str | None) -> bool:
        return in_phase(state, "intents", "rolls") and bool(_holders(state, actor))


def holding_up(state: PoolGame, roller: str | None) -> list[str]:
    """Whose bonus actions a roll waits for. When the GM rolls, for an NPC or for all, the NPCs have passed."""
    by_the_gm = roller is None or not state.characters[roller].pc
    return [each for each in state.with_bonus_to_declare() if state.characters[each].pc or not by_the_gm]


def close_intents(play: PoolPlay, roller: str | None) -> None:
    """Call before any action or defence is rolled. The round's first roll ends the unused bonus actions."""
    if play.state.conflict.rolls_begun:
        return
    if waiting := holding_up(play.state, roller):
        message = (
            f"The rolls wait for {listing(map(play.state.name, waiting))} to use a bonus action, or pass."
        )
        ways = (way for each in waiting[:8] for way in (Suggestion("IntendAttack", actor=each), Pass(each)))
        play.waivable("bonus_action", message, "That takes another `intend`, or {1}.", *ways)
    lapse_bonus_actions(play)


def lapse_bonus_actions(play: PoolPlay) -> None:
    for each in play.state.standing():
        if play.state.characters[each.character].bonus_actions:
            play.emit(BonusActionsLapsed(each.character))


def _holders(state: PoolGame, actor: str | None) -> list[str]:
    standing = (state.characters[each.character] for each in state.standing())
    return [who.id for who in standing if who.bonus_actions and (who.id == actor if actor else not who.pc)]
