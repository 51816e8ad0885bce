"""The JSON views of a FATEKit game."""

from msgspec import Struct
from msgspec.structs import asdict

from fatelog.domain.rulesets.fate_common.pieces import Sheet
from fatelog.domain.rulesets.fatekit.fields import FIELDS
from fatelog.domain.rulesets.fatekit.state import Gear, GearStunt, KitGame, Task
from fatelog.projections.core.sheet import character_view

from ..fate_common import views
from ..fate_common.roll_view import RollBase, roll_view
from ..fate_common.views import AspectView

KINDS = {"situation": "sticky", "transitional": "transitional"}


class GearView(Struct, frozen=True):
    id: str
    cost: int
    stunts: tuple[GearStunt, ...]
    aspects: tuple[str, ...]
    burned: bool


class KitDetails(views.SheetDetails, frozen=True, kw_only=True):
    gear: dict[str, GearView]
    trappings: dict[str, tuple[str, ...]]
    """Of each rated skill, with those that stunts add."""


class KitRoll(RollBase, frozen=True, kw_only=True):
    harm: str | None
    time: str | None
    quality: int | None


class BlockView(Struct, frozen=True):
    character: str
    action: str
    strength: int


class KitTable(views.FateTable, frozen=True, kw_only=True):
    blocks: tuple[BlockView, ...]


def gear_aspects(state: KitGame, gear: Gear) -> tuple[str, ...]:
    return tuple(state.aspects[id].name for id in gear.aspects if id in state.aspects)


def _details(state: KitGame, sheet: Sheet) -> KitDetails:
    trappings = {
        name: skill.trappings for name, skill in state.settings.skills.items() if name in sheet.traits
    }
    for stunt in state.stunts_of(sheet.id):
        for trait in stunt.traits if stunt.trapping else ():
            trappings[trait] = (*trappings.get(trait, ()), stunt.trapping)
    return KitDetails(
        **asdict(views.sheet_details(state, sheet)),
        gear={
            g.name: GearView(g.id, g.cost, g.stunts, gear_aspects(state, g), g.burned)
            for g in state.gear_of(sheet.id)
        },
        trappings=trappings,
    )


character = character_view("KitCharacter", FIELDS, _details)


def aspect(state: KitGame, id: str) -> AspectView:
    found = state.aspects[id]
    return views.aspect_view(state, found, KINDS.get(found.kind, "permanent"))


def table(state: KitGame) -> KitTable:
    blocks = tuple(BlockView(state.name(b.character), b.action, b.strength) for b in state.blocks)
    return KitTable(**asdict(views.table_view(state, lambda id: aspect(state, id))), blocks=blocks)


def roll(state: KitGame) -> KitRoll | None:
    if not (latest := state.last_roll):
        return None
    task = state.tasks.get(latest.actor, Task())
    return KitRoll(
        **asdict(roll_view(state, latest)), harm=latest.aim.harm, time=task.time, quality=task.quality
    )
