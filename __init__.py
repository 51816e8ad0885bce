"""fatelog: an event-sourced game-state engine for Fate-family tabletop games.

These names, and their attributes that have no leading underscore, are the public API. docs/python.md is its guide.
"""

from .engine.api import (
    Ambiguous,
    Answer,
    Campaign,
    CheckFailed,
    Debt,
    Difference,
    Entry,
    FatelogError,
    Malformed,
    NotAllowed,
    Refused,
    Stale,
    StorageError,
    Store,
    TooLarge,
    Unknown,
    open,
    verify_archive,
)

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
