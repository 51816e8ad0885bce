"""The index of the GM's shelf: a row of splices for each entry that changed it."""

from eventsourcing.persistence import StoredEvent
from msgspec import Struct

from fatelog.domain.campaign.entry import EntryDraft
from fatelog.domain.table.shelf import Shelf, ShelfEvent, Splice

from .database import Database, read, row


class ShelfChange(Struct, frozen=True):
    splices: tuple[Splice, ...]


class ShelfIndex:
    def __init__(self, database: Database, campaign_id: str) -> None:
        self._database = database
        self.stream = f"{campaign_id}:shelf"
        self._known = 0, Shelf()
        """The latest shelf read, with its entry. It is replaced, never changed, so readers need no lock."""

    def rows(self, number: int, entry: EntryDraft) -> list[StoredEvent]:
        events = (event for event, _ in entry.steps[0].events if isinstance(event, ShelfEvent))
        splices = tuple(splice for event in events for splice in event.splices())
        return [row(self.stream, number, "ShelfChange", ShelfChange(splices))] if splices else []

    def at(self, number: int) -> Shelf:
        known, shelf = self._known
        since, shelf = (known, shelf) if known <= number else (0, Shelf())
        if found := list(self._database.scan(self.stream, since, number)):
            shelf = shelf.after(splice for each in found for splice in read(each, ShelfChange).splices)
        if number > known:
            self._known = number, shelf
        return shelf
