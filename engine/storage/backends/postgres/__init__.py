"""A store in PostgreSQL, which many processes can serve at once."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, LiteralString

import psycopg
from eventsourcing.persistence import InterfaceError, OperationalError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from eventsourcing.utils import retry
from msgspec.structs import astuple
from psycopg.errors import DuplicateObject, InsufficientPrivilege, UndefinedTable
from psycopg.rows import DictRow
from psycopg.sql import SQL, Composed, Identifier

from fatelog.domain.core import StorageError

from ...database import (
    BATCH,
    FORMAT_STREAM,
    TABLE,
    Anchor,
    Database,
    Recorder,
    RolledBack,
    columns,
    format_row,
    require_known_format,
)
from .connections import Connections, first_line

_CREATION_LOCK = int.from_bytes(b"fatelog")
_TROUBLES = {
    "25006": ("read_only", "is read-only", "Connect to the primary server."),
    "42501": ("denied", "denies this user access", "Make the user the database's owner."),
    "53100": ("full", "cannot grow, because the disk is full", "Free some space. Nothing is lost."),
}


_again = retry((InterfaceError, OperationalError), max_attempts=10, wait=0.2)
"""As the stock recorder does: an idle connection may have been ended by a timeout or a restart."""


def connect(url: str) -> Database:
    connections = Connections(url)
    try:
        connections.detect_pooler()
        recorder = _Recorder(connections, _schema(connections))
        database = Database(recorder)
        recorder.create_table()
        if found := database.latest(FORMAT_STREAM):
            require_known_format(found.originator_version, connections.where)
        else:
            database.insert_events([format_row()])
    except Exception as error:
        connections.close()
        raise _explain(connections.where, error) or error from None
    return database


class _Datastore(PostgresDatastore):
    def register_type_adapters(self) -> None:
        """Only the stock append needs its composite type, which it would look up in an unquoted schema."""


class _Recorder(PostgresAggregateRecorder, Recorder):
    def __init__(self, connections: Connections, schema: str) -> None:
        datastore = _Datastore("", "", "", "", "", originator_id_type="text")
        datastore.schema, datastore.pool = schema, connections  # type: ignore[assignment]
        super().__init__(datastore, events_table_name=TABLE)
        self.address = connections.where
        # psycopg would take a % in the schema's name for a placeholder, in any statement that has some.
        self._table = Identifier(schema.replace("%", "%%"), TABLE)
        self.select_events_statement = self._sql("SELECT * FROM {} WHERE originator_id = %s")
        self._insert = self._sql(
            "INSERT INTO {} SELECT * FROM unnest(%b::text[], %b::int8[], %b::text[], %b::bytea[])"
        )
        self._insert_after = self._insert + self._sql(
            " WHERE EXISTS (SELECT FROM {} WHERE originator_id = %s AND originator_version = %s"
            " AND position(%b IN state) = 1)"
        )

    def _sql(self, query: LiteralString) -> Composed:
        return SQL(query).format(self._table)

    def create_table(self) -> None:
        """Unless it is there. It is one transaction on one connection, which is all that a pooler may spare."""
        find, name = (
            "SELECT FROM pg_tables WHERE (schemaname, tablename) = (%s, %s)",
            [self.datastore.schema, TABLE],
        )
        with self.datastore.transaction(commit=True) as cursor:
            # Simultaneous first opens would collide in the system catalogues.
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_CREATION_LOCK])
            if not cursor.execute(find, name).rowcount:
                for statement in self.sql_create_statements:
                    with suppress(DuplicateObject), cursor.connection.transaction():
                        cursor.execute(statement, prepare=False)

    @_again
    def insert_events(
        self, stored_events: Sequence[StoredEvent], *, after: Anchor | None = None, **kwargs: Any
    ) -> None:
        with self.datastore.cursor() as cursor:
            if after is None:
                cursor.execute(self._insert, _arrays(stored_events))
            elif not cursor.execute(self._insert_after, [*_arrays(stored_events), *astuple(after)]).rowcount:
                raise RolledBack

    @_again
    def erase(self, prefix: str | None, rows: Sequence[StoredEvent], adding: Sequence[StoredEvent]) -> None:
        exactly = "DELETE FROM {} WHERE (originator_id, originator_version, topic, state) = (%s, %s, %s, %s)"
        with self.datastore.transaction(commit=True) as cursor:
            if prefix is not None:
                # An append in flight would outlive the entries that it builds on.
                cursor.execute(self._sql("LOCK TABLE {} IN SHARE ROW EXCLUSIVE MODE"))
                cursor.execute(self._sql("DELETE FROM {} WHERE starts_with(originator_id, %s)"), [prefix])
            cursor.executemany(self._sql(exactly), map(columns, rows))
            for start in range(0, len(adding), BATCH):
                cursor.execute(self._insert, _arrays(adding[start : start + BATCH]))

    @_again
    def dump(self, prefix: str) -> list[StoredEvent]:
        with self.datastore.cursor() as cursor:
            query = self._sql("SELECT * FROM {} WHERE starts_with(originator_id, %s)")
            return [StoredEvent(**row) for row in cursor.execute(query, [prefix], binary=True)]

    @_again
    def versions(self, streams: Collection[str]) -> dict[str, int | None]:
        query = self._sql(
            "SELECT stream, (SELECT max(originator_version) FROM {} WHERE originator_id = stream) AS version"
            " FROM unnest(%s::text[]) AS stream"
        )
        with self.datastore.get_connection() as connection:
            return {row["stream"]: row["version"] for row in connection.execute(query, [list(streams)])}

    @_again
    def written_since(self, mark: object) -> tuple[object, set[str] | None]:
        """The mark is the server's snapshot, which any commit changes. NOTIFY would not get through a pooler."""
        with self.datastore.get_connection() as connection:
            (found,) = connection.execute("SELECT txid_current_snapshot()::text AS mark")
        return found["mark"], set() if found["mark"] == mark else None

    def explain(self, error: Exception) -> StorageError | None:
        return _explain(str(self.address), error)

    def close(self) -> None:
        self.datastore.close()


def _arrays(rows: Sequence[StoredEvent]) -> list[list[Any]]:
    """The rows, a column at a time."""
    return [list(column) for column in zip(*map(columns, rows), strict=True)] or [[], [], [], []]


def _schema(connections: Connections) -> str:
    """The first on the search path, which the URL may set.

    The default path begins with a schema named after the user, if there is one. Somebody may make that at any time,
    so it is passed over while it has no campaign and a later one has.
    """
    with connections.connection() as connection:
        (found,) = connection.execute(
            "SELECT current_schemas(false)::text[] AS path, current_user::text AS name"
        )
        path: list[str] = found["path"]
        if not path:
            message = (
                f"The store {connections.where} has no schema on its search path that this user may use."
            )
            raise StorageError("denied", message, "Create the schema, and make the user its owner.")
        if path[0] != found["name"]:
            return path[0]
        return next((schema for schema in path if _has_campaigns(connection, schema)), path[0])


def _has_campaigns(connection: psycopg.Connection[DictRow], schema: str) -> bool:
    query = SQL("SELECT FROM {} WHERE originator_id = 'campaigns' LIMIT 1").format(Identifier(schema, TABLE))
    with suppress(UndefinedTable, InsufficientPrivilege):
        return bool(connection.execute(query).rowcount)
    return False


def _explain(where: str, error: Exception) -> StorageError | None:
    if not isinstance(error, psycopg.Error | PersistenceError):
        return None
    state = getattr(error, "sqlstate", None) or getattr(error.__cause__, "sqlstate", None)
    if state in _TROUBLES:
        code, trouble, hint = _TROUBLES[state]
        return StorageError(code, f"The store {where} {trouble}.", hint)
    return StorageError("storage", f"The store {where} failed: {first_line(error)}.")
