"""The JSON views of a game with stress, contests and challenges."""

from msgspec import Struct
from msgspec.structs import asdict

from fatelog.domain.rulesets.fate.fields import FIELDS, marked
from fatelog.domain.rulesets.fate.state import StandardGame
from fatelog.domain.rulesets.fate_common.pieces import Sheet
from fatelog.domain.rulesets.fate_common.rolling.roll import Cost
from fatelog.projections.core.sheet import character_view

from ..fate_common import views
from ..fate_common.roll_view import RollBase, roll_view
from ..fate_common.views import AspectView, FateTable


class TrackView(Struct, frozen=True):
    boxes: int
    marked: tuple[int, ...]
    valued: bool


class StressDetails(views.SheetDetails, frozen=True, kw_only=True):
    tracks: dict[str, TrackView]


class FateRoll(RollBase, frozen=True, kw_only=True):
    harm: str | None
    cost: Cost


def tracks(state: StandardGame, sheet: Sheet) -> dict[str, TrackView]:
    listed = state.settings.tracks.items() if sheet.known and sheet.size is None else ()
    return {
        name: TrackView(state.boxes(sheet, name), marked(state, sheet, name), t.valued) for name, t in listed
    }


def _details(state: StandardGame, sheet: Sheet) -> StressDetails:
    return StressDetails(**asdict(views.sheet_details(state, sheet)), tracks=tracks(state, sheet))


character = character_view("FateCharacter", FIELDS, _details)


def aspect(state: StandardGame, id: str) -> AspectView:
    found = state.aspects[id]
    return views.aspect_view(state, found, "consequence" if found.slot else found.kind)


def table(state: StandardGame) -> FateTable:
    return views.table_view(state, lambda id: aspect(state, id))


def roll(state: StandardGame) -> FateRoll | None:
    if not (latest := state.last_roll):
        return None
    cost = latest.result.cost if latest.result else "none"
    return FateRoll(**asdict(roll_view(state, latest)), harm=latest.aim.harm, cost=cost)
