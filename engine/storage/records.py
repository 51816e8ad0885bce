"""How an entry is written down and hashed. docs/archive.md describes the same bytes."""

import os
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any, Generic, TypeVar

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent
from msgspec import Raw, Struct

from fatelog.domain.campaign.errata import FIRST_RELEASE, RulesVersion
from fatelog.domain.core import Seat, StorageError
from fatelog.domain.core.dice import Throw
from fatelog.domain.core.event import Versioned

from .database import Damaged

T = TypeVar("T")
GENESIS = "0" * 64
"""What the first entry has for a previous hash."""


class Header(Versioned, frozen=True):
    """An entry's first record."""

    number: int
    base: int
    """The position that it builds on."""
    moves: bool
    """Whether it makes a new position. Talk, an undo and a redo stay at their base."""
    author: str
    time: str
    command_id: str | None
    rules_version: RulesVersion = FIRST_RELEASE

    @property
    def position(self) -> int:
        return self.number if self.moves else self.base


class LineRecord(Struct, frozen=True):
    """What a command's record holds besides the command."""

    number: str
    origin: int
    by: Seat
    line: str
    waiver: str | None
    label: str | None
    throws: tuple[Throw, ...]


class Record(Struct, Generic[T], frozen=True, omit_defaults=True):
    v: int
    audience: str
    salt: str
    """Random, so that a hidden record cannot be guessed from its digest."""
    step: int
    """Which of its entry's steps it belongs to, from 0."""
    data: T
    typing: LineRecord | None = None


class PlacedRecord(Struct, frozen=True):
    """A record with its stream and version, as eventsourcing's mapper wants it."""

    originator_id: str
    originator_version: int
    record: Record[Any]


class SealedEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry as stored JSON, verbatim. In a player's copy, a hidden record is a string: its digest."""

    hash: str
    header: Raw
    commands: list[Raw]
    events: list[Raw]


class HeaderRow(Struct, frozen=True):
    """The header's row, which also holds the hash that covers the header."""

    hash: str
    header: Raw


def salted(data: Versioned, audience: str, step: int = 0, typing: LineRecord | None = None) -> Record[Any]:
    return Record(data.version, audience, os.urandom(16).hex(), step, data, typing)


def digest(record: bytes | Raw) -> str:
    return sha256(record).hexdigest()


def chained(previous: str, header: str, commands: Iterable[str], events: Iterable[str]) -> str:
    """An entry's hash, from the previous one and its records' digests."""
    return digest(f"{previous}\n{header}\n{' '.join(commands)}\n{' '.join(events)}".encode())


class RecordMapper(Mapper[str]):
    """Records to rows and back. A topic is looked up in the rule set's own types, and never imported."""

    def __init__(self, types: Mapping[str, type[Versioned]]) -> None:
        self._types: dict[str, type[Versioned]] = {**types, "Header": Header}
        self._decoders: dict[str, tuple[Any, int]] = {}

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        placed: PlacedRecord = domain_event
        topic = type(placed.record.data).__name__
        if topic not in self._types:  # It could be written, but never read back.
            raise TypeError(f"{topic} is not among the rule set's commands and events.")
        return StoredEvent(placed.originator_id, placed.originator_version, topic, _encode(placed.record))

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return self.decode(stored_event.topic, stored_event.state)

    def decode(self, topic: str, state: bytes | Raw) -> Record[Any]:
        decode, version = self._decoders.get(topic) or self._decoder(topic)
        try:
            record: Record[Any] = decode(state)
            if record.v == version:
                return record
        except (msgspec.DecodeError, ValueError, TypeError):
            pass  # it may be an older version's
        return self._upcast(self._types[topic], state)

    def _decoder(self, topic: str) -> tuple[Any, int]:
        if topic not in self._types:
            raise _newer(f"a record of the unknown type {topic!r}")
        kind: Any = self._types[topic]
        self._decoders[topic] = (msgspec.json.Decoder(Record[kind]).decode, kind.version)
        return self._decoders[topic]

    def _upcast(self, kind: type[Versioned], state: bytes | Raw) -> Record[Any]:
        try:
            record = msgspec.json.decode(state, type=Record[dict[str, Any]])
            if record.v > kind.version:
                raise _newer(f"version {record.v} of {kind.__name__}")
            fields = record.data
            for version in range(max(record.v, 1), kind.version):
                fields = kind.upcast(version, fields)
            data: Any = msgspec.convert(fields, kind)
        except (msgspec.DecodeError, ValueError, TypeError, RecursionError) as error:
            raise Damaged(f"a {kind.__name__} record cannot be read ({error})") from None
        return msgspec.structs.replace(record, data=data)


_encode = msgspec.json.Encoder().encode


def _newer(what: str) -> StorageError:
    return StorageError(
        "newer_format", f"The campaign holds {what}, so a newer fatelog wrote it.", "Upgrade fatelog."
    )
