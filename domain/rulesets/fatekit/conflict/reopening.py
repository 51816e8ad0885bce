"""Adjusting initiative. It is a test, so until the next action it takes what any open roll takes."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from fatelog.domain.core import Event, Play
from fatelog.domain.rulesets.fate_common.rolling.amends import has_effort
from fatelog.domain.rulesets.fate_common.rolling.roll import Roll
from fatelog.domain.rulesets.fate_common.state import without_keys

from ..state import KitGame
from .initiative import give_spin, reorder


class InitiativeReopened(Event[KitGame], frozen=True):
    """A character's initiative became an open roll, for the length of one line."""

    character: str
    roll: str

    def evolve(self, state: KitGame) -> KitGame:
        effort = state.initiative_rolls[self.character].effort
        roll = Roll(id=self.roll, actor=self.character, action="initiative", effort=effort)
        return replace(state, rolls={**state.rolls, roll.id: roll})


class InitiativeAdjusted(Event[KitGame], frozen=True):
    """A reopened initiative roll was closed, and its total now gives the character's place."""

    roll: str

    def evolve(self, state: KitGame) -> KitGame:
        roll, latest = state.rolls[self.roll], state.last_roll
        state = replace(
            state, rolls=without_keys(state.rolls, roll.id), last_roll=None if latest == roll else latest
        )
        return state.with_initiative(roll.actor, roll.effort)


@contextmanager
def initiative_open(play: Play[KitGame], character: str | None, ref: str | None) -> Iterator[None]:
    """Let a line that adds to a character's open roll find their initiative, if they have no other."""
    before = play.state.adjustable_initiative(character)
    if character is None or before is None or ref or has_effort(play.state, character):
        yield
        return
    play.emit(InitiativeReopened(character, play.step))
    yield
    play.emit(InitiativeAdjusted(play.step))
    play.pin(roll=None)  # the roll that it answered is gone again
    give_spin(play, character, before.total)
    reorder(play)


def can_adjust(state: KitGame, actor: str | None) -> bool:
    """For menus: whether there is an open roll, or an initiative, to add to."""
    holders = state.initiative_rolls if actor is None else [actor]
    return has_effort(state, actor) or any(state.adjustable_initiative(each) for each in holders)
