"""A character's view and panel, with stress tracks."""

from msgspec import Struct

from fatelog.domain.rulesets.fate.fields import FIELDS, marked
from fatelog.domain.rulesets.fate.state import StandardGame
from fatelog.domain.rulesets.fate_common.pieces import Sheet
from fatelog.projections.core.panels import Box, Boxes, Panel
from fatelog.projections.core.sheet import character_view
from fatelog.projections.core.views import view_of

from ..fate_common.sheet import SheetDetails, fate_panel, sheet_details
from ..fate_common.wording import titled


class TrackView(Struct, frozen=True):
    boxes: int
    marked: tuple[int, ...]
    valued: bool


class StressDetails(SheetDetails, frozen=True, kw_only=True):
    tracks: dict[str, TrackView]


def tracks(state: StandardGame, sheet: Sheet) -> dict[str, TrackView]:
    listed = state.settings.tracks.items() if sheet.known and sheet.size is None else ()
    return {
        name: TrackView(state.boxes(sheet, name), marked(state, sheet, name), t.valued) for name, t in listed
    }


def _details(state: StandardGame, sheet: Sheet) -> StressDetails:
    return view_of(StressDetails, sheet_details(state, sheet), tracks=tracks(state, sheet))


character = character_view("FateCharacter", FIELDS, _details)


def panel(state: StandardGame, sheet: Sheet) -> Panel:
    stress = [
        Boxes(
            titled(name),
            tuple(Box(str(n if track.valued else 1), n in track.marked) for n in range(1, track.boxes + 1)),
            f"tracks.{name}.marked",
        )
        for name, track in tracks(state, sheet).items()
        if track.boxes
    ]
    return fate_panel(FIELDS, state, sheet, harm=stress)
