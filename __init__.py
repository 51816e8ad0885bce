"""fatelog: an event-sourced game-state engine for Fate-family tabletop games.

These names, and their attributes that have no leading underscore, are the public API. docs/python.md is its guide.
"""

from .domain.core import (
    Ambiguous,
    CheckFailed,
    FatelogError,
    Malformed,
    NotAllowed,
    Refused,
    Stale,
    StorageError,
    TooLarge,
    Unknown,
)
from .engine.api.campaign import Campaign
from .engine.api.store import Store, open
from .engine.commands.questions import Answer
from .engine.transfer.verify import verify_archive
from .projections.core.debts import Debt
from .projections.log.difference import Difference
from .projections.log.entry import Entry

__all__ = [
    "Ambiguous",
    "Answer",
    "Campaign",
    "CheckFailed",
    "Debt",
    "Difference",
    "Entry",
    "FatelogError",
    "Malformed",
    "NotAllowed",
    "Refused",
    "Stale",
    "StorageError",
    "Store",
    "TooLarge",
    "Unknown",
    "open",
    "verify_archive",
]
