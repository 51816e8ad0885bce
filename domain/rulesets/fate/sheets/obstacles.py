"""Hazards and blocks: opposition that cannot be attacked. An obstacle's name is its trait and its aspect."""

from typing import ClassVar

from fatelog.domain.core import Command, Play, folded
from fatelog.domain.core.fields import FieldChanged
from fatelog.domain.language.arguments import Name
from fatelog.domain.rulesets.fate_common.arguments import Few
from fatelog.domain.rulesets.fate_common.pieces import Aspect, Role, Sheet
from fatelog.domain.rulesets.fate_common.sheets.aspects import AspectCreated
from fatelog.domain.rulesets.fate_common.sheets.characters import CharacterCreated, SheetWritten
from fatelog.domain.shared.cast import new_names

from ..state import StandardGame
from .extras import TOPIC

BLOCK_REMOVAL = 2
"""How much harder it is to remove a block than to get past it."""


class PlacingObstacle(Command[StandardGame], frozen=True):
    topic = TOPIC
    role: ClassVar[Role]
    name: Name
    rating: Few
    weapon: Few = 0

    def decide(self, play: Play[StandardGame]) -> None:
        (name,) = new_names(play.state, self.name)
        id = play.new_id("character")
        play.emit(CharacterCreated(id, name, pc=False, role=self.role))
        play.emit(SheetWritten(id, {folded(name): self.rating}, slots=()))
        play.emit(AspectCreated(Aspect(id=play.new_id("aspect"), name=name, kind="character", owner=id)))
        if self.weapon:
            play.emit(FieldChanged(id, "weapon", self.weapon))


class CreateHazard(PlacingObstacle, frozen=True):
    """Make a danger that takes turns, and attacks `with` its own name. Rolls `vs` it face its rating,
    and an overcome `removing` it puts it out of action."""

    syntax = "hazard {name} {rating} [weapon {weapon}]"
    role = "hazard"


class CreateBlock(PlacingObstacle, frozen=True):
    """Make something that is in the way. Rolls `vs` it face its rating, and `removing` it takes 2 more. With a
    `weapon`, it hurts whoever fails. A defence `using` it has cover, and an attack drives the target into it."""

    syntax = "block {name} {rating} [weapon {weapon}]"
    role = "block"


def obstacle_behind(state: StandardGame, aspect: str | None) -> Sheet | None:
    """The obstacle whose name this aspect is."""
    found = state.aspects.get(aspect or "")
    sheet = state.characters.get(found.owner or "") if found and found.kind == "character" else None
    return sheet if sheet and sheet.is_obstacle else None


def removal_difficulty(obstacle: Sheet) -> int:
    return obstacle.best_rating + (BLOCK_REMOVAL if obstacle.role == "block" else 0)
