"""A store in a SQLite file."""

import json
import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

from eventsourcing.persistence import (
    ConnectionUnavailableError,
    IntegrityError,
    PersistenceError,
    StoredEvent,
)
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from fatelog.domain.core import StorageError

from ..database import FORMAT_STREAM, TABLE, Database, Recorder, columns, format_row, require_known_format

LOCK_SECONDS = 5
_TROUBLES = {
    "SQLITE_BUSY": ("locked", "is locked by another program", "Close that program, or try again."),
    "SQLITE_READONLY": ("read_only", "is read-only", "Make the file and its folder writable."),
    "SQLITE_FULL": ("full", "cannot grow, because the disk is full", "Free some space. Nothing is lost."),
    "SQLITE_NOTADB": ("foreign", "is not a fatelog store", "Choose another --store."),
    "SQLITE_CORRUPT": ("damaged", "is damaged", "Restore a backup, or import an archive."),
    "SQLITE_CANTOPEN": ("cannot_open", "cannot be opened", "Check the path and its permissions."),
    "SQLITE_IOERR": ("disk_error", "cannot be read or written", "The disk may be full or failing."),
}


class _Recorder(SQLiteAggregateRecorder, Recorder):
    """The stock recorder, with a cheaper append."""

    def __init__(self, datastore: SQLiteDatastore) -> None:
        super().__init__(datastore, TABLE)
        self._writing = Lock()
        self._writer: sqlite3.Connection | None = None

    def construct_create_table_statements(self) -> list[str]:
        # Records are too large for a table without rowids, whose pages would split at most appends.
        return [each.removesuffix("WITHOUT ROWID") for each in super().construct_create_table_statements()]

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        with self._transaction() as writer:
            writer.executemany(self.insert_events_statement, map(columns, stored_events))

    def erase(self, prefix: str | None, rows: Sequence[StoredEvent], adding: Sequence[StoredEvent]) -> None:
        with self._transaction() as writer:
            writer.execute("PRAGMA secure_delete = ON")
            writer.execute(f"DELETE FROM {TABLE} WHERE originator_id GLOB ? || '*'", [prefix])
            exactly = "(originator_id, originator_version, topic, state) = (?, ?, ?, ?)"
            writer.executemany(f"DELETE FROM {TABLE} WHERE {exactly}", map(columns, rows))
            writer.executemany(self.insert_events_statement, map(columns, adding))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        # One connection of its own, since the pool's keep a single prepared statement and so compile each anew.
        with self._writing:
            self._writer = self._writer or sqlite3.connect(
                self.datastore.pool.db_name, uri=True, timeout=LOCK_SECONDS, check_same_thread=False
            )
            try:
                with self._writer:
                    yield self._writer
            except sqlite3.IntegrityError as error:
                raise IntegrityError(error) from error

    def close(self) -> None:
        self.datastore.close()
        with self._writing:
            if self._writer:
                self._writer.close()


def connect(path: Path) -> Database:
    explain = partial(_explain, path)
    try:
        path = path.expanduser().absolute()
        fresh = _is_fresh(path)
        datastore = SQLiteDatastore(path.as_uri(), lock_timeout=LOCK_SECONDS, originator_id_type="text")
        recorder = _Recorder(datastore)
        database = Database(recorder, explain, recorder.close, partial(_versions, datastore))
        if fresh:
            path.parent.mkdir(parents=True, exist_ok=True)
            _create(recorder)
            database.insert_events([format_row()])
    except (OSError, sqlite3.Error, PersistenceError) as error:
        raise explain(error) or error from error
    return database


def _is_fresh(path: Path) -> bool:
    """Look before the recorder does, because it switches whatever it opens to WAL."""
    if path.is_dir():
        raise StorageError("cannot_open", f"{path} is a folder.", "Name a file inside it.")
    if not path.exists():
        return True
    # A creation that was killed leaves a journal, which only a writer may roll back.
    mode = "rw" if Path(f"{path}-journal").exists() else "ro"
    with closing(sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True, timeout=LOCK_SECONDS)) as probe:
        tables = {name for (name,) in probe.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return True
        if TABLE not in tables:
            raise StorageError("foreign", f"{path} is another program's database.", "Choose another --store.")
        query = f"SELECT max(originator_version) FROM {TABLE} WHERE originator_id = ?"
        (version,) = probe.execute(query, (FORMAT_STREAM,)).fetchone()
    require_known_format(version, str(path))
    return version is None


def _create(recorder: SQLiteAggregateRecorder) -> None:
    """Simultaneous first opens collide on the switch to WAL, which does not wait for locks."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            return recorder.create_table()
        except (sqlite3.Error, PersistenceError) as error:
            if _error_name(error) != "SQLITE_BUSY" or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _versions(datastore: SQLiteDatastore, streams: Collection[str]) -> dict[str, int | None]:
    last = f"SELECT max(originator_version) FROM {TABLE} WHERE originator_id = value"
    with datastore.transaction(commit=False) as cursor:
        cursor.execute(f"SELECT value, ({last}) FROM json_each(?)", [json.dumps(list(streams))])
        return dict(cursor.fetchall())


def _error_name(error: BaseException) -> str:
    cause = error if isinstance(error, sqlite3.Error) else error.__cause__
    return "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])


def _explain(path: Path, error: Exception) -> StorageError | None:
    if isinstance(error, OSError):
        return StorageError("cannot_open", f"The store {path} cannot be opened: {error.strerror}.")
    name = "SQLITE_BUSY" if isinstance(error, ConnectionUnavailableError) else _error_name(error)
    if name in _TROUBLES:
        code, trouble, hint = _TROUBLES[name]
        return StorageError(code, f"The store {path} {trouble}.", hint)
    if isinstance(error, sqlite3.Error | PersistenceError):
        return StorageError("storage", f"The store {path} failed: {error}.")
    return None
