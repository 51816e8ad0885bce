"""For each word, the entries in which a reader may meet it. It is disposable, and only searches write it.

The log is indexed in segments. A segment has a row for each collection of words and each bucket of first
letters, and a row has a line for each word. A set of entries is an integer, with a bit for each.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache

from eventsourcing.persistence import StoredEvent

from fatelog.domain.core import StorageError

from .database import Database, WriteCollision, hashed_key

Postings = Mapping[str, Mapping[str, set[int]]]
"""By collection, then by word, the numbers of some entries."""

_LAYOUT = 1
_BUCKETS = 32


@cache
def _edition() -> str:
    """Another release may word its sentences otherwise, and so makes an index of its own."""
    from importlib.metadata import PackageNotFoundError, version  # slow to import

    with suppress(PackageNotFoundError):
        return f"{_LAYOUT}:{version('fatelog')}"
    return str(_LAYOUT)


def bits(numbers: Iterable[int]) -> int:
    found = 0
    for number in numbers:
        found |= 1 << number
    return found


def descending(entries: int) -> Iterator[int]:
    while entries:
        yield (number := entries.bit_length() - 1)
        entries ^= 1 << number


class WordIndex:
    def __init__(self, database: Database, id: str) -> None:
        self._database = database
        self._id = id

    @property
    def _segments(self) -> str:
        """The stream that has a row at the first and at the last entry of each segment."""
        return f"{self._id}:words:{_edition()}"

    def _stream(self, collection: str, bucket: int) -> str:
        return f"{self._segments}:{hashed_key(collection)[:16]}:{bucket}"

    def reach(self) -> int:
        """The last entry that is indexed."""
        found = self._database.latest(self._segments)
        return found.originator_version if found else 0

    def add(self, first: int, last: int, postings: Postings) -> bool:
        """Store a segment, unless the store is read-only or another search has stored one that begins here."""
        rows = [StoredEvent(self._segments, each, "Segment", b"{}") for each in (last, first)]
        for collection, words in postings.items():
            buckets: dict[int, list[str]] = defaultdict(list)
            for word, entries in words.items():
                buckets[_bucket(word)].append(f"\n{word} {_packed(entries)}")
            for bucket, lines in buckets.items():
                body = "".join(lines).encode()
                rows.append(
                    StoredEvent(self._stream(collection, bucket), last, "Words", _checksum(body) + body)
                )
        try:
            self._database.insert_events(rows)
        except (WriteCollision, StorageError):
            return False
        return True

    def find(self, collection: str, beginning: str) -> int:
        """The entries that may have a word with this beginning."""
        line = re.compile(rb"\n%b[^ ]* ([^\n]*)" % re.escape(beginning.encode()))
        found = 0
        for row in self._database.scan(self._stream(collection, _bucket(beginning))):
            body = row.state[8:] if isinstance(row.state, bytes) else b""
            if row.state[:8] != _checksum(body):
                found |= (2 << row.originator_version) - 2  # It is damaged, so any entry may.
                continue
            for packed in line.findall(body):
                found |= _unpacked(packed)
        return found


def _bucket(word: str) -> int:
    return ord(word[0]) % _BUCKETS


def _checksum(body: bytes) -> bytes:
    return b"%08x" % zlib.crc32(body)


def _packed(entries: set[int]) -> str:
    """The first entry, and how far from it each one is: as a list for a rare word, or else as a bitmap."""
    first = min(entries)
    offsets = [each - first for each in entries]
    if max(offsets) > 24 * len(offsets):
        return f"{first} list {','.join(map(str, offsets))}"
    return f"{first} map {bits(offsets):x}"


def _unpacked(packed: bytes) -> int:
    first, form, offsets = packed.split()
    return (int(offsets, 16) if form == b"map" else bits(map(int, offsets.split(b",")))) << int(first)
