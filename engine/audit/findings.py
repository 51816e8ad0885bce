"""What an audit finds."""

from msgspec import Struct

from fatelog.projections.reports.discretion import Discretion

LISTED = 1_000
"""How many findings of each kind an audit lists. It counts the rest."""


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


class Fault(Exception):
    """An entry does not follow. The argument says how, in sentences."""
