"""The alternatives: eventsourcing in its stock style, and bare sqlite3."""

import sqlite3
from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class StockCampaign(Aggregate):
    """It is given fatelog's events, field for field. Applying one is a single assignment, and it has no
    rules, parser or hashes, so the comparison leans its way."""

    def __init__(self) -> None:
        self.latest: dict[str, Any] = {}

    @event("Happened")
    def record(self, fields: dict[str, Any]) -> None:
        self.latest[fields["type"]] = fields


def application(path: Path) -> Application[UUID]:
    return Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})


def bare_sqlite(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path)
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("CREATE TABLE events (state BLOB)")
    return connection
