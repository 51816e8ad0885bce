"""Making a campaign of sealed entries: an archive's, or another campaign's.

The copy is written in batches under a fresh id, and claims its name last. Until then nothing can reach it.
"""

from collections.abc import Iterable
from itertools import chain

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec import Raw, Struct

from fatelog.domain.campaign.entry import EntryDraft, StoredEntry
from fatelog.domain.campaign.step import Step, evolve
from fatelog.domain.core import AnyGame, CheckFailed, FatelogError, Malformed, Refused, StorageError
from fatelog.domain.core.seat import EVERYONE, GM, ONLOOKER
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.shared.house import CampaignStarted
from fatelog.domain.table.history import CampaignForked, Fork
from fatelog.domain.table.state import Table

from ..storage.catalogue import Catalogue, Claim, taken
from ..storage.database import BATCH, Database, WriteCollision
from ..storage.entries import Rows, first_of
from ..storage.records import RecordMapper, Sealed
from ..storage.repository import CampaignRepository
from ..storage.states import MISFITS, SNAPSHOT_EVERY
from ..view import CampaignView
from .archive import Archive, withheld
from .verify import Chain, checked, checked_rows


class _Tag(Struct, frozen=True):
    type: str


class _Tagged(Struct, frozen=True):
    data: _Tag


def restore(database: Database, lines: Iterable[bytes], name: str | None) -> str:
    """Import an archive, and give the campaign's name."""
    archive = Archive(lines)
    if archive.opening.copy_for is not None:
        raise _partial().at("line 1")
    try:
        copy = _Copy(database, name or archive.opening.name, checked(archive, Chain()))
    except FatelogError as error:
        if isinstance(error, StorageError) and error.code in ("newer_format", "damaged"):
            cause = error.message.replace("The store is damaged: a", "A")
            raise Malformed(error.code, cause).at(f"line {archive.line}") from None
        raise error.at(f"line {archive.line}") if isinstance(error, CheckFailed) else error from None
    return copy.claim_name()


def fork(database: Database, origin: str, source: CampaignView, name: str) -> str:
    head = source.checkpoint.head
    copy = _Copy(database, name, checked_rows(source.repository.entries, head.number, Chain()))
    number = head.number + 1
    events = ((CampaignForked(origin, head.number, head.hash), EVERYONE),)
    step = Step(
        str(number), number, GM, ParsedLine(f"fork {head.number}", Fork(origin)), EVERYONE, (), events
    )
    copy.repository.append(EntryDraft(head.position, False, (step,)), source.game, copy.repository.catch_up())
    return copy.claim_name()


def _partial() -> Refused:
    return Refused("redacted", "This is a player's copy, which lacks the secrets.", "Import the GM's export.")


class _Copy:
    def __init__(self, database: Database, name: str, entries: Iterable[Sealed]) -> None:
        self._database = database
        self._catalogue = Catalogue(database)
        entries = iter(entries)
        first = next(entries, None)
        if first is None or not first.events or _topic(first.events[0]) != "CampaignStarted":
            raise CheckFailed("no_beginning", "The log does not begin with the start of a campaign.")
        started = (
            RecordMapper({"CampaignStarted": CampaignStarted}).decode("CampaignStarted", first.events[0]).data
        )
        self._claim: Claim = self._catalogue.fresh(name, started.rules)
        self.repository = CampaignRepository(database, self._claim.id, started)
        self._waiting: list[StoredEvent] = []
        self._table = Table()
        self._position = self._depth = 0
        self._games: list[AnyGame] = [self.repository.states.opening] * 2
        for number, sealed in enumerate(chain([first], entries), 1):
            self._add(self._rows(number, sealed))
        self._flush()

    def claim_name(self) -> str:
        try:
            self._database.insert_events(self._catalogue.rows(self._claim))
        except WriteCollision:
            raise taken(self._claim.name) from None
        return self._claim.name

    def _rows(self, number: int, sealed: Sealed) -> Rows:
        journal, start = self.repository.entries, first_of(number)
        log = [
            StoredEvent(journal.log_stream, start + i, _topic(r), bytes(r))
            for i, r in enumerate(sealed.commands, 1)
        ]
        events = [
            StoredEvent(journal.event_stream, start + i, _topic(r), bytes(r))
            for i, r in enumerate(sealed.events)
        ]
        return Rows(number, [journal.header_row(number, sealed.hash, sealed.header), *log], events)

    def _add(self, rows: Rows) -> None:
        entry = self.repository.entries.decode(rows)
        self._follow(entry)
        indexed, self._table = self.repository.indexes.rows(entry.number, entry, self._table)
        self._waiting += [*rows.log, *rows.events, *indexed]
        self._depth += len(rows.events)
        if entry.moves and self._depth >= SNAPSHOT_EVERY:
            self._waiting += self.repository.snapshots.rows(entry.number, *self._games)
            self._depth = 0
        if len(self._waiting) >= BATCH:
            self._flush()

    def _follow(self, entry: StoredEntry) -> None:
        """Fold the entry. Anyone can make a chain of sound hashes, so this is what proves that it will load."""
        if entry.base != self._position and not (entry.rewind and 0 < entry.base < entry.number):
            raise CheckFailed(
                "bad_base", f"Entry {entry.number} builds on entry {entry.base}, which it cannot."
            )
        if entry.base != self._position:
            self._flush()
            self._games = [self.repository.states.at(entry.base, viewer) for viewer in (GM, ONLOOKER)]
        try:
            self._games = [
                evolve(game, entry.events, v) for game, v in zip(self._games, (GM, ONLOOKER), strict=True)
            ]
        except MISFITS:
            raise CheckFailed("bad_event", f"Entry {entry.number} does not fit the game before it.") from None
        self._position = entry.number if entry.moves else entry.base

    def _flush(self) -> None:
        if self._waiting:
            self._database.insert_events(self._waiting)
        self._waiting = []


def _topic(record: Raw) -> str:
    if withheld(record):
        raise _partial()
    try:
        return msgspec.json.decode(record, type=_Tagged).data.type
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise CheckFailed("unreadable", f"A record has no type: {error}.") from None
