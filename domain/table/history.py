"""The verbs that move through history, and their record. The engine carries them out, since it holds the log."""

from typing import Literal

from msgspec import Struct

from ..language.arguments import Entry, Line, Name, Text
from .state import TableCommand, TableEvent

TOPIC = "History"


class Rewound(TableEvent, frozen=True):
    """An entry that builds on an earlier position. It lists the entries that it struck and restored."""

    abstract = True
    struck: tuple[int, ...]
    restored: tuple[int, ...]


class Undone(Rewound, frozen=True):
    """The game went back to an earlier position."""

    reason: str | None
    previous_undo: int | None
    """The undo that a redo would have taken back before this one."""


class Redone(Rewound, frozen=True):
    """An undo was taken back."""

    undo: int


class Amendment(Struct, frozen=True):
    action: Literal["strike", "replace", "insert"]
    step: str
    after: str | None = None


class Overruled(Rewound, frozen=True):
    """The GM changed the past, and what followed was decided again. A reason that concerns a secret is a hidden
    note instead."""

    version = 2  # An older release would pass over `keeps`, and so must refuse the event.
    reason: str | None
    amendments: tuple[Amendment, ...]
    dropped: tuple[str, ...]
    rejudged: tuple[str, ...]
    """Steps that this release decides otherwise than the one that played them."""
    keeps: int | None = None
    """How many steps of its base it builds on, if not all."""
    supplied: tuple[Amendment, ...] = ()
    """The steps that mending added, or exchanged for an answer that no longer fitted."""
    lapsed: tuple[str, ...] = ()
    """The steps that mending found with nothing left to answer."""
    waived: tuple[str, ...] = ()
    """The steps that mending let stand against a rule of procedure."""


class StepDropped(TableEvent, frozen=True):
    """Why a replayed step no longer stands. It is the GM's alone, since the cause may be a secret."""

    step: str
    reason: str


class CharactersImported(TableEvent, frozen=True):
    """The steps that follow brought characters in from a file."""

    source: str


class CampaignForked(TableEvent, frozen=True):
    """The entries before this one were copied from another campaign."""

    origin: str
    entry: int
    hash: str


class Undo(TableCommand, frozen=True):
    """Strike the latest entry that changed the game, or with `to`, all after an entry. Naming the latest entry
    makes sure that it still is. A player may undo their own, if it rolled no dice and revealed nothing."""

    syntax = "undo [{entry}] [to {to}] [because {reason}]"
    topic = TOPIC
    players = True
    entry: Entry | None = None
    to: Entry | None = None
    reason: Text | None = None


class Redo(TableCommand, frozen=True):
    """Take back the latest undo, unless the game has moved on."""

    syntax = "redo"
    topic = TOPIC
    players = True


class Ruling(TableCommand, frozen=True):
    entry: Entry
    reason: Text | None = None
    dropping: bool = False
    rejudging: bool = False
    line: Line | None = None
    mending: bool = False


class Overrule(Ruling, frozen=True):
    """Strike or replace an entry, and replay what followed with the same dice. `mending` accepts the plan that
    repairs later play, `dropping` that later entries fall instead, and `rejudging` that a rule has been corrected
    since. Striking an undo brings back what it struck. Join several changes with `;`."""

    syntax = "overrule {entry} [because {reason}] [mending] [dropping] [rejudging] [with {line}]"
    topic = TOPIC


class Insert(Ruling, frozen=True):
    """Add a forgotten action to the past, and replay what followed."""

    syntax = "insert after {entry} [because {reason}] [mending] [dropping] [rejudging] with {line}"
    topic = TOPIC


# These two head entries that no line makes, so they have no syntax.


class Import(TableCommand, frozen=True):
    source: Name


class Fork(TableCommand, frozen=True):
    origin: Name
