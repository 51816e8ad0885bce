"""What every rule is built from. The names that most rules need can be imported from here."""

from .command import Command
from .errors import (
    Ambiguous,
    CheckFailed,
    FatelogError,
    Malformed,
    NotAllowed,
    Refused,
    Stale,
    StorageError,
    Suggestion,
    TooLarge,
    Unknown,
)
from .event import Event
from .game import AnyGame
from .play import Play
from .ruleset import Owed, RuleSet, Thing
from .seat import Seat
from .text import did_you_mean, folded, listing, nearest, plural
