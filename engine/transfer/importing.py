"""Bringing characters in: one entry of ordinary lines."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from fatelog.domain.core import AnyGame, FatelogError, limits
from fatelog.domain.language.binding import not_allowed
from fatelog.projections.core.panels import Panel
from fatelog.projections.log.entry import Entry
from fatelog.projections.spreadsheets.row_importer import transcribe
from fatelog.projections.spreadsheets.sheet_rows import SheetFile, one_line

from ..api.campaign import Campaign
from ..commands.handler import judge_import
from ..context import CommandContext, Decision
from .import_plan import ImportPlan
from .progress import Progress, counted, unwatched


class Imported(Struct, frozen=True):
    entry: Entry | None
    """Null in a dry run."""
    sheets: list[Panel]
    notices: list[str]


def bring_in(
    campaign: Campaign,
    source: str,
    read: Callable[[list[str]], SheetFile],
    *,
    dry_run: bool = False,
    key: str | None = None,
    progress: Progress = unwatched,
) -> Imported:
    """Import all of a file's characters or none. `read` is given the headings that these rules know."""
    if not campaign.seat.gm:
        raise not_allowed(campaign.seat, "import")
    reader = campaign._reader()
    plugin, source = reader.plugin, one_line(source)[: limits.NAME] or "a file"
    tried: list[ImportPlan[Any]] = []

    def transcribed(game: AnyGame, number: int) -> ImportPlan[Any]:
        tried.append(work := ImportPlan(plugin.rules, game, number))
        for _ in counted(transcribe(plugin.row_format, work, party), len(party.rows), progress):
            pass
        return work

    def decide(context: CommandContext) -> Decision:
        lines = transcribed(context.game, context.number).lines
        return judge_import(context, source, counted(lines, len(lines), progress))

    try:
        party = read(list(plugin.row_format.headings(reader.game)))
        entry = None if dry_run else campaign._commit(decide, msgspec.json.encode(party).decode(), key, None)
        if not tried:  # a dry run, or a request that was answered before
            before = campaign._reader(entry.number - 1) if entry else reader
            transcribed(before.game, before.checkpoint.head.number + 1)
    except FatelogError as error:
        raise error.at(f"{source}, {error.place}" if error.place else source) from None
    work = tried[-1]
    sheets = [plugin.sheet(work.game, work.game.characters[id]) for id in work.characters]
    return Imported(entry, sheets, work.notices)
