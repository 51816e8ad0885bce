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

    reason: str | None
    amendments: tuple[Amendment, ...]
    dropped: tuple[str, ...]
    rejudged: tuple[str, ...]
    """Steps that this release decides otherwise than the one that played them."""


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


class Overrule(Ruling, frozen=True):
    """Strike or replace an entry, and replay what followed with the same dice. `dropping` accepts that later
    entries fall, and `rejudging` that a rule has been corrected since. Join several changes with `;`."""

    syntax = "overrule {entry} [because {reason}] [dropping] [rejudging] [with {line}]"
    topic = TOPIC


class Insert(Ruling, frozen=True):
    """Add a forgotten action to the past, and replay what followed."""

    syntax = "insert after {entry} [because {reason}] [dropping] [rejudging] with {line}"
    topic = TOPIC


# These two head entries that no line makes, so they have no syntax.


class Import(TableCommand, frozen=True):
    source: Name


class Fork(TableCommand, frozen=True):
    origin: Name
