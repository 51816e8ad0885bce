"""Progress on standard error, once a job has proved to be a long one."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from fatelog.engine.api.transfer import Progress

PATIENCE_SECONDS = 1.0


@contextmanager
def showing(doing: str) -> Iterator[Progress]:
    """A terminal gets one line that is redrawn and then cleared. A log gets a line now and then."""
    live = sys.stderr.isatty()
    due, drawn = time.monotonic() + PATIENCE_SECONDS, ""

    def show(done: int, total: int) -> None:
        nonlocal due, drawn
        if time.monotonic() >= due:
            due, drawn = time.monotonic() + (0.1 if live else 5), f"{doing}: {100 * done // max(total, 1):3}%"
            click.echo(f"\r{drawn}" if live else drawn, err=True, nl=not live)

    try:
        yield show
    finally:
        if live and drawn:
            click.echo(f"\r{' ' * len(drawn)}\r", err=True, nl=False)
