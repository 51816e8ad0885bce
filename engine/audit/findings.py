"""What an audit finds."""

from collections.abc import Iterator, Sequence

from msgspec import MsgspecError, Struct

from fatelog.domain.campaign.step import Step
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
    withheld: tuple[Finding, ...]
    """The entries that a player's copy leaves unchecked, each with the cause."""
    kept_at: int | None
    """The entry that has the hash which was asked about."""
    discretion: Discretion | None
    """None if a fault keeps the log from being read."""
    summary: tuple[str, ...]
    """The counts, in sentences."""
    caveats: tuple[str, ...]
    """What this audit has not proved, and which check would help."""


def summary(entries: int, faulty: int, corrected: int, unchecked: int, partial: bool) -> Iterator[str]:
    if faulty:
        yield f"Entries that do not follow from their lines and dice: {faulty:,} of {entries:,}."
    elif unchecked:
        yield f"No fault was found, but only {entries - unchecked:,} of {entries:,} entries could be checked in full."
    elif corrected:
        yield f"Nothing is amiss in {plural(entries, 'entry', 'entries')}."
    else:
        yield f"Every entry follows from its line and its dice: {entries:,} in all."
    if corrected:
        yield f"Entries played under a rule that has been corrected since, which is no failure: {corrected:,}."
    if unchecked and partial:
        yield (
            "Entries that are withheld or rest on secrets, "
            f"and so could be checked only in part or not at all: {unchecked:,}."
        )
    elif unchecked:
        yield f"Entries that could not be checked: {unchecked:,}."


def caveats(entries: int, kept_at: int | None, partial: bool) -> Iterator[str]:
    if kept_at:
        yield f"The hash that was kept is entry {kept_at}'s, so nothing up to there has been rewritten."
    if kept_at != entries:
        where = f" after entry {kept_at}" if kept_at else ""
        yield (
            f"This does not prove that nothing{where} was rewritten: dice or lines that were changed along with "
            "their results would pass. Only a hash that you kept from the time shows that."
        )
    if partial:
        yield (
            "A public entry can be blanked out of a player's copy, and then looks like a secret: no hash changes, "
            "and its waivers and dice go unlisted. Compare the withheld entries with a copy that you saved "
            "earlier, or have the GM's whole archive audited against this copy's latest hash."
        )
    yield "No audit proves that the dice were fair: a host who changes the program can choose them."


class Fault(Exception):
    """An entry does not follow. `brief` says how, and `again` is what today's rules gave instead, if anything."""

    def __init__(self, brief: str, again: Sequence[Step] = (), detail: str = "") -> None:
        super().__init__(f"{brief} {detail}".rstrip())
        self.brief, self.again = brief, again
