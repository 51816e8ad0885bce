"""No file is overwritten by surprise.

A store never is. What the same command wrote earlier is replaced, if nobody has changed it since. For any other file
a terminal is asked, and a script, which cannot be, goes ahead and keeps the old file under another name.
"""

import hashlib
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import click

from fatelog.engine.api import Refused, StorageError
from fatelog.engine.api.stores import hashed_key

from ..terminal.text import safe, say
from .session import Session, state_folder

_SQLITE = b"SQLite format 3\0"
_COMPANIONS = ("", "-wal", "-shm", "-journal")

force_option = click.option(
    "--force", is_flag=True, help="Replace FILE without asking, unless it is a store."
)


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def refuse_the_store(session: Session, file: Path, message: str) -> None:
    """By any of its names. It is not read to find out, since closing it would drop this process's locks on it."""
    if "://" in session.location:
        return
    store = os.path.realpath(Path(session.location).expanduser())
    for own in (f"{store}{suffix}" for suffix in _COMPANIONS):
        if os.path.realpath(file) == own or (file.exists() and Path(own).exists() and file.samefile(own)):
            raise Refused("is_a_store", message, "Name another file.").at(str(file))


@contextmanager
def replacing(
    session: Session, file: Path, request: object, force: bool, *, a_backup: bool = False
) -> Iterator[Path]:
    """Gives the path to write `file` at. `request` is whatever decides its contents, but for the passing of time."""
    refuse_the_store(session, file, "This is the store itself, which is never overwritten.")
    real = Path(os.path.realpath(file))
    note = state_folder() / f"written-{hashed_key(str(real))}"
    in_the_way = real.is_file() and real.stat().st_size > 0
    if in_the_way and _is_database(real, but_a_backup=a_backup):
        message = "This is a store or some other database, which is never overwritten."
        raise Refused("is_a_store", message, "Name another file.").at(str(file))
    if not in_the_way or force or _read(note) == _fingerprint(real, request):
        yield file
    elif at_a_terminal():
        click.confirm(f"{safe(str(file))} exists. Replace it?", abort=True)
        yield file
    else:
        with _keeping_the_old(real) as draft:
            yield draft
    with suppress(OSError):
        if real.is_file():
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(_fingerprint(real, request), "ascii")


@contextmanager
def _keeping_the_old(file: Path) -> Iterator[Path]:
    draft = file.with_name(f".fatelog-{secrets.token_hex(8)}.new")
    try:
        yield draft
        if _digest(draft) != _digest(file):
            names = (file.with_stem(f"{file.stem}.old{n if n > 1 else ''}") for n in count(1))
            old = next(name for name in names if not os.path.lexists(name))
            draft.chmod(file.stat().st_mode)
            file.rename(old)
            draft.rename(file)
            say(f"The file that was there is kept as {old}", err=True, fg="yellow")
    except StorageError as error:
        raise error.at(str(file)) if error.place else error from None
    finally:
        draft.unlink(missing_ok=True)


def _is_database(file: Path, but_a_backup: bool) -> bool:
    """A backup that has been played on is a store: the first write marks its header as having a write-ahead log."""
    with file.open("rb") as opened:
        first_page = opened.read(4_096)
    is_backup = first_page[18:19] == b"\1" and b"fatelog_records" in first_page
    return first_page.startswith(_SQLITE) and not (but_a_backup and is_backup)


def _fingerprint(file: Path, request: object) -> str:
    return f"{hashed_key(repr(request))} {_digest(file)}"


def _digest(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()


def _read(note: Path) -> str | None:
    with suppress(OSError, ValueError):
        return note.read_text("ascii")
    return None
