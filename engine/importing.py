"""Bringing characters in: one entry of ordinary lines."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from ..domain import limits
from ..domain.errors import FatelogError
from ..domain.game import AnyGame
from ..domain.language.binding import not_allowed
from ..projections.log import Entry
from ..projections.panels import Panel
from ..projections.scribe import transcribe
from ..projections.transcript import Party, one_line
from ..projections.transcription import Transcription
from .campaign import Campaign
from .hearing import Decision, Hearing
from .progress import Progress, counted, unwatched
from .umpire import judge_import


class Imported(Struct, frozen=True):
    entry: Entry | None
    """Null in a dry run."""
    sheets: list[Panel]
    notices: list[str]


def bring_in(
    campaign: Campaign,
    source: str,
    read: Callable[[list[str]], Party],
    *,
    dry_run: bool = False,
    key: str | None = None,
    progress: Progress = unwatched,
) -> Imported:
    """Import all of a file's characters or none. `read` is given the headings that these rules know."""
    if not campaign.seat.gm:
        raise not_allowed(campaign.seat, "import")
    reader = campaign._reader()
    edition, source = reader.edition, one_line(source)[: limits.NAME] or "a file"
    tried: list[Transcription[Any]] = []

    def transcribed(game: AnyGame, number: int) -> Transcription[Any]:
        tried.append(work := Transcription(edition.rules, game, number))
        for _ in counted(transcribe(edition.transcriber, work, party), len(party.rows), progress):
            pass
        return work

    def decide(hearing: Hearing) -> Decision:
        lines = transcribed(hearing.game, hearing.number).lines
        return judge_import(hearing, source, counted(lines, len(lines), progress))

    try:
        party = read(list(edition.transcriber.headings(reader.game)))
        entry = None if dry_run else campaign._commit(decide, msgspec.json.encode(party).decode(), key, None)
        if not tried:  # a dry run, or a request that was answered before
            before = campaign._reader(entry.number - 1) if entry else reader
            transcribed(before.game, before.standing.head.number + 1)
    except FatelogError as error:
        raise error.at(f"{source}, {error.place}" if error.place else source) from None
    work = tried[-1]
    sheets = [edition.sheet(work.game, work.game.characters[id]) for id in work.characters]
    return Imported(entry, sheets, work.notices)
