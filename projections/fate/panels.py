"""A sheet with its stress tracks, and the table with its contest or challenge."""

from collections.abc import Iterator

from ...domain.errors import listing
from ...domain.fate.common.pieces import Sheet
from ...domain.fate.state import StandardGame
from ...domain.text import plural
from ..panels import Box, Boxes, Item, Items, Panel, Pointer, Stat
from .common import panels
from .common.wording import OUTCOMES, titled
from .log import describe
from .views import tracks


def sheet(state: StandardGame, sheet: Sheet) -> Panel:
    hit = sum(each.shifts for each in state.hits_on(sheet.id))
    stress = [
        Boxes(
            titled(name),
            tuple(Box(str(n if track.valued else 1), n in track.marked) for n in range(1, track.boxes + 1)),
            f"tracks.{name}.marked",
        )
        for name, track in tracks(state, sheet).items()
        if track.boxes
    ]
    return panels.sheet_panel(
        state, sheet, stats=[Stat("To absorb", str(hit), "hit")] * bool(hit), harm=stress
    )


def table(state: StandardGame) -> Iterator[Panel]:
    yield from panels.roll_panels(state, describe)
    yield from panels.conflict_panel(state)
    if contest := state.race:
        scores = tuple(
            Boxes(listing(map(state.name, side)), tuple(Box("", n < marked) for n in range(contest.goal)))
            for side, marked in zip(contest.sides, contest.victories, strict=True)
            if side
        )
        twists = f", {plural(contest.twists, 'twist')}" if contest.twists else ""
        yield Panel("contest", contest.title, scores, f"Exchange {contest.exchange}{twists}")
    if (challenge := state.challenge) and challenge.active:
        tasks = tuple(
            Item(titled(trait), note=OUTCOMES[result], mark="done")
            if result
            else Item(titled(trait), thing=Pointer("trait", trait))
            for trait, result in challenge.results.items()
        )
        yield Panel("challenge", challenge.title, (Items("Tasks", tasks),), "Challenge")
    yield panels.scene_panel(state)
