"""A sheet with its Spin and gear, and the table with its blocks."""

from collections.abc import Iterator

from fatelog.domain.rulesets.fate_common.pieces import Sheet
from fatelog.domain.rulesets.fatekit.fields import FIELDS
from fatelog.domain.rulesets.fatekit.state import KitGame
from fatelog.projections.core.panels import Item, Items, Panel, Pointer

from ..fate_common import panels
from ..fate_common.wording import rung
from .log import describe


def sheet(state: KitGame, sheet: Sheet) -> Panel:
    return panels.fate_panel(FIELDS, state, sheet, more=[Items("Gear", tuple(_gear(state, sheet)))])


def table(state: KitGame) -> Iterator[Panel]:
    yield from panels.roll_panels(state, describe)
    yield from panels.conflict_panel(state)
    yield from panels.contest_panels(state)
    blocks = (Item(f"{b.action} at {rung(state, b.strength)}", state.name(b.character)) for b in state.blocks)
    yield panels.scene_panel(state, Items("Blocks", tuple(blocks)))


def _gear(state: KitGame, sheet: Sheet) -> Iterator[Item]:
    for gear in state.gear_of(sheet.id):
        note = "burned" if gear.burned else ", ".join(gear.stunts)
        yield Item(gear.name, note=note, mark="done" if gear.burned else "", thing=Pointer("gear", gear.id))
        for id in () if gear.burned else gear.aspects:
            if aspect := state.aspects.get(id):
                yield panels.aspect_item(state, aspect, note=f"aspect of {gear.name}")
