"""Conflicts: how they begin and end, and who is in them."""

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion
from fatelog.domain.language import arguments
from fatelog.domain.language.arguments import Who
from fatelog.domain.shared.cast import require_present

from ..arguments import Harm, Zone
from ..economy.points import keep_promises
from ..pieces import Conflict, Sides
from ..state import F, FateGame, excluding
from .turns import (
    TOPIC,
    hand_over,
    is_free,
    require_fighting,
    require_free,
    require_turn_taker,
    running,
    standing,
    ways_to_settle,
)
from .zones import CharacterMoved


class ConflictStarted(Event[FateGame], frozen=True):
    """A conflict began. `harm` is its type."""

    sides: Sides
    harm: str

    def evolve(self, state: FateGame) -> FateGame:
        return replace(state, conflict=Conflict(sides=self.sides, harm=self.harm))


class ConflictTurned(Event[FateGame], frozen=True):
    """The conflict became one of another type."""

    harm: str

    def evolve(self, state: FateGame) -> FateGame:
        return state.with_conflict(harm=self.harm)


class ConflictEnded(Event[FateGame], frozen=True):
    """The conflict ended, and every guard with it."""

    def evolve(self, state: FateGame) -> FateGame:
        sheets = {id: replace(c, guarding=False) if c.guarding else c for id, c in state.characters.items()}
        return replace(state.with_conflict(active=False, turn=None), characters=sheets)


class SideJoined(Event[FateGame], frozen=True):
    """A character entered the conflict or contest. Sides count from 0."""

    character: str
    side: int

    def evolve(self, state: FateGame) -> FateGame:
        sides = enumerate(state.sides())
        return state.with_sides(tuple((*s, self.character) if n == self.side else s for n, s in sides))


class SideLeft(Event[FateGame], frozen=True):
    """A character left the conflict or contest."""

    character: str

    def evolve(self, state: FateGame) -> FateGame:
        state = state.change(self.character, guarding=False)
        return state.with_sides(tuple(excluding(side, self.character) for side in state.sides()))


class StartConflict(Command[FateGame], frozen=True):
    """Begin a conflict between two or more sides. Unless the rules fix an order, `first` says who starts,
    and otherwise the first named does."""

    syntax = "conflict {sides} [type {harm}] [first {first}]"
    late_keywords = ("first",)
    topic = TOPIC
    sides: arguments.Sides
    harm: Harm | None = None
    first: Who | None = None

    def decide(self, play: Play[FateGame]) -> None:
        require_sides(play.state, self.sides)
        if self.first and play.state.settings.turn_order != "elective":
            raise Refused("fixed_order", "In these rules initiative decides who starts.")
        play.emit(ConflictStarted(self.sides, self.harm or play.state.settings.usual_harm))
        if self.first:
            require_fighting(play.state, self.first)
            hand_over(play, self.first)

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return not state.sides()


class DuringConflict(Command[FateGame], frozen=True):
    topic = TOPIC

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return state.fight is not None


class TurnConflict(DuringConflict, frozen=True):
    """Change the conflict's type, as when words come to blows. The turn order stays."""

    syntax = "conflict type {harm}"
    harm: Harm

    def decide(self, play: Play[FateGame]) -> None:
        if running(play.state).harm == self.harm:
            raise Refused("same_type", f"The conflict is {self.harm} already.")
        play.emit(ConflictTurned(self.harm))


class EndConflict(DuringConflict, frozen=True):
    """End the conflict while more than one side still stands."""

    syntax = "conflict end"

    def decide(self, play: Play[FateGame]) -> None:
        running(play.state)
        end_conflict(play)


class ChangingSides(Command[FateGame], frozen=True):
    topic = TOPIC

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return bool(state.sides())


class Join(ChangingSides, frozen=True):
    """Bring a character into the conflict or contest, on an ally's side. They act this round."""

    syntax = "join {character} with {ally} [at {zone}]"
    character: Who
    ally: Who
    zone: Zone | None = None

    def decide(self, play: Play[FateGame]) -> None:
        state = play.state
        side = _side(state, self.ally)
        if state.side_of(self.character) is not None:
            message = f"{state.name(self.character)} is on a side already."
            involved = any(roll.involves(self.character) for roll in state.rolls.values())
            ways = [Leave(self.character)] if is_free(play, self.character) and not involved else []
            raise Refused("on_a_side", message, "To change sides, `leave` first.", *ways)
        require_turn_taker(state, self.character)
        require_standing(state, self.character)
        require_uninvolved(play, self.character)
        play.emit(SideJoined(self.character, side))
        if self.zone:
            play.emit(CharacterMoved(self.character, self.zone))


class Leave(ChangingSides, frozen=True):
    """Take a character out of the conflict or contest. Unlike conceding, it pays nothing."""

    syntax = "leave {character}"
    character: Who

    def decide(self, play: Play[FateGame]) -> None:
        _side(play.state, self.character)
        require_uninvolved(play, self.character)
        play.emit(SideLeft(self.character))


def require_standing(state: FateGame, character: str) -> None:
    require_present(state, character)
    if not state.is_active(character):
        message = f"{state.name(character)} is out of the action until the scene ends."
        adjust = Suggestion("Adjust", character=character, field="status")
        raise Refused("out_of_action", message, "The GM can `adjust` their status.", adjust)


def require_sides(state: FateGame, sides: Sides) -> None:
    if state.sides():
        what, end = ("conflict", EndConflict()) if state.fight else ("contest", Suggestion("EndContest"))
        raise Refused("running", f"A {what} is running.", "Use {0}, or {1} first.", Suggestion("Join"), end)
    if len(sides) < 2 or not all(sides):
        raise Refused("one_side", "There must be two sides, with someone on each.")
    members = [member for side in sides for member in side]
    for member in members:
        require_turn_taker(state, member)
        require_standing(state, member)
        if members.count(member) > 1:
            raise Refused("named_twice", f"{state.name(member)} is named twice.")


def require_uninvolved(play: Play[F], character: str) -> None:
    """Refuse to let a character join or leave while they are part of an open roll or owe a decision."""
    require_free(play, character)
    for roll in play.state.rolls.values():
        if roll.involves(character):
            message = f"{play.state.name(character)} is part of {play.state.name(roll.actor)}'s open roll."
            raise Refused(
                "roll_open", message, "Settle it with `resolve` first.", *ways_to_settle(play, roll)
            )


def end_conflict(play: Play[F]) -> None:
    play.emit(ConflictEnded())
    keep_promises(play, "conflict")


def end_if_decided(play: Play[F]) -> None:
    if fight := play.state.fight:
        left = set(standing(play.state))
        if sum(not left.isdisjoint(side) for side in fight.sides) < 2:
            end_conflict(play)


def _side(state: FateGame, character: str) -> int:
    if not state.sides():
        raise Refused("no_conflict", "No conflict or contest is running.")
    if (side := state.side_of(character)) is None:
        raise Refused("not_in_conflict", f"{state.name(character)} is on no side.")
    return side
