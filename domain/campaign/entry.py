"""An entry: all the steps that one accepted line made, secrets included."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ..core import AnyGame, Event
from ..table.history import Overruled, Rewound
from ..table.state import Table, TableCommand, TableEvent
from .step import Step


class EntryDraft(Struct, frozen=True):
    """An entry before it is written. Its game is that of `base`, plus its steps."""

    base: int
    moves: bool
    """Whether it changes the game, and so is a position that later entries can build on."""
    steps: tuple[Step, ...]
    """The first is its own line. A ruling or an import goes on with the game's steps."""

    @property
    def events(self) -> Iterator[tuple[Event[Any], str]]:
        return (each for step in self.steps for each in step.events)

    @property
    def game_steps(self) -> list[Step]:
        return [step for step in self.steps if not isinstance(step.parsed.command, TableCommand)]

    @property
    def rewind(self) -> Rewound | None:
        events = self.steps[0].events
        return events[0][0] if events and isinstance(events[0][0], Rewound) else None

    @property
    def keeps(self) -> int | None:
        """How many steps of its base it builds on, if not all. A ruling can begin inside an earlier one."""
        return rewind.keeps if isinstance(rewind := self.rewind, Overruled) else None

    def evolve_table(self, table: Table) -> Table:
        for event, _ in self.events:
            if isinstance(event, TableEvent):
                table = event.evolve_table(table)
        return table


class Decision(EntryDraft, frozen=True):
    """A draft, with the game after it."""

    game: AnyGame
    unseen_from: str | None = None
    """In a preview, the step whose dice are not yet rolled. The draft stops short of it."""
    mended: "Decision | None" = None
    """In the preview of a ruling that would drop later entries, the same ruling with `mending`."""


class StoredEntry(EntryDraft, frozen=True):
    """An entry as the log holds it."""

    number: int
    author: str
    time: str
    hash: str
    retracted_by: int | None = None
    """Set only in the blank copy that views are given of a retracted entry."""


def entry_of(step: str) -> int:
    """The entry that a step's number begins with."""
    return int(step.partition(".")[0])
