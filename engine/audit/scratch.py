"""Room for an audit to work in, which is gone when it ends."""

import sqlite3
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from eventsourcing.persistence import StoredEvent

from fatelog.domain.core import StorageError

from ..storage.database import Database, Recorder, columns

_HELD_BYTES = 2**18
_NO_END = 2**62


class ScratchRecorder(Recorder):
    """Records in a private SQLite database, which spills from memory to a temporary file as it grows.

    The streams in `borrowed` are read from `source`, so that a store's entries need not be copied.
    """

    def __init__(self, source: Database | None = None, borrowed: Collection[str] = ()) -> None:
        self._source = source
        self._borrowed = borrowed
        self._held: list[StoredEvent] = []
        self._held_bytes = 0
        self._connection = sqlite3.connect("")
        self._connection.execute("PRAGMA journal_mode = OFF")
        self._connection.execute(
            "CREATE TABLE records (stream TEXT, version INTEGER, topic TEXT, state BLOB, UNIQUE (stream, version))"
        )

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """They are held until they are many, or are read."""
        self._held += stored_events
        self._held_bytes += sum(len(each.state) for each in stored_events)
        if self._held_bytes > _HELD_BYTES:
            self._write()

    def _write(self) -> None:
        self._connection.executemany("REPLACE INTO records VALUES (?, ?, ?, ?)", map(columns, self._held))
        self._held, self._held_bytes = [], 0

    def select_events(
        self,
        originator_id: Any,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        if self._source and originator_id in self._borrowed:
            return self._source.select_events(originator_id, gt=gt, lte=lte, desc=desc, limit=limit)
        if self._held:
            self._write()
        found = self._connection.execute(
            "SELECT * FROM records WHERE stream = ? AND version > ? AND version <= ? "
            f"ORDER BY version {'DESC' if desc else 'ASC'} LIMIT ?",
            (originator_id, -1 if gt is None else gt, _NO_END if lte is None else lte, limit or -1),
        )
        return [StoredEvent(*each) for each in found]

    def erase(self, prefix: str | None, rows: Sequence[StoredEvent], adding: Sequence[StoredEvent]) -> None:
        raise NotImplementedError

    def dump(self, prefix: str) -> Iterable[StoredEvent]:
        raise NotImplementedError

    def explain(self, error: Exception) -> StorageError | None:
        if not isinstance(error, sqlite3.OperationalError):
            return None
        message = f"The audit cannot write its temporary file: {error}."
        return StorageError("no_scratch", message, "Free some disk space, or set TMPDIR.")

    def close(self) -> None:
        self._connection.close()
