"""Making a campaign of sealed entries: an archive's, or another campaign's.

The copy is written in batches under a fresh id, and claims its name last. Until then nothing can reach it, and
if it fails, it is erased.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec import Raw, Struct

from fatelog.domain.campaign.entry import Decision, StoredEntry
from fatelog.domain.campaign.step import Step
from fatelog.domain.core import CheckFailed, FatelogError, Malformed, Refused, StorageError
from fatelog.domain.core.seat import EVERYONE, GM, GM_ONLY, ONLOOKER
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.shared.house import CampaignStarted
from fatelog.domain.table.history import CampaignForked, Fork
from fatelog.domain.table.retraction import EntryRetracted

from ..storage.catalogue import Catalogue, taken
from ..storage.database import BATCH, Damaged, Database, WriteCollision
from ..storage.entries import SHIFT, Rows, first_of
from ..storage.log import CampaignLog
from ..storage.records import RecordMapper, SealedEntry
from ..storage.repository import CampaignRepository
from ..storage.states import MISFITS, SNAPSHOT_EVERY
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
        return copy_entries(database, name or archive.opening.name, checked(archive, Chain()))
    except FatelogError as error:
        if isinstance(error, Damaged) or error.code == "newer_format":
            # It is the archive that is at fault, and not the store.
            cause = (
                f"{error.fault[0].upper()}{error.fault[1:]}." if isinstance(error, Damaged) else error.message
            )
            raise Malformed(error.code, cause).at(f"line {archive.line}") from None
        raise error.at(f"line {archive.line}") if isinstance(error, CheckFailed) else error from None


def fork(database: Database, source: CampaignLog, name: str) -> str:
    number = source.head + 1
    events = ((CampaignForked(source.name, source.head, source.hash), EVERYONE), *_retracted_since(source))
    step = Step(
        str(number), number, GM, ParsedLine(f"fork {source.head}", Fork(source.name)), EVERYONE, (), events
    )
    last = Decision(source.position, False, (step,), source.game(GM))
    return copy_entries(database, name, checked_rows(source.rows(), Chain()), last)


def copy_entries(
    database: Database, name: str, entries: Iterable[SealedEntry], last: Decision | None = None
) -> str:
    """Make a campaign of these entries and then `last`, and give its name. If it fails, nothing is left."""
    entries = iter(entries)
    first = next(entries, None)
    if first is None or not first.events or topic_of(first.events[0]) != "CampaignStarted":
        raise CheckFailed("no_beginning", "The log does not begin with the start of a campaign.")
    started = (
        RecordMapper({"CampaignStarted": CampaignStarted}).decode("CampaignStarted", first.events[0]).data
    )
    catalogue = Catalogue(database)
    claim = catalogue.fresh(name, started.rules)
    repository, listed = CampaignRepository(database, claim, started), catalogue.rows(claim)
    try:
        _Copy(repository).write(chain([first], entries))
        if last:
            repository.append(last, repository.catch_up())
        database.insert_events(listed)
    except BaseException as error:
        with suppress(StorageError):  # The first failure is the one to report.
            if repository.entries.last_number():
                database.erase(claim.id, listed)
        if isinstance(error, WriteCollision):
            raise taken(claim.name) from None
        raise
    return claim.name


def _retracted_since(source: CampaignLog) -> Iterator[tuple[EntryRetracted, str]]:
    """A fork from before a retraction must not bring the words back."""
    for number in range(1, source.head + 1):
        if (source.retracted_by(number) or 0) > source.head:
            yield EntryRetracted(number), GM_ONLY


def _partial() -> Refused:
    return Refused("redacted", "This is a player's copy, which lacks the secrets.", "Import the GM's export.")


class _Copy:
    """A campaign being written from sealed entries, with its indexes and snapshots made afresh."""

    def __init__(self, repository: CampaignRepository) -> None:
        self._repository = repository
        self._waiting: list[StoredEvent] = []
        self._depth = 0
        self._log = CampaignLog(self._repository, self._repository.latest)
        self._folds = [self._log.aggregate(viewer) for viewer in (GM, ONLOOKER)]

    def write(self, entries: Iterable[SealedEntry]) -> None:
        for number, sealed in enumerate(entries, 1):
            self._add(self._rows(number, sealed))
        self._flush()

    def _rows(self, number: int, sealed: SealedEntry) -> Rows:
        entries, start = self._repository.entries, first_of(number)
        log = [
            StoredEvent(entries.log_stream, start + i, topic_of(r), bytes(r))
            for i, r in enumerate(sealed.commands, 1)
        ]
        events = [
            StoredEvent(entries.event_stream, start + i, topic_of(r), bytes(r))
            for i, r in enumerate(sealed.events)
        ]
        return Rows(number, [entries.header_row(number, sealed.hash, sealed.header), *log], events)

    def _add(self, rows: Rows) -> None:
        entry = self._repository.entries.decode(rows)
        before = self._folds[0].table
        indexed, table = self._repository.indexes.rows(entry.number, entry, before)
        self._follow(entry)
        self._waiting += [*rows.log, *rows.events, *indexed]
        self._depth += len(rows.events)
        if entry.moves and self._depth >= SNAPSHOT_EVERY:
            self._waiting += self._repository.snapshots.rows(
                entry.number, *(each.game for each in self._folds)
            )
            self._depth = 0
        # The table's next row depends on this one, and reads it from the store.
        if len(self._waiting) >= BATCH or table is not before:
            self._flush()

    def _follow(self, entry: StoredEntry) -> None:
        """Fold the entry. Anyone can make a chain of sound hashes, so this is what proves that it will load."""
        rewinds = entry.base != self._folds[0].position or entry.keeps is not None
        if rewinds and not (
            entry.rewind and 0 < entry.base < entry.number and 0 <= (entry.keeps or 0) < 1 << SHIFT
        ):
            raise CheckFailed(
                "bad_base", f"Entry {entry.number} builds on entry {entry.base}, which it cannot."
            )
        if rewinds:
            self._flush()
        try:
            self._folds = [
                each.evolve(entry, self._log.base_game(each.viewer, entry) if rewinds else None)
                for each in self._folds
            ]
        except MISFITS:
            raise CheckFailed("bad_event", f"Entry {entry.number} does not fit the game before it.") from None

    def _flush(self) -> None:
        if self._waiting:
            self._repository.database.insert_events(self._waiting)
        self._waiting = []


def topic_of(record: Raw) -> str:
    if withheld(record):
        raise _partial()
    try:
        return msgspec.json.decode(record, type=_Tagged).data.type
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise CheckFailed("unreadable", f"A record has no type: {error}.") from None
