"""A Position that the GM fixes for a character's next action."""

from fatelog.domain.core import Command, Event, Play, Refused
from fatelog.domain.language.arguments import Name, Who

from ..characters.sheet import Sheet
from ..state import Edge
from .hand import TOPIC, Position


class NextPositionSet(Event[Edge], frozen=True):
    """The GM ruled at which Position a character's next action begins."""

    character: str
    position: Position
    reason: str = ""

    def evolve(self, state: Edge) -> Edge:
        position = None if self.position == "controlled" else self.position
        return state.change(self.character, next_position=position)


class NextPositionEnded(Event[Edge], frozen=True):
    """The Position fixed for a character's next action was `used` by one, or passed with the scene."""

    character: str
    used: bool

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, next_position=None)


class SetNextPosition(Command[Edge], frozen=True):
    """Rule that a character's next action in this scene is desperate or dominant. `controlled` lifts that."""

    syntax = "position {character} {position} [because {reason}]"
    topic = TOPIC
    character: Who
    position: Position
    reason: Name | None = None

    def decide(self, play: Play[Edge]) -> None:
        sheet = play.state.characters[self.character]
        if self.position == (sheet.next_position or "controlled"):
            raise Refused("same_position", f"{sheet.name}'s next action is {self.position} already.")
        play.emit(NextPositionSet(sheet.id, self.position, self.reason or ""))


def position_of_action(play: Play[Edge], sheet: Sheet, asked: Position) -> Position:
    """The Position at which an action begins. It uses up any that the GM has fixed."""
    if sheet.next_position is None:
        return asked
    play.emit(NextPositionEnded(sheet.id, used=True))
    if asked in ("controlled", sheet.next_position):
        return sheet.next_position
    message = f"The GM has ruled that {sheet.name}'s next action is {sheet.next_position}."
    play.waivable("position_fixed", message, "Leave `position` out.")
    return asked


def lift_all(play: Play[Edge]) -> None:
    for sheet in play.state.cast():
        if sheet.next_position:
            play.emit(NextPositionEnded(sheet.id, used=False))
