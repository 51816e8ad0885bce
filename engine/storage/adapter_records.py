"""What a front end keeps in the store for itself, such as which chat messages it has posted."""

from collections.abc import Iterator
from itertools import groupby
from typing import Generic, TypeVar

from msgspec import Struct

from fatelog.domain.core import Stale

from .database import Database, WriteCollision, read, row

T = TypeVar("T", bound=Struct)

_REVISIONS = 2**20


class AdapterRecords(Generic[T]):
    """Values under numbers below 2^43. They belong to no campaign, so no export, backup or restore touches them.

    A rewrite is a further row, since appending is what both databases do quickly.
    """

    def __init__(self, database: Database, name: str, kind: type[T]) -> None:
        self._database = database
        self._stream = f"adapter:{name}"
        self._kind = kind

    def get(self, number: int) -> T | None:
        found = self._database.latest(self._stream, _end(number), _end(number - 1))
        return read(found, self._kind) if found else None

    def last(self, at_most: int | None = None) -> T | None:
        found = self._database.latest(self._stream, None if at_most is None else _end(at_most))
        return read(found, self._kind) if found else None

    def since(self, number: int) -> Iterator[T]:
        """The values from this number on, in order."""
        rows = self._database.scan(self._stream, _end(number - 1))
        for _, revisions in groupby(rows, lambda each: each.originator_version // _REVISIONS):
            yield read(list(revisions)[-1], self._kind)

    def put(self, number: int, value: T, *, replacing: T | None = None) -> None:
        """Raises `Stale` unless the number now holds `replacing`, or with None, nothing."""
        found = self._database.latest(self._stream, _end(number), _end(number - 1))
        if (read(found, self._kind) if found else None) != replacing:
            raise _changed()
        version = found.originator_version + 1 if found else number * _REVISIONS
        try:
            self._database.insert_events([row(self._stream, version, "AdapterRecord", value)])
        except WriteCollision:
            raise _changed() from None

    def remove(self, number: int) -> None:
        self._database.erase(None, list(self._database.scan(self._stream, _end(number - 1), _end(number))))


def _end(number: int) -> int:
    """The last version that a number's rows can have."""
    return (number + 1) * _REVISIONS - 1


def _changed() -> Stale:
    return Stale("stale", "Somebody else has just changed that.", "Try again.")
