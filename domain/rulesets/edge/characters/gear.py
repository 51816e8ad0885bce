"""Equipment. Armour softens blows, and any piece may have an effect on rolls."""

from typing import Annotated

from fatelog.domain.core import Command, Event, Play
from fatelog.domain.language.arguments import Name, Who
from fatelog.domain.language.kinds import Ref

from .. import trust
from ..checks import claim_name
from ..state import Edge
from .sheet import Gear

TOPIC = "Talents, holdings and gear"
Armour = Annotated[str, Ref("armour")]


class GearTaken(Event[Edge], frozen=True):
    """A character took up a piece of equipment."""

    character: str
    gear: Gear

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, gear=(*state.characters[self.character].gear, self.gear))


class Equip(Command[Edge], frozen=True):
    """Take a piece of equipment, which costs no XP. Of several armours, the last one taken is worn."""

    syntax = "equip {name} [armour {armour}]"
    topic = TOPIC
    on_stage = False
    actor: Who
    name: Annotated[Name, trust.GEAR]
    armour: Annotated[Armour, trust.ARMOUR] | None = None

    def decide(self, play: Play[Edge]) -> None:
        sheet = play.state.characters[self.actor]
        claim_name(play, sheet, self.name)
        play.emit_on(sheet, GearTaken(sheet.id, Gear(play.new_id("gear"), self.name, self.armour)))


def armour_piece(play: Play[Edge], armour: str) -> Gear:
    return Gear(play.new_id("gear"), f"{armour.capitalize()} armour", armour)
