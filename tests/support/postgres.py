"""A real, throwaway PostgreSQL server on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from support.programs import missing

USER, PASSWORD = "keeper", "swordfish-7431"


def binaries():
    """The folder of the newest server that Debian has installed, or of the one on the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = debian[-1] if debian else shutil.which("initdb")
    return Path(found).resolve().parent if found else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self, folder):
        self.port = free_port()
        self._folder = Path(folder)
        self._data = self._folder / "data"
        self._numbers = count(1)
        # PostgreSQL refuses to run as root.
        self._owner = "postgres" if os.geteuid() == 0 else None
        (self._folder / "password").write_text(PASSWORD)
        if self._owner:
            shutil.chown(self._folder, self._owner)
            shutil.chown(self._folder / "password", self._owner)
        access = f"--username={USER} --pwfile=password --auth=scram-sha-256"
        self._run("initdb", *f"--pgdata=data {access} --encoding=UTF8 --no-locale --no-sync".split())
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\n")
            settings.write("unix_socket_directories = ''\nshared_buffers = 32MB\n")

    def url(self, database):
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def fresh(self):
        """The URL of a new, empty database."""
        import psycopg

        name = f"game{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--pgdata=data", "--log=log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--pgdata=data", "--mode=fast")

    def kill(self):
        """Stop as a crash does: no checkpoint, so the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "--wait", "--pgdata=data", "--mode=immediate")

    def restart(self):
        if self.running:
            self.kill()
        self.start()

    @property
    def running(self):
        return (self._data / "postmaster.pid").exists()

    def _run(self, program, *arguments):
        command = [binaries() / program, *arguments]
        done = subprocess.run(command, cwd=self._folder, user=self._owner, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def running_postgres():
    # Not under pytest's tmp_path, which the postgres user may not enter.
    with tempfile.TemporaryDirectory(prefix="fatelog-postgres-") as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            if server.running:
                server.kill()


@pytest.fixture(scope="session")
def postgres():
    """One server for each test process. A test that stops it must start it again."""
    if binaries() is None:
        missing("PostgreSQL is not installed: `apt-get install postgresql`.")
    with running_postgres() as server:
        yield server
