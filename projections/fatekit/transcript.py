"""Characters as rows, and back."""

from typing import Any

from ...domain.fate.common.pieces import Sheet
from ...domain.fatekit.gear import TakeGear
from ...domain.fatekit.state import Gear, KitGame
from ...domain.fatekit.verbs import TakeStunt
from ..fate.common import transcript as common
from ..scribe import Scribe
from ..transcript import Transcriber, Values, given, numbered
from .views import gear_aspects


def describe(state: KitGame, sheet: Sheet) -> Values:
    row = common.describe(state, sheet)
    row |= numbered("gear", ((gear.name, _details(state, gear)) for gear in state.gear_of(sheet.id)))
    return row | given({"spin": len(state.spin.get(sheet.id, ()))})


def _details(state: KitGame, gear: Gear) -> Values:
    aspects = numbered("aspect", ((name, {}) for name in gear_aspects(state, gear)))
    return {"stunts": ", ".join(gear.stunts)} | aspects | given({"burned": "yes" * gear.burned})


def place(scribe: Scribe[KitGame]) -> None:
    reading = common.Reading(scribe, "trapping", "consequence")
    spin, belongings = scribe.take("spin"), scribe.things("gear", "stunts", "aspect(?: [0-9]+)?", "burned")
    reading.create()
    for stunt in reading.stunts:
        more: dict[str, Any] = {"trapping": stunt.text("trapping"), "consequence": stunt.flag("consequence")}
        reading.take_stunt(stunt, TakeStunt(**reading.terms(stunt), **more))
    for gear in belongings:
        stunts: Any = gear.words("stunts")
        aspects = tuple(cell.text for key, cell in gear.details.items() if key.startswith("aspect"))
        taken = scribe.write(TakeGear(scribe.name, gear.name.text, stunts, aspects), *gear.cells)
        if taken and gear.flag("burned"):
            scribe.adjust(f"gear.{gear.name.text}.burned", True, gear.details["burned"])
    if spin and spin.number():
        scribe.adjust("spin", spin.number(), spin)
    reading.finish()


TRANSCRIBER = Transcriber[KitGame](game=common.FATE, headings=common.headings, describe=describe, place=place)
