"""Comparing the events that a step holds with those that today's rules give, allowing for errata."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from fatelog.domain.core import Event
from fatelog.domain.core.errata import Erratum
from fatelog.domain.core.event import NoticeGiven, RuleWaived

Events = Sequence[tuple[Event[Any], str]]
_MESSAGES = ("RuleWaived.rule", "StepDropped.reason")
"""The fields that quote a refusal."""


class Allowance:
    """All the differences that some errata excuse. `reworded` also excuses the engine's own wording."""

    def __init__(self, errata: Collection[Erratum], reworded: bool) -> None:
        self._reworded = reworded
        self._adds = _names(each.adds for each in errata)
        self._drops = _names(each.drops for each in errata)
        self._reorders = _names(each.reorders for each in errata)
        self._changes = _names(each.changes for each in errata)
        self._refuses = _names(each.refuses for each in errata)
        self._lifts = _names(each.lifts for each in errata)

    def matches(self, stored: Events, again: Events) -> bool:
        """Whether the two are the same, in order, once what is excused is passed over."""
        old, new = self._counted(stored), self._counted(again)
        # Which of the later events are the extra ones is not known in advance, so all pairings stay open.
        reached = {(0, 0)}
        waiting = [(0, 0)]
        while waiting:
            i, j = waiting.pop()
            moves = [(i + 1, j)] if i < len(old) and _is_among(old[i][0], self._drops, self._lifts) else []
            moves += [(i, j + 1)] if j < len(new) and _is_among(new[j][0], self._adds, self._refuses) else []
            if i < len(old) and j < len(new) and self.same(old[i], new[j]):
                moves.append((i + 1, j + 1))
            waiting += (each for each in moves if each not in reached)
            reached.update(moves)
        return (len(old), len(new)) in reached

    def _counted(self, events: Events) -> Events:
        return [each for each in events if not (self._reworded and isinstance(each[0], NoticeGiven))]

    def same(self, old: Any, new: Any) -> bool:
        if old == new:
            return True
        if isinstance(old, Struct) and type(old) is type(new):
            return all(self._same_field(old, new, each) for each in fields(old))
        if isinstance(old, tuple | list) and isinstance(new, tuple | list):
            return len(old) == len(new) and all(map(self.same, old, new))
        if isinstance(old, dict) and isinstance(new, dict):
            return old.keys() == new.keys() and all(self.same(old[key], new[key]) for key in old)
        # A field of any type comes back from storage as plain data.
        return isinstance(old, dict) and isinstance(new, Struct) and self.same(old, msgspec.to_builtins(new))

    def _same_field(self, old: Struct, new: Struct, field: msgspec.structs.FieldInfo) -> bool:
        name, value = f"{type(old).__name__}.{field.name}", getattr(old, field.name)
        prose = field.name in getattr(old, "prose", ()) or name in _MESSAGES
        default = field.default_factory() if callable(field.default_factory) else field.default
        today = getattr(new, field.name)
        if name in self._adds and isinstance(value, dict):
            today = {key: today[key] for key in value if key in today}
        if name in self._reorders:
            value, today = sorted(value, key=repr), sorted(today, key=repr)
        excused = name in self._changes or (name in self._adds and value == default)
        return excused or (prose and self._reworded) or self.same(value, today)


def needed(errata: Sequence[Erratum], reworded: bool, stored: Events, again: Events) -> list[Erratum] | None:
    """Those of the errata without which the events would differ. None if they differ even with all."""
    kept = list(errata)
    if not Allowance(kept, reworded).matches(stored, again):
        return None
    for erratum in errata:
        if Allowance(fewer := [each for each in kept if each is not erratum], reworded).matches(
            stored, again
        ):
            kept = fewer
    return kept


def _is_among(event: Event[Any], types: set[str], codes: set[str]) -> bool:
    return event.code in codes if isinstance(event, RuleWaived) else type(event).__name__ in types


def _names(lists: Iterable[str]) -> set[str]:
    return {name for each in lists for name in each.split()}
