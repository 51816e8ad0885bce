"""The stretch of the story that a ruling replays, with the GM's changes marked in it."""

from msgspec import Struct

from fatelog.domain.campaign.entry import StoredEntry, entry_of
from fatelog.domain.campaign.step import Step
from fatelog.domain.core import Malformed, Refused, Suggestion, limits
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.table.history import Amendment, Insert, Overruled, Ruling, Undone
from fatelog.domain.table.shelf import Prepare
from fatelog.domain.table.state import TableCommand

from ..storage.log import CampaignLog, HeldStep
from .undo import beyond_reach

Point = tuple[int, int | None]
"""A place in the story: after an entry, or after only so many of its steps."""


class Slot(Struct):
    """One place in the replay: a step as it was, a line to put there, or both."""

    number: str
    old: Step | None = None
    new: ParsedLine | None = None
    struck: bool = False
    restored: bool = False
    """Whether `old` was undone, and so is no part of the story as it stands."""
    held: HeldStep | None = None

    @property
    def changed(self) -> bool:
        return self.struck or self.restored or self.new is not None


class Window:
    """`slots` are replayed on the game at `base`. As things stand, they follow the game at `old_base`."""

    def __init__(self, log: CampaignLog, changes: list[Ruling], label: str | None) -> None:
        self._log = log
        self._labels = [label]
        self.amendments: list[Amendment] = []
        self.taken_back: list[StoredEntry] = []
        """The undo or the ruling that this one strikes."""
        self.slots: list[Slot] = []
        self.before: Step | None = None
        """The standing step that comes before the slots."""
        first = changes[0]
        alone = len(changes) == 1 and first.line is None and "." not in first.entry
        if alone and isinstance(log.heading(int(first.entry)).rewind, Overruled | Undone):
            self._take_back(log.entry(int(first.entry)))
            return
        self._read_back([change.entry for change in changes])
        for change in changes:
            self._insert(change) if isinstance(change, Insert) else self._strike(change)
        self._begin_at_first_change()

    def _read_back(self, refs: list[str]) -> None:
        """Read the standing steps, from one before the earliest that is named."""
        wanted = set(refs)
        for held in self._log.steps_backwards():
            self.slots.append(Slot(held.step.number, held.step, held=held))
            # A step with a dot may have been inserted anywhere before its own entry.
            place = {True: held.entry, False: entry_of(held.step.number)}
            if not (wanted := {ref for ref in wanted if place["." in ref] >= entry_of(ref)}):
                break
            if len(self.slots) > limits.REACH:
                raise beyond_reach(min(wanted, key=entry_of))
            wanted -= {held.step.number} if "." in held.step.number else set()
        self.slots.reverse()

    def _begin_at_first_change(self) -> None:
        at = next(index for index, slot in enumerate(self.slots) if slot.changed)
        before = self.slots[at - 1].held if at else None
        self.slots, self.before = self.slots[at:], before.step if before else None
        self.base: Point = (self._log.position, None)
        if held := next((slot.held for slot in self.slots if slot.held), None):
            if before and before.entry == held.entry:
                self.base = (held.entry, held.index)
            else:
                heading = self._log.heading(held.entry)
                self.base = (heading.base, heading.keeps)
        self.old_base = self.base

    def _take_back(self, entry: StoredEntry) -> None:
        log, number, rewind = self._log, entry.number, entry.rewind
        assert rewind
        if log.struck_by(number):
            raise self._not_there(str(number))
        self.taken_back = [entry]
        self.amendments.append(Amendment("strike", str(number)))
        if isinstance(rewind, Undone):
            if len(log.struck(rewind.struck[0], rewind.struck[-1]).keys() & rewind.struck) < len(
                rewind.struck
            ):
                raise Refused("redone", f"What entry {number} undid has been brought back already.")
            if not any(each in rewind.struck for each in log.rewinds(rewind.struck[0])):
                return self._restore(rewind.struck)
        if not any(run.first == number and (run.last > number or run.keeps is None) for run in log.runs()):
            raise _replayed_since(number)
        self._read_back([str(number + 1)])
        self.slots = [slot for slot in self.slots if slot.held and slot.held.entry > number]
        self.before = next((held.step for held in log.at(number - 1).steps_backwards()), None)
        self.base = (log.position_before(number), None)
        self.old_base = (number if entry.moves else entry.base, None)
        return None

    def _restore(self, undone: tuple[int, ...]) -> None:
        """Put moves back where they were played, whatever rulings have been made since."""
        self._read_back([str(undone[0])])
        for number in undone:
            at = self._place_after(number)
            steps = self._log.entry(number).game_steps
            self.slots[at:at] = [Slot(step.number, step, restored=True) for step in steps]
        self._begin_at_first_change()

    def _place_after(self, number: int) -> int:
        """Where a step goes that follows an entry which is not among the slots."""
        earlier = (i for i, slot in reversed(list(enumerate(self.slots))) if entry_of(slot.number) <= number)
        return next(earlier, -1) + 1

    def _find(self, ref: str) -> list[Slot]:
        """The step with this number, or all the steps of an import."""
        found = [s for s in self.slots if s.old and (s.number == ref or s.number.startswith(f"{ref}."))]
        if found and found[0].number != ref and self._log.heading(entry_of(ref)).rewind:
            return []
        return found

    def _strike(self, change: Ruling) -> None:
        found = self._find(change.entry)
        if not found:
            raise self._not_there(change.entry)
        if any(slot.changed for slot in found):
            raise Malformed("twice", f"The ruling changes entry {change.entry} twice.")
        for slot in found:
            slot.struck = True
        found[0].new = self._parse(change.line) if change.line else None
        self.amendments.append(Amendment("replace" if change.line else "strike", change.entry))

    def _insert(self, change: Ruling) -> None:
        if found := self._find(change.entry):
            at = self.slots.index(found[-1]) + 1
        elif "." in change.entry or self._log.struck_by(entry_of(change.entry)):
            raise self._not_there(change.entry)
        else:  # after talk, or after the first entry
            at = self._place_after(int(change.entry))
        while at < len(self.slots) and self.slots[at].old is None:
            at += 1
        number = f"{self._log.head + 1}.{sum(slot.old is None for slot in self.slots) + 1}"
        self.slots.insert(at, Slot(number, new=self._parse(change.line or "")))
        self.amendments.append(Amendment("insert", number, change.entry))

    def _parse(self, line: str) -> ParsedLine:
        parsed = self._log.grammar.parse(line)
        if isinstance(parsed.command, TableCommand):
            raise Refused("not_a_move", f"`{line}` is no move in the game, so it has no place in its past.")
        if parsed.label and parsed.label in self._labels:
            raise Malformed("twice", f"The ruling gives the label @{parsed.label} twice.")
        self._labels.append(parsed.label)
        return parsed

    def _not_there(self, ref: str) -> Refused:
        number = entry_of(ref)
        if striker := self._log.struck_by(number):
            return Refused("struck", f"Entry {ref} was struck by entry {striker}.", "Name one that stands.")
        entry = self._log.heading(number)
        if "." in ref:
            return Refused("struck", f"No step {ref} stands.")
        if entry.moves:
            return _replayed_since(number)
        if entry.rewind:
            hint = "An undo can be struck by a ruling that changes nothing else. Otherwise use {0} or {1}."
            message = f"Entry {ref} is an undo or a redo."
            return Refused("not_a_move", message, hint, Suggestion("Redo"), Suggestion("Undo"))
        hint = "Talk, notes and seats stay as they are."
        if isinstance(self._log.entry(number).steps[0].parsed.command, Prepare):
            hint = (
                "Each line that `bring` plays is a step of its own. "
                "If that was entry 15, overrule 15.2 to change its second."
            )
        return Refused("not_a_move", f"Entry {ref} did not change the game.", hint)


def _replayed_since(number: int) -> Refused:
    message = f"Entry {number} makes or undoes a ruling. It can only be struck, alone, until a later one replays it."
    return Refused("a_ruling", message, "Overrule the entries that it changed.")
