"""What an audit finds."""

from collections.abc import Iterator

from msgspec import MsgspecError, Struct

from fatelog.domain.core import Malformed, Refused, plural
from fatelog.projections.reports.discretion import Discretion

from ..storage.states import MISFITS

LISTED = 1_000
"""How many findings of each kind an audit lists. It counts the rest."""
UNFIT = (*MISFITS, ArithmeticError, RuntimeError, MsgspecError, Refused, Malformed)
"""What the rules may raise when they are given forged values, which they were never meant to meet."""


class Finding(Struct, frozen=True):
    entry: int
    text: str


class Audit(Struct, frozen=True, kw_only=True):
    """Each entry is counted once: it `follows`, is `corrected`, is `unchecked` or is `faulty`."""

    ok: bool
    """Whether no entry is faulty."""
    campaign: str
    entries: int
    head: str
    follows: int
    corrected: int
    """Entries that were played under a rule which has been corrected since. They are no failure."""
    unchecked: int
    """Entries that rest, at least in part, on what a player's copy withholds, or that follow an unreadable one."""
    faulty: int
    faults: tuple[Finding, ...]
    corrections: tuple[Finding, ...]
    discretion: Discretion | None
    """None if a fault keeps the log from being read."""
    summary: tuple[str, ...]
    """The counts, in sentences."""


def summary(entries: int, faulty: int, corrected: int, unchecked: int, partial: bool) -> Iterator[str]:
    if faulty:
        yield f"Entries that do not follow from their lines and dice: {faulty:,} of {entries:,}."
    elif corrected or unchecked:
        yield f"Nothing is amiss in {plural(entries, 'entry', 'entries')}."
    else:
        yield f"Every entry follows from its line and its dice: {entries:,} in all."
    if corrected:
        yield f"Entries played under a rule that has been corrected since, which is no failure: {corrected:,}."
    if unchecked and partial:
        yield f"Entries that rest on secrets, and so could be checked only in part or not at all: {unchecked:,}."
    elif unchecked:
        yield f"Entries that could not be checked: {unchecked:,}."


class Fault(Exception):
    """An entry does not follow. The argument says how, in sentences."""
