"""Sheets as lines for the shelf. They go by way of a spreadsheet's rows, which every rule set can read."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import AnyGame, Malformed, folded, limits
from fatelog.domain.core.seat import GM
from fatelog.domain.table.shelf import Prep, Shelf
from fatelog.projections.core.plugin import RuleSetPlugin
from fatelog.projections.spreadsheets.row_format import transcribe
from fatelog.projections.spreadsheets.sheet_rows import Cell, Row, SheetFile, says_kind, unused_name

from ..import_plan import ImportPlan
from ..storage.log import CampaignLog


def blank_game(log: CampaignLog) -> AnyGame:
    """A game with today's settings and nothing in play, so that no name on the shelf is taken."""
    return replace(log.game(GM, 0), settings=log.game(GM).settings)


def prep_of(plugin: RuleSetPlugin[Any], game: AnyGame, character: str, blank: AnyGame) -> tuple[str, ...]:
    """The lines that make a character again in the game `blank`, as they would be once the scene was over."""
    game = game.set_aside().cleared()
    sheet = game.characters[character]
    values = {
        "name": sheet.name,
        "kind": "pc" if sheet.pc else "npc",
        "hidden": "yes" if sheet.hidden else "",
    }
    cells = (
        Cell(heading, str(value)) for heading, value in (values | plugin.row_format.row(game, sheet)).items()
    )
    party = SheetFile((Row(tuple(cells)),), game=plugin.row_format.game)
    return tuple(plan_preps(plugin, blank, party, "")[0].lines)


def plan_preps(
    plugin: RuleSetPlugin[Any],
    blank: AnyGame,
    party: SheetFile,
    source: str,
    progress: Callable[[int, int], None] | None = None,
) -> tuple[ImportPlan[Any], tuple[Prep, ...]]:
    """A prep for each character, who is an NPC unless the file says otherwise. What belongs to no one of them,
    such as a tie between two, makes one more, named `source`."""
    rows = (
        row if any(map(says_kind, row.cells)) else replace(row, cells=(*row.cells, Cell("kind", "npc")))
        for row in party.rows
    )
    plan, preps, done = ImportPlan(plugin.rules, blank, 1), [], 0
    for name in transcribe(plugin.row_format, plan, replace(party, rows=tuple(rows))):
        preps.append(Prep(name, tuple(plan.lines[done:])))
        done = len(plan.lines)
        if progress:
            progress(len(preps), len(party.rows))
    if rest := tuple(plan.lines[done:]):
        preps.append(Prep(f"The rest of {source}"[: limits.NAME], rest))
        plan.notices.append(f'What belongs to no one character is on the shelf as "{preps[-1].name}".')
    return plan, tuple(preps)


def plan_scenes(
    plugin: RuleSetPlugin[Any], blank: AnyGame, party: SheetFile, held: Shelf, beside: tuple[Prep, ...]
) -> tuple[list[str], tuple[Prep, ...]]:
    """The notices, and a prep for each scene with its cast. A scene that the shelf has already is passed over,
    since no undo takes it off, and a backup may be imported again."""
    notices: list[str] = []
    preps: list[Prep] = []
    taken = {folded(prep.name) for prep in beside}
    for scene in party.scenes:
        if plugin.row_format.set_scene is None:
            raise Malformed("other_game", f"{blank.settings.title} cannot import this scene.")
        plan = ImportPlan(plugin.rules, blank, 1)
        plugin.row_format.set_scene(plan, scene)
        for _ in transcribe(plugin.row_format, plan, SheetFile(scene.cast, game=party.game)):
            pass
        for cell in scene.remarks:
            plan.keep(scene.title, cell)
        limits.within(len(plan.lines), limits.PREP_LINES, "lines in one thing on the shelf")
        name = unused_name(scene.title, taken)
        while (old := held.get(name)) and old.lines != tuple(plan.lines):
            taken.add(folded(name))
            name = unused_name(scene.title, taken)
        taken.add(folded(name))
        if old:
            notices.append(f'The scene "{name}" is on the shelf already.')
        else:
            preps.append(Prep(name, tuple(plan.lines)))
            notices += [f'The scene "{scene.title}" goes on the shelf as "{name}".', *plan.notices]
    limits.within(len(held.preps) + len(beside) + len(preps), limits.PREPS, "things on the shelf")
    return notices, tuple(preps)
