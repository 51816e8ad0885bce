"""Characters as rows, and back."""

from typing import Any

from fatelog.domain.rulesets.fate_common.pieces import Sheet
from fatelog.domain.rulesets.fatekit.equipment.gear import TakeGear
from fatelog.domain.rulesets.fatekit.state import Gear, KitGame
from fatelog.domain.rulesets.fatekit.verbs import TakeStunt
from fatelog.projections.spreadsheets.row_importer import RowImporter
from fatelog.projections.spreadsheets.sheet_rows import RowFormat, Values, given, numbered

from ..fate_common import sheet_rows as common
from .views import gear_aspects


def describe(state: KitGame, sheet: Sheet) -> Values:
    row = common.describe(state, sheet)
    row |= numbered("gear", ((gear.name, _details(state, gear)) for gear in state.gear_of(sheet.id)))
    return row | given({"spin": len(state.spin.get(sheet.id, ()))})


def _details(state: KitGame, gear: Gear) -> Values:
    aspects = numbered("aspect", ((name, {}) for name in gear_aspects(state, gear)))
    return {"stunts": ", ".join(gear.stunts)} | aspects | given({"burned": "yes" * gear.burned})


def place(importer: RowImporter[KitGame]) -> None:
    reading = common.Reading(importer, "trapping", "consequence")
    spin, belongings = (
        importer.take("spin"),
        importer.things("gear", "stunts", "aspect(?: [0-9]+)?", "burned"),
    )
    reading.create()
    for stunt in reading.stunts:
        more: dict[str, Any] = {"trapping": stunt.text("trapping"), "consequence": stunt.flag("consequence")}
        reading.take_stunt(stunt, TakeStunt(**reading.terms(stunt), **more))
    for gear in belongings:
        stunts: Any = gear.words("stunts")
        aspects = tuple(cell.text for key, cell in gear.details.items() if key.startswith("aspect"))
        taken = importer.write(TakeGear(importer.name, gear.name.text, stunts, aspects), *gear.cells)
        if taken and gear.flag("burned"):
            importer.adjust(f"gear.{gear.name.text}.burned", True, gear.details["burned"])
    if spin and spin.number():
        importer.adjust("spin", spin.number(), spin)
    reading.finish()


ROW_FORMAT = RowFormat[KitGame](game=common.FATE, headings=common.headings, describe=describe, place=place)
