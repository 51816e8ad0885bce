"""Connecting to PostgreSQL, directly or through a pooler."""

import os
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import BoundedSemaphore
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row

from fatelog.domain.core import Malformed, StorageError

CONNECTIONS = 16
"""The most that one process opens."""
# A server that has vanished is noticed in seconds, where the system's defaults take many minutes.
_DEFAULTS = {
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "tcp_user_timeout": "15000",
    "fallback_application_name": "fatelog",
}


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


class Connections:
    """The datastore's pool.

    psycopg's own connects in the background, so a caller waits out a timeout and never learns the cause, and it
    backs off for minutes once the server has been down.
    """

    def __init__(self, url: str) -> None:
        self._parameters = parameters = _parameters(url)
        self._idle: deque[psycopg.Connection[DictRow]] = deque()
        self._turns = BoundedSemaphore(CONNECTIONS)
        address = ":".join(parameters[key] for key in ("host", "port") if key in parameters)
        self.where = f"postgresql://{address}/{parameters.get('dbname', '')}"

    def detect_pooler(self) -> None:
        """Behind a pooler, prepare no statement: the next transaction may run on another of its connections.

        A pooler gives itself away by the process id that it announces, which is not the server's.
        """
        with self.connection() as connection:
            (found,) = connection.execute("SELECT pg_backend_pid() AS pid")
            if found["pid"] != connection.info.backend_pid:
                connection.prepare_threshold = self._parameters["prepare_threshold"] = None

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
                f"The store {self.where} cannot be reached: {first_line(error)}.",
                "Check the URL, and that PostgreSQL is running.",
            ) from None


def first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").split())
