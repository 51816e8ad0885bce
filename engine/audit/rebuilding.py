"""A campaign rebuilt from its entries alone, so that an audit trusts no stored index or snapshot."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec import Raw, Struct

from fatelog.domain.campaign.entry import StoredEntry
from fatelog.domain.campaign.errata import RulesVersion
from fatelog.domain.campaign.step import Step
from fatelog.domain.campaign.vocabulary import vocabulary
from fatelog.domain.core import AnyGame, CheckFailed, Seat
from fatelog.domain.core.seat import GM_ONLY
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.shared.house import CampaignStarted
from fatelog.domain.table.history import Overruled

from ..storage.catalogue import Claim
from ..storage.database import Damaged, Database
from ..storage.entries import EntryStore, Head, Rows, first_of
from ..storage.log import CampaignLog
from ..storage.records import Header, LineRecord, Record, RecordMapper, SealedEntry, salted
from ..storage.repository import CampaignRepository, Checkpoint
from ..transfer.archive import withheld
from ..transfer.restore import topic_of
from .scratch import ScratchRecorder
from .secrets import WithheldLine, WithheldMove


class Recorded(Struct, frozen=True):
    """An entry as the audit was given it."""

    entry: StoredEntry
    rules_version: RulesVersion
    unseen: frozenset[int]
    """The indexes of the steps whose lines a player's copy withholds. Each has a blank in its place."""
    whole: bool
    """Whether none of its records is withheld."""
    blank: bool
    """Whether they all are."""


class Rebuild:
    """Takes a log's entries in order. `log` is the campaign as of the last that was added."""

    def __init__(self, name: str, first: SealedEntry, source: EntryStore | None = None) -> None:
        """With a `source`, earlier entries are read back from there. Without, they are copied as they come."""
        borrowed = (source.log_stream, source.event_stream) if source else ()
        started = _start(first)
        self._database = Database(ScratchRecorder(source.database if source else None, borrowed))
        claim = Claim(name, source.id if source else "audit", started.rules)
        self._repository = CampaignRepository(self._database, claim, started)
        if source is None:
            blanks = {each.__name__: each for each in (WithheldLine, WithheldMove)}
            self._repository.entries.mapper = RecordMapper(
                {**vocabulary(self._repository.rules).stored, **blanks}
            )
        self.log = CampaignLog(self._repository, self._repository.latest)

    def close(self) -> None:
        self._database.close()

    def read(self, sealed: SealedEntry, rows: Rows | None) -> Recorded:
        """Decode the next entry. `rows` is the same entry in a store."""
        mapper = self._repository.entries.mapper
        header: Header = mapper.decode("Header", sealed.header).data
        unseen: frozenset[int] = frozenset()
        if rows is None:
            unseen = frozenset(index for index, each in enumerate(sealed.commands) if withheld(each))
            rows = self._copy(header, sealed, unseen)
        commands = [mapper.decode(each.topic, each.state) for each in rows.log[1:]]
        events = [mapper.decode(each.topic, each.state) for each in rows.events]
        steps = tuple(_steps(commands, events))
        entry = StoredEntry(
            header.base, header.moves, steps, header.number, header.author, header.time, sealed.hash
        )
        whole = not unseen and len(events) == len(sealed.events)
        return Recorded(entry, header.rules_version, unseen, whole, len(unseen) == len(steps) and not events)

    def _copy(self, header: Header, sealed: SealedEntry, unseen: frozenset[int]) -> Rows:
        entries, start = self._repository.entries, first_of(header.number)
        seen = (each for each in sealed.events if not withheld(each))
        events = [_row(entries.event_stream, start + i, each) for i, each in enumerate(seen)]
        ruling = bool(events) and events[0].topic == Overruled.__name__
        commands = [
            _blank(header, i, ruling) if i in unseen else each for i, each in enumerate(sealed.commands)
        ]
        log = [entries.header_row(header.number, sealed.hash, sealed.header)]
        log += (_row(entries.log_stream, start + i, each) for i, each in enumerate(commands, 1))
        self._database.insert_events([*log, *events])
        return Rows(header.number, log, events)

    def add(self, entry: StoredEntry, game: AnyGame) -> None:
        """Go on from an entry as it is stored, whether or not it follows. `game` is the GM's after it."""
        repository, number = self._repository, entry.number
        indexed, table = repository.indexes.rows(number, entry, self.log.table)
        if indexed:
            self._database.insert_events(indexed)
        repository.last_appended = entry
        if entry.moves and number > 1:
            repository.states.advance(number, entry, game)
        repository.latest = Checkpoint(Head(number, number if entry.moves else entry.base, entry.hash), table)
        self.log = CampaignLog(repository, repository.latest)


def _start(first: SealedEntry) -> CampaignStarted:
    name = CampaignStarted.__name__
    if not first.events or withheld(first.events[0]) or topic_of(first.events[0]) != name:
        raise CheckFailed("no_beginning", "Entry 1 is not the start of a campaign.")
    started: CampaignStarted = RecordMapper({name: CampaignStarted}).decode(name, first.events[0]).data
    return started


def _row(stream: str, version: int, record: Raw) -> StoredEvent:
    return StoredEvent(stream, version, topic_of(record), bytes(record))


def _blank(header: Header, index: int, ruling: bool) -> Raw:
    """The record of a step with no line and no dice."""
    # A ruling's steps keep their old numbers, which are withheld too. No real number has a leading 0.
    number = f"{header.number}.{'0' if ruling else ''}{index}" if index else str(header.number)
    typing = LineRecord(number, header.number, Seat(header.author, "gm"), "", None, None, ())
    command = WithheldMove() if header.moves and (index or not ruling) else WithheldLine()
    return Raw(msgspec.json.encode(salted(command, GM_ONLY, index, typing)))


def _steps(commands: list[Record[Any]], events: list[Record[Any]]) -> Iterator[Step]:
    """A fold reads the events as they lie, so each must lie with its step, or it would count unchecked."""
    places = [0, *(each.step for each in events), len(commands) - 1]
    if any(here > after for here, after in pairwise(places)):
        raise Damaged("its events are not in the order of its steps")
    own: list[list[Any]] = [[] for _ in commands]
    for record in events:
        own[record.step].append((record.data, record.audience))
    for index, record in enumerate(commands):
        if (typing := record.typing) is None or record.step != index:
            raise Damaged("a command has no line, or is out of place")
        parsed = ParsedLine(typing.line, record.data, typing.waiver, typing.label)
        yield Step(
            typing.number, typing.origin, typing.by, parsed, record.audience, typing.throws, tuple(own[index])
        )
