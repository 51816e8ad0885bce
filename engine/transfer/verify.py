"""Checking a log against its hashes."""

import re
from collections.abc import Iterable, Iterator

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec import Raw, Struct

from fatelog.domain.campaign.entry import StoredEntry
from fatelog.domain.campaign.step import evolve
from fatelog.domain.core import CheckFailed, FatelogError, Malformed, Seat, StorageError
from fatelog.domain.core.seat import GM, ONLOOKER
from fatelog.domain.table.state import Table

from ..packages.errors import RulesUnavailable
from ..storage.catalogue import Claim
from ..storage.database import Database
from ..storage.entries import SHIFT, EntryStore, Rows, first_of
from ..storage.records import GENESIS, SealedEntry, chained, digest
from ..storage.repository import CampaignRepository
from .archive import Archive, whole, withheld


class Verdict(Struct, frozen=True):
    """A log that is as it was written."""

    entries: int
    head: str
    withheld: int = 0
    """Records of which a player's copy has only the digest."""
    kept_at: int | None = None
    """The entry that has the hash which was asked about."""
    unchecked: str | None = None
    """If the hashes alone were checked, why the indexes and snapshots could not be: the rules are not installed."""


class _Number(Struct, frozen=True):
    number: int


class _Header(Struct, frozen=True):
    data: _Number


class Chain:
    """Follows the hash chain, an entry at a time. `kept` is a hash that it must pass on the way."""

    def __init__(self, kept: str | None = None) -> None:
        self._kept = None if kept is None else kept.strip().lower()
        if self._kept is not None and not re.fullmatch(r"[0-9a-f]{16,64}", self._kept):
            raise Malformed("bad_hash", "A hash is 64 hexadecimal digits, of which the first 16 will do.")
        self.entries = 0
        self.head = GENESIS
        self.withheld = 0
        self._kept_at: int | None = None

    def add(self, sealed: SealedEntry) -> None:
        number = self.entries + 1
        try:
            found = msgspec.json.decode(sealed.header, type=_Header).data.number
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise _broken(number, "was altered") from None
        if found != number:
            raise _broken(number, f"is missing or out of order: entry {found} stands in its place")
        commands, events = self._digests(sealed.commands), self._digests(sealed.events)
        if chained(self.head, digest(sealed.header), commands, events) != sealed.hash:
            raise _broken(number, "was altered: it does not match its hash")
        self.entries, self.head = number, sealed.hash
        if self._kept and sealed.hash.startswith(self._kept):
            self._kept_at = number

    def _digests(self, records: list[Raw]) -> Iterator[str]:
        for record in records:
            given = withheld(record)
            self.withheld += given is not None
            yield given or digest(record)

    def verdict(self) -> Verdict:
        if not self.entries:
            raise _broken(1, "is missing")
        if self._kept and self._kept_at is None:
            message = (
                "No entry has that hash: the log was rewritten or cut short, or it is another campaign's."
            )
            raise CheckFailed("unknown_head", message)
        return Verdict(self.entries, self.head, self.withheld, self._kept_at)


def _broken(number: int, how: str) -> CheckFailed:
    return CheckFailed("tampered", f"Entry {number} {how}.")


def checked(archive: Archive, chain: Chain) -> Iterator[SealedEntry]:
    """An archive's entries, each verified before it is given."""
    try:
        for sealed in archive.entries():
            chain.add(sealed)
            yield sealed
        closing = archive.closing
        if closing and (closing.entries, closing.head) != (chain.entries, chain.head):
            raise _broken(chain.entries + 1, "is missing, or the closing line was altered")
    except FatelogError as error:
        raise error.at(f"line {archive.line}") from None


def verify_archive(archive: Iterable[bytes], head: str | None = None) -> Verdict:
    """Check an archive's lines, a player's copy too, and that they hold the hash `head`. Raises `CheckFailed`."""
    chain = Chain(head)
    for _ in checked(Archive(archive), chain):
        pass
    return chain.verdict()


def verify_stored(database: Database, claim: Claim, head: str | None) -> Verdict:
    verdict = verify_chain(database, claim.id, head)
    try:
        repository = CampaignRepository.open(database, claim)
    except RulesUnavailable as error:
        return msgspec.structs.replace(verdict, unchecked=error.message)
    _verify_derived(repository, verdict.entries)
    return verdict


def verify_chain(database: Database, campaign_id: str, head: str | None = None) -> Verdict:
    """The hashes alone, which is the quicker part of verifying."""
    chain = Chain(head)
    for _ in checked_rows(stored_rows(EntryStore(database, campaign_id, {})), chain):
        pass
    return chain.verdict()


def export_stored(database: Database, claim: Claim) -> Iterator[bytes]:
    """The GM's archive, verified as it is written. It decodes no event, and so needs no rules."""
    entries = EntryStore(database, claim.id, {})
    return whole(claim.name, checked_rows(entries.rows(1, entries.last_number()), Chain()))


def stored_rows(entries: EntryStore) -> Iterator[Rows]:
    """Every entry of which the store has any part."""
    # Events first: an entry appended between the two reads must not look like one that lost its header.
    last_event = entries.database.latest(entries.event_stream)
    last = max(entries.last_number(), last_event.originator_version >> SHIFT if last_event else 0)
    return entries.rows(1, last)


def checked_rows(stored: Iterable[Rows], chain: Chain) -> Iterator[SealedEntry]:
    """A store's entries, each verified before it is given."""
    for rows in stored:
        chain.add(sealed := _sealed(rows))
        yield sealed


def _sealed(rows: Rows) -> SealedEntry:
    if not rows.log or rows.log[0].originator_version != first_of(rows.number):
        raise _broken(rows.number, "was removed")
    try:
        sealed = rows.sealed()
    except (StorageError, TypeError):
        raise _broken(rows.number, "was altered") from None
    if any(map(withheld, (*sealed.commands, *sealed.events))):
        raise _broken(rows.number, "was altered: a record is gone")
    return sealed


def _verify_derived(repository: CampaignRepository, last: int) -> None:
    """The hashes do not cover indexes and snapshots, yet play reads them, so they must follow from the log."""
    database, indexes = repository.database, repository.indexes
    stored = {
        stream: sum(1 for _ in database.scan(stream, lte=last))
        for stream in (
            indexes.rewind_stream,
            indexes.tables.stream,
            indexes.shelf.stream,
            *indexes.posts.streams,
        )
    }
    table = Table()
    for entry in _decoded(repository, last):
        rows, table = indexes.rows(entry.number, entry, table)
        for row in rows:
            if not indexes.holds(row, table):
                raise _broken(entry.number, "is intact, but its index was altered")
            if row.originator_id in stored:
                stored[str(row.originator_id)] -= 1
    if any(stored.values()):
        raise CheckFailed(
            "tampered", "The log is intact, but its index has records that no entry accounts for."
        )
    for viewer in (GM, ONLOOKER):
        _verify_snapshots(repository, last, viewer)


def _decoded(repository: CampaignRepository, last: int) -> Iterator[StoredEntry]:
    for rows in repository.entries.rows(1, last):
        try:
            yield repository.entries.decode(rows)
        except StorageError as error:
            raise _broken(rows.number, f"cannot be read: {error.message.rstrip('.')}") from None


def _verify_snapshots(repository: CampaignRepository, last: int, viewer: Seat) -> None:
    """Each sound snapshot must be its entry's base plus its steps. That base rests on earlier snapshots alone."""
    states = repository.states
    for snapshots, shift in ((repository.inner_snapshots, SHIFT), (repository.snapshots, 0)):
        for found in _one_by_one(repository.database, snapshots.stream(viewer.gm), ((last + 1) << shift) - 1):
            position, steps = divmod(found.originator_version, 1 << shift)
            entry = repository.entries.entry(position)
            events = (each for step in entry.steps[: steps or None] for each in step.events)
            if snapshots.decode(found) in (
                None,
                evolve(states.at(entry.base, viewer, entry.keeps), events, viewer),
            ):
                continue
            error = _broken(position, "is intact, but the snapshot taken there does not follow from the log")
            error.hint = "Export and import the campaign to rebuild it."
            raise error


def _one_by_one(database: Database, stream: str, last: int) -> Iterator[StoredEvent]:
    """A stream of large records, in flat memory."""
    version = 0
    while found := database.select_events(stream, gt=version, lte=last, limit=1):
        version = found[0].originator_version
        yield found[0]
