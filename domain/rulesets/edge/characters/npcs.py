"""The GM's characters. They have ratings, gear, Fatigue and Harm, and neither XP nor Boons."""

from typing import Annotated

from fatelog.domain.core import Command, Event, Play, limits
from fatelog.domain.language.arguments import Name, Ratings
from fatelog.domain.language.kinds import WholeNumber
from fatelog.domain.shared.cast import TOPIC, new_names

from ..state import Edge
from .budget import check_ratings
from .gear import Armour, armour_piece
from .sheet import Gear, Sheet


class NpcCreated(Event[Edge], frozen=True):
    """An NPC came into play, with a blank sheet."""

    character: str
    name: str
    hidden: bool = False

    def evolve(self, state: Edge) -> Edge:
        sheet = Sheet(id=self.character, name=self.name, pc=False, hidden=self.hidden, known=False)
        return state.introduce(sheet)


class NpcOutfitted(Event[Edge], frozen=True):
    """A new NPC was given ratings and gear."""

    character: str
    ratings: dict[str, int]
    gear: tuple[Gear, ...] = ()

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, ratings=self.ratings, gear=self.gear, known=True)


class SheetRevealed(Event[Edge], frozen=True):
    """The table was shown a hidden NPC's sheet."""

    reveals = True
    sheet: Sheet

    def evolve(self, state: Edge) -> Edge:
        return state.put(self.sheet).change(self.sheet.id, hidden=False)


class CreateNpc(Command[Edge], frozen=True):
    """Make an NPC, with any traits. `count 3` makes three, numbered; `hidden` keeps the sheet from the
    players."""

    syntax = "npc {name} {ratings} [armour {armour}] [count {count}] [hidden]"
    topic = TOPIC
    name: Name
    ratings: Ratings = {}
    armour: Armour | None = None
    count: Annotated[int, WholeNumber(1, limits.LIST)] | None = None
    hidden: bool = False

    def decide(self, play: Play[Edge]) -> None:
        check_ratings(self.ratings, None)
        for name in new_names(play.state, self.name, self.count):
            id = play.new_id("character")
            gear = (armour_piece(play, self.armour),) if self.armour else ()
            play.emit(NpcCreated(id, name, self.hidden))
            play.emit(NpcOutfitted(id, self.ratings, gear), hidden=self.hidden)


def reveal_sheet(play: Play[Edge], character: str) -> None:
    play.emit(SheetRevealed(play.state.characters[character]))
