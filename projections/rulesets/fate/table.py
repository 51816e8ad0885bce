"""The table's views and panels."""

from collections.abc import Iterator

from fatelog.domain.rulesets.fate.state import StandardGame
from fatelog.domain.rulesets.fate_common.rolling.roll import Cost
from fatelog.projections.core.panels import Panel
from fatelog.projections.core.views import view_of

from ..fate_common.conflict import conflict_panel
from ..fate_common.contest import contest_panels
from ..fate_common.roll import RollBase, roll_panels, roll_view
from ..fate_common.scene import AspectView, FateTable, aspect_view, common_table, scene_panel
from .sentences import describe


class FateRoll(RollBase, frozen=True, kw_only=True):
    harm: str | None
    cost: Cost


def aspect(state: StandardGame, id: str) -> AspectView:
    found = state.aspects[id]
    return aspect_view(state, found, "consequence" if found.slot else found.kind)


def table_view(state: StandardGame) -> FateTable:
    return common_table(state, lambda id: aspect(state, id))


def latest_roll(state: StandardGame) -> FateRoll | None:
    if not (latest := state.last_roll):
        return None
    cost = latest.result.cost if latest.result else "none"
    return view_of(FateRoll, roll_view(state, latest), harm=latest.aim.harm, cost=cost)


def table_panels(state: StandardGame) -> Iterator[Panel]:
    yield from roll_panels(state, describe)
    yield from conflict_panel(state)
    yield from contest_panels(state)
    yield scene_panel(state)
