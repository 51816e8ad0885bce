"""Bringing characters in: one entry of ordinary lines."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from fatelog.domain.campaign.entry import Decision
from fatelog.domain.core import FatelogError, limits
from fatelog.domain.core.seat import GM
from fatelog.domain.language.binding import not_allowed
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.table.history import Import
from fatelog.domain.table.shelf import Prep
from fatelog.projections.core.panels import Panel
from fatelog.projections.log.entry import Entry
from fatelog.projections.spreadsheets.row_importer import transcribe
from fatelog.projections.spreadsheets.sheet_rows import SheetFile, one_line

from ..commands.handler import handle_import
from ..commands.sender import Sender
from ..context import CommandContext
from ..import_plan import ImportPlan
from ..shelf.sheets import blank_game, plan_preps
from ..shelf.verbs import require_unshelved, shelved
from ..storage.log import CampaignLog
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
    shelf: bool,
) -> Imported:
    view = sender.view()
    if not view.viewer.gm:
        raise not_allowed(view.viewer, "import")
    plugin, source = view.plugin, one_line(source)[: limits.NAME] or "a file"
    tried: list[ImportPlan[Any]] = []

    def planned(log: CampaignLog) -> tuple[Prep, ...]:
        """Work the lines out. For the shelf, it gives them as preps."""
        if shelf:
            plan, preps = plan_preps(plugin, blank_game(log), party, source, progress)
            require_unshelved(log.shelf(), preps)
        else:
            plan, preps = ImportPlan(plugin.rules, log.game(GM), log.head + 1), ()
            for _ in counted(transcribe(plugin.row_format, plan, party), len(party.rows), progress):
                pass
        tried.append(plan)
        return preps

    def decide(context: CommandContext) -> Decision:
        preps = planned(context.log)
        if shelf:
            return shelved(context, ParsedLine(f"import {source}", Import(source)), preps, source)
        lines = tried[-1].lines
        return handle_import(context, source, counted(lines, len(lines), progress))

    try:
        party = read(list(plugin.row_format.headings(view.game)))
        request = msgspec.json.encode([party, "shelf"] if shelf else party).decode()
        entry = None if dry_run else sender.commit(decide, request, key)
        if not tried:  # a dry run, or a request that was answered before
            planned((sender.view().at(entry.number - 1) if entry else view).log)
    except FatelogError as error:
        raise error.at(f"{source}, {error.place}" if error.place else source) from None
    plan = tried[-1]
    sheets = [plugin.sheet(plan.game, plan.game.characters[id]) for id in plan.characters]
    return Imported(entry, sheets, plan.notices)
