"""A sheet with its stress tracks, and the table with its contest or challenge."""

from collections.abc import Iterator

from fatelog.domain.rulesets.fate.fields import FIELDS
from fatelog.domain.rulesets.fate.state import StandardGame
from fatelog.domain.rulesets.fate_common.pieces import Sheet
from fatelog.projections.core.panels import Box, Boxes, Panel

from ..fate_common import panels
from ..fate_common.wording import titled
from .log import describe
from .views import tracks


def sheet(state: StandardGame, sheet: Sheet) -> Panel:
    stress = [
        Boxes(
            titled(name),
            tuple(Box(str(n if track.valued else 1), n in track.marked) for n in range(1, track.boxes + 1)),
            f"tracks.{name}.marked",
        )
        for name, track in tracks(state, sheet).items()
        if track.boxes
    ]
    return panels.fate_panel(FIELDS, state, sheet, harm=stress)


def table(state: StandardGame) -> Iterator[Panel]:
    yield from panels.roll_panels(state, describe)
    yield from panels.conflict_panel(state)
    yield from panels.contest_panels(state)
    yield panels.scene_panel(state)
