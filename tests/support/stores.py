"""SQLite stores, handled as files."""

import sqlite3
import subprocess
from contextlib import closing

PAGE = 4096


def entries_in_a_copy(path):
    """How many entries somebody gets who copies this one file. Another process copies, as closing it drops locks."""
    copy = path.with_name("copied.sqlite")
    subprocess.run(["cp", path, copy], check=True)
    with closing(sqlite3.connect(f"{copy.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute("SELECT count(*) FROM fatelog_records WHERE topic = 'Header'").fetchone()[0]


def zero_page(path, number):
    with path.open("r+b") as file:
        file.seek(number * PAGE)
        file.write(bytes(PAGE))
