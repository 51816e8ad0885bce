"""Sheets as lines for the shelf. They go by way of a spreadsheet's rows, which every rule set can read."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import AnyGame, limits
from fatelog.domain.core.seat import GM
from fatelog.domain.table.shelf import Prep
from fatelog.projections.core.plugin import RuleSetPlugin
from fatelog.projections.spreadsheets.row_importer import names_kind, transcribe
from fatelog.projections.spreadsheets.sheet_rows import Cell, Row, SheetFile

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
        row if names_kind(row) else replace(row, cells=(*row.cells, Cell("kind", "npc")))
        for row in party.rows
    )
    plan, preps, done = ImportPlan(plugin.rules, blank, 1), [], 0
    for _ in transcribe(plugin.row_format, plan, replace(party, rows=tuple(rows))):
        preps.append(Prep(plan.game.characters[plan.characters[-1]].name, tuple(plan.lines[done:])))
        done = len(plan.lines)
        if progress:
            progress(len(preps), len(party.rows))
    if rest := tuple(plan.lines[done:]):
        preps.append(Prep(f"The rest of {source}"[: limits.NAME], rest))
        plan.notices.append(f'What belongs to no one character is on the shelf as "{preps[-1].name}".')
    return plan, tuple(preps)
