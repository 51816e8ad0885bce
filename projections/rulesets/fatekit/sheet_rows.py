"""Characters as rows, and back."""

from collections.abc import Callable
from typing import Any

from fatelog.domain.rulesets.fate_common.pieces import Sheet
from fatelog.domain.rulesets.fatekit.equipment.gear import TakeGear
from fatelog.domain.rulesets.fatekit.fields import FIELDS
from fatelog.domain.rulesets.fatekit.state import Gear, KitGame
from fatelog.domain.rulesets.fatekit.stunts import TakeStunt
from fatelog.projections.spreadsheets.row_format import RowFormat
from fatelog.projections.spreadsheets.row_importer import RowImporter
from fatelog.projections.spreadsheets.sheet_rows import Values, given, numbered

from ..fate_common import sheet_rows as common
from ..fate_common.importing.scenes import set_scene
from .sheet import gear_aspects


def describe(state: KitGame, sheet: Sheet, cells: Callable[..., Values]) -> Values:
    row = common.describe(state, sheet, cells)
    row |= numbered("gear", ((gear.name, _details(state, gear)) for gear in state.gear_of(sheet.id)))
    return row | cells("spin")


def _details(state: KitGame, gear: Gear) -> Values:
    aspects = numbered("aspect", ((name, {}) for name in gear_aspects(state, gear)))
    uses = given({"skills": ", ".join(gear.skills), "actions": ", ".join(gear.actions)})
    return {"stunts": ", ".join(gear.stunts)} | uses | aspects | given({"burned": gear.burned})


def place(importer: RowImporter[KitGame]) -> None:
    reading = common.Reading(
        importer, "trapping", "consequence", "refresh"
    )  # the price follows from the rest
    belongings = importer.things("gear", "stunts", "skills", "actions", "aspect(?: [0-9]+)?", "burned")
    reading.create()
    for stunt in reading.stunts:
        more: dict[str, Any] = {"trapping": stunt.text("trapping"), "consequence": stunt.flag("consequence")}
        reading.take_stunt(stunt, TakeStunt(**reading.terms(stunt), **more))
    for gear in belongings:
        stunts: Any = gear.words("stunts")
        aspects = tuple(cell.text for key, cell in gear.details.items() if key.startswith("aspect"))
        uses = gear.words("skills"), gear.words("actions")
        taken = importer.write(TakeGear(importer.name, gear.name.text, stunts, aspects, *uses), *gear.cells)
        if taken and gear.flag("burned"):
            importer.adjust(f"gear.{gear.name.text}.burned", True, gear.details["burned"])
    importer.fill("spin")
    reading.finish()


ROW_FORMAT = RowFormat[KitGame](
    game=common.FATE,
    fields=FIELDS,
    own_headings=common.headings,
    other_headings=common.other_headings,
    set_scene=set_scene,
    as_printed=common.as_printed,
    describe=describe,
    place=place,
)
