"""The JSON views of a game with stress, contests and challenges."""

from msgspec import Struct
from msgspec.structs import asdict

from fatelog.domain.rulesets.fate.state import StandardGame
from fatelog.domain.rulesets.fate_common.pieces import Sheet
from fatelog.domain.rulesets.fate_common.rolling.roll import Cost

from ..fate_common import views
from ..fate_common.roll_view import RollBase, roll_view
from ..fate_common.views import AspectView, FateTable


class TrackView(Struct, frozen=True):
    boxes: int
    marked: tuple[int, ...]
    valued: bool


class FateCharacter(views.SheetView, frozen=True, kw_only=True):
    hit: int
    tracks: dict[str, TrackView]


class FateRoll(RollBase, frozen=True, kw_only=True):
    harm: str | None
    cost: Cost


def tracks(state: StandardGame, sheet: Sheet) -> dict[str, TrackView]:
    found = {}
    for name, track in state.settings.tracks.items() if sheet.known and sheet.size is None else ():
        boxes = state.boxes(sheet, name)
        found[name] = TrackView(
            boxes, tuple(n for n in sheet.marked.get(name, ()) if n <= boxes), track.valued
        )
    return found


def character(state: StandardGame, sheet: Sheet) -> FateCharacter:
    hit = sum(each.shifts for each in state.hits_on(sheet.id))
    return FateCharacter(**asdict(views.sheet_view(state, sheet)), hit=hit, tracks=tracks(state, sheet))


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
