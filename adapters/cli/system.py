"""Where operating systems differ: arguments, the encodings of pipes, and signals."""

import codecs
import glob
import io
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from fatelog.engine.api.text import encoding_of

_LEGACY = "fatelog-windows-1252"
_OTHER_FATAL_SIGNALS = ("SIGUSR1", "SIGUSR2", "SIGVTALRM", "SIGPWR")


def on_windows() -> bool:
    return sys.platform == "win32"


def write_utf8() -> None:
    """Into a file or a pipe, where Windows would use its old code page. A terminal keeps its own encoding."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def read_as_saved() -> None:
    """Read piped lines as a file's are read: in UTF-8, UTF-16 or Windows-1252. It waits for the first."""
    stream = sys.stdin
    if (
        isinstance(stream, io.TextIOWrapper)
        and isinstance(stream.buffer, io.BufferedReader)
        and not stream.isatty()
    ):
        encoding = encoding_of(stream.buffer.peek(4)) or "utf-8"
        codecs.register_error(_LEGACY, _as_windows_1252)
        stream.reconfigure(encoding=encoding, errors=_LEGACY if "8" in encoding else "replace")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


def end_cleanly_on_any_signal() -> None:
    """The engine leaves these to its host, which here is fatelog. Each now means what SIGTERM does."""
    for name in _OTHER_FATAL_SIGNALS:
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, lambda *_: signal.raise_signal(signal.SIGTERM))


class FileName(click.Path):
    """A Windows shell leaves `~` to the program. It is expanded here alone, so that other arguments stay as typed."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if on_windows() and str(value).startswith(("~/", "~\\")):
            value = str(Path.home() / str(value)[2:])
        return super().convert(value, param, ctx)


def matching(names: Iterable[str]) -> list[str]:
    """Files' names, with the patterns that a Windows shell leaves to the program expanded."""
    if not on_windows():
        return list(names)
    return [each for name in names for each in sorted(glob.glob(name, recursive=True)) or [name]]  # noqa: PTH207
