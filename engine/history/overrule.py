"""A ruling: change the past, and replay what followed."""

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.decider import decide
from fatelog.domain.campaign.entry import Decision, StoredEntry, entry_of
from fatelog.domain.campaign.rewinds import with_disputes
from fatelog.domain.campaign.step import Step, evolve
from fatelog.domain.core import AnyGame, FatelogError, Malformed, Refused, Suggestion, limits, listing, plural
from fatelog.domain.core.dice import Unrolled, never_rolls
from fatelog.domain.core.seat import EVERYONE, GM, GM_ONLY
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.scope import Scope
from fatelog.domain.table.history import Amendment, Insert, Overruled, Ruling, StepDropped
from fatelog.domain.table.state import TableCommand
from fatelog.domain.table.talk import NoteTaken

from ..context import CommandContext
from .replay import rejudged, replayed
from .undo import beyond_reach


class _Place(Struct):
    """One place in the replayed run: a step as it was, a line to put there, or both."""

    number: str
    old: Step | None = None
    new: ParsedLine | None = None
    struck: bool = False

    @property
    def changed(self) -> bool:
        return self.struck or self.new is not None


def overrule(context: CommandContext, lines: list[ParsedLine]) -> Decision:
    """Carry out bound `overrule` and `insert after` commands as one ruling."""
    changes = [parsed.command for parsed in lines if isinstance(parsed.command, Ruling)]
    if changes[0].reason is None:
        raise Malformed("no_reason", "A ruling needs its reason.", 'Add `because "..."` before any `with`.')
    if any(change.entry == "1" and not isinstance(change, Insert) for change in changes):
        raise Refused(
            "first_entry",
            "The first entry cannot be overruled.",
            "{0} changes a setting.",
            Suggestion("House"),
        )
    if any(parsed.label for parsed in lines[1:]):
        raise Malformed(
            "bad_label", "Only a ruling's first change, or a line after `with`, can have a label."
        )
    ruling = _Ruling(context, changes, lines[0].label)
    ruling.replay()
    if context.roller is not never_rolls:
        ruling.require_consent()
    return ruling.decision(lines[0], changes[0].reason)


class _Ruling:
    def __init__(self, context: CommandContext, changes: list[Ruling], label: str | None) -> None:
        self.context = context
        self.log = context.log
        self.labels = [label]
        self.changes = changes
        self.rules = self.log.rules
        self.amendments: list[Amendment] = []
        self.taken_back: list[StoredEntry] = []
        self.steps: list[Step] = []
        self.dropped: list[tuple[Step, FatelogError]] = []
        self.unseen_from: str | None = None
        self.rejudged: tuple[str, ...] = ()
        self.secret = context.audience != EVERYONE

        window = self._window(min((change.entry for change in changes), key=entry_of))
        self.base = self.old_base = max(window[0].base, 1)
        if self._strikes_a_ruling(window[0]):
            self.taken_back = [window.pop(0)]
            self.old_base = self.taken_back[0].number
            self.base = self.log.position_before(self.old_base)
            self.amendments.append(Amendment("strike", changes[0].entry))
        self.places = [_Place(step.number, step) for entry in window for step in entry.game_steps]
        for change in () if self.taken_back else changes:
            self._insert(change) if isinstance(change, Insert) else self._strike(change)
        self.game: AnyGame = self.log.game(GM, self.base)

    def _window(self, ref: str) -> list[StoredEntry]:
        """The standing entries from the earliest that the ruling touches."""
        window: list[StoredEntry] = []
        reach = 0
        for entry in self.log.lineage(entry_of(ref)):
            window.append(entry)
            reach += len(entry.game_steps)
            if reach > limits.REACH:
                raise beyond_reach(ref)
        return window[::-1]

    def _strikes_a_ruling(self, entry: StoredEntry) -> bool:
        change = self.changes[0]
        alone = len(self.changes) == 1 and change.line is None
        return alone and change.entry == str(entry.number) and isinstance(entry.rewind, Overruled)

    def _find(self, ref: str) -> list[_Place]:
        """The step with this number, or all the steps of an import."""
        found = [p for p in self.places if p.old and (p.number == ref or p.number.startswith(f"{ref}."))]
        if found and found[0].number != ref and self.log.entry(entry_of(ref)).rewind:
            return []
        return found

    def _strike(self, change: Ruling) -> None:
        found = self._find(change.entry)
        if not found:
            raise self._not_there(change.entry)
        if any(place.changed for place in found):
            raise Malformed("twice", f"The ruling changes entry {change.entry} twice.")
        for place in found:
            place.struck = True
        found[0].new = self._parse(change.line) if change.line else None
        self.amendments.append(Amendment("replace" if change.line else "strike", change.entry))

    def _insert(self, change: Ruling) -> None:
        if found := self._find(change.entry):
            at = self.places.index(found[-1]) + 1
        elif "." in change.entry or self.log.struck_by(entry_of(change.entry)):
            raise self._not_there(change.entry)
        else:  # after talk, or after the first entry
            earlier = [
                i for i, p in enumerate(self.places) if p.old and entry_of(p.number) <= int(change.entry)
            ]
            at = earlier[-1] + 1 if earlier else 0
        while at < len(self.places) and self.places[at].old is None:
            at += 1
        number = f"{self.context.number}.{sum(place.old is None for place in self.places) + 1}"
        self.places.insert(at, _Place(number, new=self._parse(change.line or "")))
        self.amendments.append(Amendment("insert", number, change.entry))

    def _parse(self, line: str) -> ParsedLine:
        parsed = self.log.grammar.parse(line)
        if isinstance(parsed.command, TableCommand):
            raise Refused("not_a_move", f"`{line}` is no move in the game, so it has no place in its past.")
        if parsed.label and parsed.label in self.labels:
            raise Malformed("twice", f"The ruling gives the label @{parsed.label} twice.")
        self.labels.append(parsed.label)
        return parsed

    def _not_there(self, ref: str) -> Refused:
        number = entry_of(ref)
        if striker := self.log.struck_by(number):
            return Refused("struck", f"Entry {ref} was struck by entry {striker}.", "Name one that stands.")
        entry = self.log.entry(number)
        if "." in ref:
            return Refused("struck", f"No step {ref} stands.")
        if entry.moves:
            message = f"Entry {ref} is a ruling. One can only be struck, alone, until a later one replays it."
            return Refused("a_ruling", message, "Overrule the entries that it changed.")
        if entry.rewind:
            return Refused("not_a_move", f"Entry {ref} is an undo or a redo.", "Use `redo` or `undo`.")
        return Refused(
            "not_a_move", f"Entry {ref} did not change the game.", "Talk and notes stay as they are."
        )

    def replay(self) -> None:
        first = 0 if self.taken_back else next(i for i, place in enumerate(self.places) if place.changed)
        self.steps = [place.old for place in self.places[:first] if place.old]
        untouched = [each for step in self.steps for each in step.events]
        self.game = evolve(self.game, untouched, GM)
        was = self.log.game(GM, self.old_base) if self.taken_back else self.game
        self.rejudged = rejudged(self.rules, was, [p.old for p in self.places[first:] if p.old])
        for place in self.places[first:]:
            self.secret |= place.struck and place.old is not None and place.old.audience != EVERYONE
            try:
                self._play(place)
            except Unrolled:
                self.unseen_from = place.number
                return

    def _play(self, place: _Place) -> None:
        if place.new:
            step = self._decide(place, place.new)
            self.secret |= step.audience != EVERYONE
            self.steps.append(step)
        elif place.old and not place.struck:
            try:
                step, self.game = replayed(self.rules, self.game, place.old, self.context.roller)
                self.steps.append(step)
            except FatelogError as error:
                self.secret |= place.old.audience != EVERYONE
                self.dropped.append((place.old, error))

    def _decide(self, place: _Place, parsed: ParsedLine) -> Step:
        try:
            parsed, self.context = self.context.bind(parsed, self.game, Scope(self.rules, self.log.game(GM)))
            step, self.game = decide(
                self.rules,
                self.game,
                parsed,
                number=place.number,
                origin=self.context.number,
                by=self.context.by,
                roller=self.context.roller,
                kept=place.old.throws if place.old else (),
            )
        except FatelogError as error:
            error.message = f"At that point, `{parsed.line}` is refused: {error.message}"
            raise
        return step.restricted(self.context.audience)

    def require_consent(self) -> None:
        if self.rejudged and not any(change.rejudging for change in self.changes):
            raise Refused(
                "rules_changed",
                f"A rule has been corrected since {_some(self.rejudged)} played, so a replay changes more than this.",
                "See it with `preview`, and add `rejudging` to accept it.",
                *self._again(rejudging=True),
            )
        if self.dropped and not any(change.dropping for change in self.changes):
            causes = " ".join(
                f"{step.number} `{step.parsed.line}`: {e.message}" for step, e in self.dropped[:5]
            )
            raise Refused(
                "would_drop",
                f"This would drop {plural(len(self.dropped), 'later entry', 'later entries')}. {causes}",
                "Add `dropping` to accept that, or supply what is missing with `; insert after REF with LINE`.",
                *self._again(dropping=True),
            )

    def _again(self, **consent: bool) -> list[Ruling]:
        """The same ruling with the GM's consent. One of several changes is no single command."""
        return [replace(self.changes[0], **consent)] if len(self.changes) == 1 else []

    def decision(self, parsed: ParsedLine, reason: str) -> Decision:
        dropped = tuple(step.number for step, _ in self.dropped)
        struck, restored = self._struck_and_restored()
        amendments = tuple(self.amendments)
        event = Overruled(
            struck, restored, None if self.secret else reason, amendments, dropped, self.rejudged
        )
        events = with_disputes(
            event, self.log.table, self.taken_back, [*(each.step for each in amendments), *dropped]
        )
        events += [(NoteTaken(reason), GM_ONLY)] if self.secret else []
        events += [(StepDropped(step.number, error.message), GM_ONLY) for step, error in self.dropped]
        own = self.context.heading_step(parsed, events, self.secret)
        return Decision(self.base, True, (own, *self.steps), self.game, self.unseen_from)

    def _struck_and_restored(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """An entry counts as struck once all of its steps are struck or dropped. A ruling must be struck by name."""
        lost = {step.number for step, _ in self.dropped} | {p.number for p in self.places if p.struck}
        olds = [place.old for place in self.places if place.old]
        fallen = {step.origin for step in olds} - {step.origin for step in olds if step.number not in lost}
        struck = {number for number in fallen if (self.log.last_rewind(number) or (0,))[0] != number}
        restored: tuple[int, ...] = ()
        for entry in self.taken_back:
            assert entry.rewind
            struck |= {entry.number, *entry.rewind.restored}
            restored = entry.rewind.struck
        return tuple(sorted(struck)), restored


def _some(steps: tuple[str, ...]) -> str:
    if len(steps) == 1:
        return f"entry {steps[0]} was"
    return f"entries {listing([*steps[:5], *(['more'] if len(steps) > 5 else [])])} were"
