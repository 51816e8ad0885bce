"""The simulated table on a SQLite file, where each client has connections of its own."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import fatelog
from fatelog.engine.api import backups
from fatelog.engine.storage.backends import sqlite
from support.stores import entries_in_a_copy

from .world import World


class SQLiteWorld(World):
    def __init__(self, rules):
        self._open = ExitStack()
        self.path = Path(self._open.enter_context(TemporaryDirectory(prefix="fatelog-"))) / "sim.sqlite"
        super().__init__(rules)

    def store(self):
        return self._open.enter_context(fatelog.Store(sqlite.connect(self.path), self.roll))

    def _restart(self, action):
        """A client closes the store while the others keep it open."""
        self.clients[action.client]._runtime.database.close()
        super()._restart(action)

    def finish(self):
        super().finish()
        backup = backups.back_up(self.store(), self.path.with_name("backup.sqlite"))
        for client in self.clients:
            client._runtime.database.close()
        assert entries_in_a_copy(self.path) == len(self.acknowledged), "the store's file lacks entries"
        with fatelog.open(backup) as copy:
            assert copy.verify("sim").head == self.acknowledged[-1], "a backup lacks entries"

    def close(self):
        self._open.close()
