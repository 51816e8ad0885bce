"""A store in PostgreSQL, which many processes can serve at once."""

import os
import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from threading import BoundedSemaphore
from typing import Any

import psycopg
from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row
from psycopg.sql import SQL, Identifier

from fatelog.domain.core import Malformed, StorageError

from ..database import FORMAT_STREAM, TABLE, Database, Recorder, columns, format_row, require_known_format

CONNECTIONS = 16
"""The most that one process opens."""
_CREATION_LOCK = int.from_bytes(b"fatelog")
# A server that has vanished is noticed in seconds, where the system's defaults take many minutes.
_DEFAULTS = {
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "tcp_user_timeout": "15000",
    "fallback_application_name": "fatelog",
}
_TROUBLES = {
    "25006": ("read_only", "is read-only", "Connect to the primary server."),
    "42501": ("denied", "denies this user access", "Make the user the database's owner."),
    "53100": ("full", "cannot grow, because the disk is full", "Free some space. Nothing is lost."),
}


class _Recorder(PostgresAggregateRecorder, Recorder):
    def erase(self, prefix: str | None, rows: Sequence[StoredEvent], adding: Sequence[StoredEvent]) -> None:
        delete = SQL("DELETE FROM {} WHERE ").format(Identifier(self.datastore.schema, TABLE))
        exactly = SQL("(originator_id, originator_version, topic, state) = (%s, %s, %s, %s)")
        with self.datastore.transaction(commit=True) as cursor:
            if prefix is not None:
                cursor.execute(delete + SQL("starts_with(originator_id, %s)"), [prefix])
            cursor.executemany(delete + exactly, map(columns, rows))
            if adding:
                self._insert_stored_events(cursor, adding)


def connect(url: str) -> Database:
    connections = _Connections(_parameters(url))
    explain = partial(_explain, connections.where)
    try:
        datastore = PostgresDatastore(
            "", "", "", "", "", schema=_schema(connections), originator_id_type="text"
        )
        datastore.pool = connections  # type: ignore[assignment]
        recorder = _Recorder(datastore, events_table_name=TABLE)
        database = Database(recorder, explain, datastore.close, partial(_versions, datastore))
        _prepare(database, recorder, connections)
    except Exception as error:
        connections.close()
        raise explain(error) or error from None
    return database


def _parameters(url: str) -> dict[str, Any]:
    """libpq's complaints quote the URL, and a stray @ or / moves part of a password to the host. Neither is shown."""
    with suppress(psycopg.Error, UnicodeError):
        given = conninfo_to_dict(url)
        strayed = "@" in f"{given.get('host', '')}{given.get('dbname', '')}"
        if not strayed and re.fullmatch("[0-9,]*", str(given.get("port", ""))):
            timeout = {"connect_timeout": wait} if (wait := os.environ.get("PGCONNECT_TIMEOUT")) else {}
            return {**_DEFAULTS, **timeout, **given, "client_encoding": "UTF8"}
    raise Malformed(
        "bad_store",
        "The store's URL cannot be read, or has an option that PostgreSQL does not know.",
        "The form is postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for @, %2F for / and %25 for %.",
    )


class _Connections:
    """The datastore's pool.

    psycopg's own connects in the background, so a caller waits out a timeout and never learns the cause, and it
    backs off for minutes once the server has been down.
    """

    def __init__(self, parameters: dict[str, Any]) -> None:
        self._parameters = parameters
        self._idle: deque[psycopg.Connection[DictRow]] = deque()
        self._turns = BoundedSemaphore(CONNECTIONS)
        address = ":".join(parameters[key] for key in ("host", "port") if key in parameters)
        self.where = f"postgresql://{address}/{parameters.get('dbname', '')}"

    def open(self, *_: object) -> None:
        """Connections are made as they are needed."""

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    @contextmanager
    def connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        with self._turns:
            connection = self._take()
            try:
                yield connection
            finally:
                if connection.broken:
                    self.close()  # The others went with it. The recorder tries again, on a new one.
                elif connection.info.transaction_status is psycopg.pq.TransactionStatus.IDLE:
                    self._idle.append(connection)
                else:
                    connection.close()

    def _take(self) -> psycopg.Connection[DictRow]:
        with suppress(IndexError):
            return self._idle.pop()
        try:
            return psycopg.connect(autocommit=True, row_factory=dict_row, **self._parameters)
        except psycopg.Error as error:
            raise StorageError(
                "unreachable",
                f"The store {self.where} cannot be reached: {_first_line(error)}.",
                "Check the URL, and that PostgreSQL is running.",
            ) from None


def _schema(connections: _Connections) -> str:
    """The first on the search path, which the URL may set."""
    with connections.connection() as connection:
        schema: str | None = connection.execute("SELECT current_schema() AS name").fetchall()[0]["name"]
    if schema is None:
        message = f"The store {connections.where} has no schema on its search path that this user may use."
        raise StorageError("denied", message, "Create the schema, and make the user its owner.")
    return schema


def _prepare(database: Database, recorder: PostgresAggregateRecorder, connections: _Connections) -> None:
    table = Identifier(recorder.datastore.schema, TABLE)
    with connections.connection() as guard, guard.transaction():
        # Simultaneous first opens would collide in the system catalogues.
        guard.execute("SELECT pg_advisory_xact_lock(%s)", [_CREATION_LOCK])
        if (
            guard.execute("SELECT to_regclass(%s) AS found", [table.as_string()]).fetchall()[0]["found"]
            is None
        ):
            recorder.create_table()
        recorder.datastore.register_type_adapters()
        if found := database.latest(FORMAT_STREAM):
            require_known_format(found.originator_version, connections.where)
        else:
            database.insert_events([format_row()])


def _versions(datastore: PostgresDatastore, streams: Collection[str]) -> dict[str, int | None]:
    query = SQL(
        "SELECT stream, (SELECT max(originator_version) FROM {} WHERE originator_id = stream) AS version"
        " FROM unnest(%s::text[]) AS stream"
    ).format(Identifier(datastore.schema, TABLE))
    with datastore.get_connection() as connection:
        return {row["stream"]: row["version"] for row in connection.execute(query, [list(streams)])}


def _explain(where: str, error: Exception) -> StorageError | None:
    if not isinstance(error, psycopg.Error | PersistenceError):
        return None
    state = getattr(error, "sqlstate", None) or getattr(error.__cause__, "sqlstate", None)
    if state in _TROUBLES:
        code, trouble, hint = _TROUBLES[state]
        return StorageError(code, f"The store {where} {trouble}.", hint)
    return StorageError("storage", f"The store {where} failed: {_first_line(error)}.")


def _first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").split())
