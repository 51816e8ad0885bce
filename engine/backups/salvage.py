"""Saving what a damaged store still holds: each campaign, up to its first entry that fails its hash."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from fatelog.domain.core import FatelogError, StorageError

from ..packages.errors import RulesUnavailable
from ..storage.backends.memory import MemoryRecorder
from ..storage.backends.sqlite.file import StoreFile
from ..storage.backends.sqlite.pages import rows_in
from ..storage.catalogue import Catalogue, Claim
from ..storage.database import Database, read
from ..storage.entries import EntryStore
from ..storage.records import SealedEntry
from ..transfer.restore import copy_entries
from ..transfer.verify import Chain, checked_rows


def remains_of(path: Path) -> tuple[Database, list[Claim]]:
    """Every row that the file's pages still hold, and its campaigns. This process must not have it open."""
    file = StoreFile(path)
    if file.writable and file.has_wal:
        with suppress(sqlite3.Error), closing(file.connect()) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    rows = {(row.originator_id, row.originator_version): row for row in rows_in(path)}
    (remains := Database(MemoryRecorder())).insert_events(list(rows.values()))
    claims = {}
    for stream, _ in rows:
        if (id := str(stream).removesuffix(":log")) != stream:
            claims[id] = Claim(f"Recovered {id[:8]}", id, "")
    for row in rows.values():
        if row.topic == "Claim":
            with suppress(StorageError):
                claim = read(row, Claim)
                claims[claim.id] = claim
    return remains, list(claims.values())


def rebuild(remains: Database, claim: Claim, into: Database) -> int:
    """Copy a campaign's sound entries, and give how many there are. With none, nothing is made."""
    entries, chain = EntryStore(remains, claim.id, {}), Chain()

    def sound() -> Iterator[SealedEntry]:
        with suppress(FatelogError):
            yield from checked_rows(entries.rows(1, entries.last_number()), chain)

    try:
        copy_entries(into, claim.name, sound())
    except RulesUnavailable:
        # Without the rules nothing can be rebuilt, so its rows go across as they are, for `verify` to judge.
        into.insert_events([*remains.dump(claim.id), *Catalogue(into).rows(claim)])
        return entries.last_number()
    except FatelogError:
        if chain.entries:
            raise
    return chain.entries


def set_aside(path: Path) -> Path:
    """Move a damaged store out of the way, and leave an empty file with its owner and permissions.

    Whoever still has it open is told `rolled_back` when they write.
    """
    file = StoreFile(path)
    aside = file.beside(time.strftime(".damaged-%Y-%m-%d-%H%M%S"))
    try:
        file.beside("").rename(aside)
        with suppress(FileNotFoundError):
            file.beside("-wal").rename(f"{aside}-wal")
        file.beside("-shm").unlink(missing_ok=True)
        file.beside("").touch()
        shutil.copymode(aside, path)
        with suppress(OSError, AttributeError):  # Only root may, and Windows has no such call.
            os.chown(path, aside.stat().st_uid, aside.stat().st_gid)
    except OSError as error:
        message = f"The damaged store {path} cannot be moved aside: {error.strerror}."
        raise StorageError("cannot_write", message, "Close whatever has it open.") from None
    return aside
