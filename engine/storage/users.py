"""Who each seat is elsewhere, such as in a chat. Like tokens, these ids are outside the chain and the exports."""

from collections.abc import Callable, Collection

from eventsourcing.persistence import StoredEvent
from msgspec import Struct

from .database import Database, WriteCollision, read, row


class Users(Struct, frozen=True):
    by_seat: dict[str, str]
    """By each seat's identity, so that an id follows a seat through new names, and ends with it."""


class UserStore:
    """One campaign's. Each row holds them all."""

    def __init__(self, database: Database, campaign_id: str) -> None:
        self._database = database
        self.stream = f"{campaign_id}:users"

    def current(self) -> dict[str, str]:
        return self._latest()[1]

    def change(self, changed: Callable[[dict[str, str]], dict[str, str]]) -> None:
        """If another writer gets in first, `changed` is asked again."""
        while True:
            version, users = self._latest()
            if (after := changed(users)) == users:
                return None
            try:
                return self._database.insert_events([self._row(version + 1, after)])
            except WriteCollision:
                continue

    def row_of_only(self, seats: Collection[str]) -> StoredEvent:
        """A next row, which forgets all but these seats."""
        version, users = self._latest()
        return self._row(version + 1, {seat: user for seat, user in users.items() if seat in seats})

    def _latest(self) -> tuple[int, dict[str, str]]:
        found = self._database.latest(self.stream)
        return (found.originator_version, read(found, Users).by_seat) if found else (0, {})

    def _row(self, version: int, users: dict[str, str]) -> StoredEvent:
        return row(self.stream, version, "Users", Users(users))
