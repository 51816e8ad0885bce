"""Bringing characters in: one entry of ordinary lines."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from fatelog.domain.campaign.entry import Decision
from fatelog.domain.core import FatelogError, Refused, limits
from fatelog.domain.core.seat import GM
from fatelog.domain.language.binding import not_allowed
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.table.history import Import
from fatelog.domain.table.shelf import Prep
from fatelog.projections.core.panels import Panel
from fatelog.projections.log.entry import Entry
from fatelog.projections.spreadsheets.row_format import transcribe
from fatelog.projections.spreadsheets.sheet_rows import SheetFile, one_line

from ..commands.handler import handle_import
from ..commands.sender import Sender
from ..context import CommandContext
from ..import_plan import ImportPlan
from ..shelf.sheets import blank_game, plan_preps, plan_scenes
from ..shelf.verbs import require_unshelved, shelved
from ..storage.log import CampaignLog
from .progress import Progress, counted


class Imported(Struct, frozen=True):
    entry: Entry | None
    """Null in a dry run."""
    sheets: list[Panel]
    notices: list[str]
    characters: list[str] = []
    """The names of the sheets that are the file's characters, and not their extras."""
    scenes: list[str] = []
    """The names under which the file's scenes go on the shelf."""
    headings: dict[str, str] = {}
    """The file's own headings and labels, each with what it was mapped to, or with itself."""
    meanings: list[str] = []
    """What a heading can be mapped to."""
    encoding: str | None = None
    """How the file's text was read, if it was text."""


class _Planned(Struct, frozen=True):
    plan: ImportPlan[Any]
    names: list[str]
    preps: tuple[Prep, ...]
    """The characters, if they go on the shelf."""
    scenes: tuple[Prep, ...]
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
    tried: list[_Planned] = []

    def planned(log: CampaignLog) -> _Planned:
        if shelf:
            plan, preps = plan_preps(plugin, blank_game(log), party, source, progress)
            require_unshelved(log.shelf(), preps)
            names = [prep.name for prep in preps[: len(party.rows)]]
        else:
            plan, preps = ImportPlan(plugin.rules, log.game(GM), log.head + 1), ()
            names = list(counted(transcribe(plugin.row_format, plan, party), len(party.rows), progress))
        notices, scenes = (
            plan_scenes(plugin, blank_game(log), party, log.shelf(), preps) if party.scenes else ([], ())
        )
        tried.append(_Planned(plan, names, preps, scenes, [*plan.notices, *notices]))
        return tried[-1]

    def shelve(context: CommandContext, preps: tuple[Prep, ...]) -> Decision:
        if not preps:
            raise Refused("name_taken", "All that the file holds is on the shelf already.")
        return shelved(context, ParsedLine(f"import {source}", Import(source)), preps, source)

    def decide(context: CommandContext) -> Decision:
        work = planned(context.log)
        if shelf:
            return shelve(context, work.preps + work.scenes)
        # The players read this entry, and a file's name can give away what is hidden in it.
        shown = "a file" if work.plan.secret else source
        return handle_import(context, shown, counted(work.plan.lines, len(work.plan.lines), progress))

    try:
        party = read(plugin.row_format.known_headings(view.game))
        shelf = shelf or not party.rows
        request = msgspec.json.encode([party, "shelf"] if shelf else party).decode()
        entry = None if dry_run else sender.commit(decide, request, key)
        # Nothing is planned yet in a dry run, or for a request that was answered before.
        work = tried[-1] if tried else planned((sender.view().at(entry.number - 1) if entry else view).log)
        if entry and work.scenes and not shelf:  # No undo changes the shelf, so that is an entry of its own.
            sender.commit(lambda context: shelve(context, work.scenes), request, key and f"{key} scenes")
    except FatelogError as error:
        raise error.at(f"{source}, {error.place}" if error.place else source) from None
    game = work.plan.game
    sheets = [plugin.sheet(game, game.characters[id]) for id in work.plan.characters]
    scenes = [prep.name for prep in work.scenes]
    return Imported(
        entry, sheets, work.notices, work.names, scenes, meanings=plugin.row_format.meanings(game)
    )
