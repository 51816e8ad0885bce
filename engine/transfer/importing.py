"""Bringing characters in: one entry of ordinary lines."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from fatelog.domain.campaign.entry import Decision
from fatelog.domain.core import AnyGame, FatelogError, limits
from fatelog.domain.language.binding import not_allowed
from fatelog.projections.core.panels import Panel
from fatelog.projections.log.entry import Entry
from fatelog.projections.spreadsheets.row_importer import transcribe
from fatelog.projections.spreadsheets.sheet_rows import SheetFile, one_line

from ..commands.handler import handle_import
from ..commands.sender import Sender
from ..context import CommandContext
from ..import_plan import ImportPlan
from .progress import Progress, counted


class Imported(Struct, frozen=True):
    entry: Entry | None
    """Null in a dry run."""
    sheets: list[Panel]
    notices: list[str]


def import_sheets(
    sender: Sender,
    source: str,
    read: Callable[[list[str]], SheetFile],
    dry_run: bool,
    key: str | None,
    progress: Progress,
) -> Imported:
    view = sender.view()
    if not view.viewer.gm:
        raise not_allowed(view.viewer, "import")
    plugin, source = view.plugin, one_line(source)[: limits.NAME] or "a file"
    tried: list[ImportPlan[Any]] = []

    def planned(game: AnyGame, number: int) -> ImportPlan[Any]:
        tried.append(plan := ImportPlan(plugin.rules, game, number))
        for _ in counted(transcribe(plugin.row_format, plan, party), len(party.rows), progress):
            pass
        return plan

    def decide(context: CommandContext) -> Decision:
        lines = planned(context.campaign().game, context.number).lines
        return handle_import(context, source, counted(lines, len(lines), progress))

    try:
        party = read(list(plugin.row_format.headings(view.game)))
        entry = None if dry_run else sender.commit(decide, msgspec.json.encode(party).decode(), key)
        if not tried:  # a dry run, or a request that was answered before
            before = sender.view().at(entry.number - 1) if entry else view
            planned(before.game, before.log.head + 1)
    except FatelogError as error:
        raise error.at(f"{source}, {error.place}" if error.place else source) from None
    plan = tried[-1]
    sheets = [plugin.sheet(plan.game, plan.game.characters[id]) for id in plan.characters]
    return Imported(entry, sheets, plan.notices)
