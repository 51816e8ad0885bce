"""A store in a SQLite file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from eventsourcing.persistence import PersistenceError

from fatelog.domain.core import StorageError

from ....diagnostics import warn
from ...database import FORMAT_STREAM, TABLE, Database, format_row, require_known_format
from . import location, troubles
from .file import StoreFile
from .recorder import SQLiteRecorder


def connect(path: Path, *, read_only: bool = False) -> Database:
    """Open a store, making it if need be. One that this user may not write is opened for reading alone."""
    try:
        path = path.expanduser().absolute()
        if not read_only:
            location.require_local(path)
        file = StoreFile(path, read_only)
        fresh = _is_fresh(file)
        if fresh and not file.writable:
            raise StorageError("foreign", f"{path} is not a fatelog store.", "Choose another file.")
        if fresh:
            path.parent.mkdir(parents=True, exist_ok=True)
            if risk := location.risk_of(path.resolve()):
                warn("store_at_risk", risk)
        if file.damage:
            warn("store_damaged", file.damage)
        recorder = SQLiteRecorder(file)
        database = Database(recorder)
        if fresh:
            recorder.create_table()
            database.insert_events([format_row()])
    except (OSError, sqlite3.Error, PersistenceError) as error:
        raise troubles.explain(path, error) or error from error
    return database


def _is_fresh(file: StoreFile) -> bool:
    """Whether there is no store here yet. Anything that is not a store is refused, and left as it is."""
    if file.path.is_dir():
        raise StorageError("cannot_open", f"{file.path} is a folder.", "Name a file inside it.")
    if file.writable and not file.path.exists():
        return True
    with closing(file.connect()) as probe:
        tables = {name for (name,) in probe.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return True
        if TABLE not in tables:
            message = f"{file.path} is another program's database."
            raise StorageError("foreign", message, "Choose another --store.")
        query = f"SELECT max(originator_version) FROM {TABLE} WHERE originator_id = ?"
        (version,) = probe.execute(query, (FORMAT_STREAM,)).fetchone()
        require_known_format(version, str(file.path))
        file.inspect(probe)
    return version is None
