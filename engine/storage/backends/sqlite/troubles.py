"""SQLite's errors, in words that a user can act on."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from eventsourcing.persistence import ConnectionUnavailableError, PersistenceError

from fatelog.domain.core import StorageError

from ...database import SALVAGE_HINT

_TROUBLES = {
    "SQLITE_BUSY": ("locked", "is locked by another program", "Close that program, or try again."),
    "SQLITE_READONLY": ("read_only", "is read-only", "Make the file and its folder writable."),
    "SQLITE_FULL": ("full", "cannot grow, because the disk is full", "Free some space. Nothing is lost."),
    "SQLITE_NOTADB": ("foreign", "is not a fatelog store", "Choose another --store."),
    "SQLITE_CORRUPT": ("damaged", "is damaged", SALVAGE_HINT),
    "SQLITE_CANTOPEN": ("cannot_open", "cannot be opened", "Check the path and its permissions."),
    "SQLITE_IOERR": ("disk_error", "cannot be read or written", "The disk may be full or failing."),
}
_FIRST_RECORD = b"fatelog" + b"Format{}"
"""The format's row as the file holds it. SQLite stores the version, 1, in no bytes at all."""
_FIRST_PAGES = 2**16


def error_name(error: BaseException) -> str:
    """The primary code, such as SQLITE_IOERR for SQLITE_IOERR_WRITE."""
    cause = error if isinstance(error, sqlite3.Error) else error.__cause__
    return "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])


def explain(path: Path, error: Exception) -> StorageError | None:
    if isinstance(error, OSError):
        return StorageError("cannot_open", f"The store {path} cannot be opened: {error.strerror}.")
    name = "SQLITE_BUSY" if isinstance(error, ConnectionUnavailableError) else error_name(error)
    if name == "SQLITE_NOTADB" and _holds_records(path):
        name = "SQLITE_CORRUPT"
    if name in _TROUBLES:
        code, trouble, hint = _TROUBLES[name]
        return StorageError(code, f"The store {path} {trouble}.", hint)
    if isinstance(error, sqlite3.Error | PersistenceError):
        return StorageError("storage", f"The store {path} failed: {error}.")
    return None


def _holds_records(path: Path) -> bool:
    """Whether this is a store that has lost its first page, which SQLite takes for some other kind of file."""
    with suppress(OSError), path.open("rb") as file:
        return _FIRST_RECORD in file.read(_FIRST_PAGES)
    return False
