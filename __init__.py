"""fatelog: an event-sourced game-state engine for Fate-family tabletop games.

These names, and their attributes that have no leading underscore, are the public API. docs/python.md is its guide.
"""

from .domain.errors import (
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
from .engine.campaign import Campaign
from .engine.questions import Answer
from .engine.store import Store, open
from .engine.verify import verify_archive
from .projections.debts import Debt
from .projections.difference import Difference
from .projections.log import Entry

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
