"""Noticing a roll that was undone and then made again."""

from collections import deque
from typing import NamedTuple

from fatelog.domain.core.dice import Throw, shown
from fatelog.domain.core.shown_dice import is_shown
from fatelog.domain.table.history import Overruled, Rewound

_REMEMBERED = 1_000
"""How many of the latest throws an undo can be matched with."""
SOON = 20
"""A throw counts as made again within this many entries of the undo, besides those that the undo struck."""


class _Undone(NamedTuple):
    entry: int
    throw: Throw
    by: int
    until: int


def _alike(one: Throw, other: Throw) -> bool:
    # Dice that are read from an event have only a rough purpose, which cannot be compared with a line's.
    rough = is_shown(one) != is_shown(other)
    return one.character == other.character and (rough or one.purpose == other.purpose)


class Rerolls:
    def __init__(self) -> None:
        self._thrown: deque[tuple[int, Throw]] = deque(maxlen=_REMEMBERED)
        self._undone: list[_Undone] = []

    def rewind(self, number: int, event: Rewound) -> None:
        # A step that a ruling replaces keeps its dice.
        amendments = event.amendments if isinstance(event, Overruled) else ()
        gone = set(map(str, event.struck)) - {each.step for each in amendments if each.action == "replace"}
        until = number + SOON + len(gone)
        self._undone = [
            each for each in self._undone if each.entry not in event.restored and each.until > number
        ]
        self._undone += (
            _Undone(entry, each, number, until) for entry, each in self._thrown if str(entry) in gone
        )

    def throw(self, number: int, throw: Throw) -> str | None:
        """A sentence, if it is the same character's throw for the same purpose as one that was lately undone."""
        self._thrown.append((number, throw))
        for each in self._undone:
            was = each.throw
            if number <= each.until and _alike(was, throw):
                self._undone.remove(each)
                faces = shown(was.faces, was.sides)
                return f"Entry {each.by} had taken back entry {each.entry}, where the dice were {faces}."
        return None
