"""Indexes of what people have posted: the notebook's revisions, what was confided, and the retractions."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from eventsourcing.persistence import StoredEvent
from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.entry import EntryDraft, StoredEntry
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.table.retraction import EntryRetracted, Retract
from fatelog.projections.notebook.confidences import Confidence, confidences_in
from fatelog.projections.notebook.pages import Revision, revision_in

from .database import Database, read, row

T = TypeVar("T")


class Retraction(Struct, frozen=True):
    entries: tuple[int, ...]


class Confiding(Struct, frozen=True):
    told: tuple[Confidence, ...]


class _Followed(Generic[T]):
    """A stream that has a record for some entries, kept in memory and read only as it grows."""

    def __init__(self, database: Database, stream: str, items: Callable[[StoredEvent], dict[int, T]]) -> None:
        self.stream = stream
        self._database = database
        self._items = items
        self._known: tuple[int, dict[int, T]] = (0, {})

    def through(self, head: int) -> dict[int, T]:
        """All that is known, which is at least what the entries up to `head` gave."""
        last, known = self._known
        if head > last:
            if rows := list(self._database.scan(self.stream, last, head)):
                # Replaced, never changed, so that readers on other threads need no lock.
                known = known | {key: item for each in rows for key, item in self._items(each).items()}
            self._known = (head, known)
        return known


class PostIndex:
    def __init__(self, database: Database, id: str) -> None:
        self._database = database
        self.revisions = _Followed(
            database, f"{id}:notebook", lambda found: {found.originator_version: read(found, Revision)}
        )
        """By their entries' numbers."""
        self.retractions = _Followed(
            database,
            f"{id}:retractions",
            lambda found: dict.fromkeys(read(found, Retraction).entries, found.originator_version),
        )
        """For each retracted entry, the entry that retracted it."""
        self.confidences = _Followed(
            database, f"{id}:confided", lambda found: {found.originator_version: read(found, Confiding).told}
        )
        """By their entries' numbers."""
        self.streams = (self.revisions.stream, self.retractions.stream, self.confidences.stream)

    def retracting(self, first: int, last: int) -> list[int]:
        found = self._database.scan(self.retractions.stream, first - 1, last)
        return [each.originator_version for each in found]

    def rows(self, number: int, entry: EntryDraft) -> Iterator[StoredEvent]:
        if entry.moves:
            return
        if revision := revision_in(number, entry):
            yield row(self.revisions.stream, number, "Revision", revision)
        if told := confidences_in(entry):
            yield row(self.confidences.stream, number, "Confiding", Confiding(told))
        if gone := tuple(event.entry for event, _ in entry.events if isinstance(event, EntryRetracted)):
            yield row(self.retractions.stream, number, "Retraction", Retraction(gone))


def withdrawn(entry: StoredEntry, by: int) -> StoredEntry:
    """A retracted entry as every view is given it: its author and its time, with no line and no event."""
    blank = ParsedLine("", Retract(str(entry.number)))
    return replace(entry, steps=(replace(entry.steps[0], parsed=blank, events=()),), retracted_by=by)
