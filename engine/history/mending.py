"""A replay that repairs the later play, from what is owed. It knows no rule set's verbs."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.decider import decide
from fatelog.domain.campaign.step import Step, evolve
from fatelog.domain.core import AnyGame, Command, FatelogError, Owed, limits
from fatelog.domain.core.dice import Roller, Unrolled, middle_face
from fatelog.domain.core.seat import GM
from fatelog.domain.language.binding import spell
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.kinds import EntryRef
from fatelog.domain.language.scope import Scope
from fatelog.domain.language.syntax import syntax_of
from fatelog.domain.shared.story import EndSession, StartSession
from fatelog.domain.table.history import Amendment

from ..context import CommandContext
from .narrowing import narrowed
from .replay import Replay, is_landmark, replayed
from .window import Slot

_LOOKAHEAD = 200
"""How many later steps are searched for the answer to a decision."""


class _Trial(Struct):
    """Steps that are supplied only if they turn out to help."""

    game: AnyGame
    steps: list[Step] = []
    unrolled: str | None = None
    """In a preview, the first of them that needs dice. It was tried with stand-ins."""


class MendingReplay(Replay):
    def __init__(self, context: CommandContext, game: AnyGame, old_game: AnyGame, before: str) -> None:
        """`old_game` is where the slots begin as things stand, and `before` the step that comes before them."""
        super().__init__(context, game)
        self.supplied: list[Amendment] = []
        self.lapsed: list[Step] = []
        self.waived: list[str] = []
        self._old_game = old_game
        """The game as it was played, kept level with the replay, to tell which decisions are new."""
        self._before = before
        self._slots: list[Slot] = []
        self._gone: set[str] = set()
        """The steps that no longer stand, and so take their answers with them."""
        self._at = 0
        self._numbered = 0

    def play(self, slots: list[Slot]) -> None:
        self._slots, self._numbered = slots, sum(slot.old is None for slot in slots)
        super().play(slots)
        if self.unseen_from is None:
            self._at = len(slots)
            with suppress(Unrolled):
                self._supply_new_decisions()

    def play_slot(self, index: int, slot: Slot) -> None:
        self._at = index
        if not (slot.new or slot.struck):  # The GM's own lines may be the answers.
            self._supply_new_decisions()
        elif not slot.new:
            self._gone.add(slot.number)
        super().play_slot(index, slot)
        if slot.old and not slot.restored:
            self._old_game = evolve(self._old_game, slot.old.events, GM)

    def _supply_new_decisions(self) -> None:
        """Answer what the ruling has made owed, where it arises. What was left open in play stays open."""
        trial = _Trial(self.game)

        def wanted(owed: Owed) -> bool:
            return (
                owed.blocking
                and self._is_new(owed)
                and not self._is_answered_later(owed, trial.game)
                and not self._is_still_in_play(owed, trial.game)
            )

        while self._supply(trial, wanted):
            pass
        self._accept(trial)

    def refused(self, old: Step, error: FatelogError) -> None:
        """Try the repairs, the smallest first."""
        if self._gone.intersection(_subjects(old.parsed.command).values()):
            self.lapsed.append(old)
        elif (
            self._exchange(old, error)
            or self._narrow(old)
            or self._settle_first(old)
            or self._waive(_Trial(self.game), old)
        ):
            return
        elif self._has_lapsed(old):
            self.lapsed.append(old)
        elif self._close_first(old):
            return
        else:
            self.dropped.append((old, error))
        self._gone.add(old.number)

    def _exchange(self, old: Step, error: FatelogError) -> bool:
        """An answer that no longer fits gives way to one that does. It keeps its number, and so its ids."""
        for owed in self.rules.owed(self.game):
            if not error.waivable and _answers(old.parsed.command, owed):
                command = self.rules.mending.answer(owed, old.parsed.command)
                if command and (decided := self._decide(self.game, command, old, self.context.roller)):
                    self.keep(*decided)
                    self.supplied.append(Amendment("replace", old.number))
                    return True
        return False

    def _narrow(self, old: Step) -> bool:
        """A step that names several, such as a fight's sides, goes on with those who are left."""
        command = narrowed(old.parsed.command, Scope(self.rules, self.game))
        if command is None:
            return False
        line = spell(command, Scope(self.rules, self.game))
        fewer = replace(old, parsed=replace(old.parsed, line=line, command=command))
        trial = _Trial(self.game)
        if not (
            self._stands(trial, fewer)
            or self._settle_first(fewer)
            or self._waive(trial, fewer)
            or self._close_first(fewer)
        ):
            return False
        self.supplied.append(Amendment("replace", old.number))
        return True

    def _has_lapsed(self, old: Step) -> bool:
        """Whether it answered a decision that is no longer owed, in its own way or in the plainest."""
        command = old.parsed.command
        plainest = [owed.commands[0] for owed in self.rules.owed(self._old_game) if _answers(command, owed)]
        return bool(plainest) and not any(
            _answers(way, owed) for owed in self.rules.owed(self.game) for way in (command, *plainest)
        )

    def _settle_first(self, old: Step) -> bool:
        """Supply the decisions that hold the step up, if they are what does."""
        trial = _Trial(self.game)

        def wanted(owed: Owed) -> bool:
            awaited = _names_a_roll(owed) and self._is_answered_later(owed, trial.game)
            return (owed.blocking or self._is_new(owed)) and not awaited

        while self._supply(trial, wanted):
            if self._stands(trial, old):
                return True
        return (
            bool(trial.steps) and not self._try(self.game, self._with_waiver(old)) and self._waive(trial, old)
        )

    def _close_first(self, old: Step) -> bool:
        """End what the ruling left running, such as a fight that the step knew to be over."""
        sessions = (EndSession(), StartSession()) if is_landmark(old) else ()
        for command in (*self.rules.mending.closing, *sessions):
            trial = _Trial(self.game)
            if self._add(trial, command) and (self._stands(trial, old) or self._waive(trial, old)):
                return True
        return False

    def _stands(self, trial: _Trial, old: Step) -> bool:
        if decided := self._try(trial.game, old):
            self._accept(trial)
            self.keep(*decided)
        return decided is not None

    def _waive(self, trial: _Trial, old: Step) -> bool:
        if waived := old.parsed.waiver is None and self._stands(trial, self._with_waiver(old)):
            self.waived.append(old.number)
        return waived

    def _with_waiver(self, old: Step) -> Step:
        return with_waiver(old, self.context.number)

    def _try(self, game: AnyGame, old: Step, roller: Roller | None = None) -> tuple[Step, AnyGame] | None:
        try:
            step, game = replayed(self.rules, game, old, roller or self.context.roller)
        except FatelogError:
            return None
        return None if (step.waived() - old.waived()) & self.rules.mending.substantial else (step, game)

    def _is_answered_later(self, owed: Owed, game: AnyGame) -> bool:
        """Whether a step of this scene answers it. If it names no roll, only the next that stands can mean it."""
        pinned = _names_a_roll(owed)
        for slot in self._slots[self._at : self._at + _LOOKAHEAD]:
            if slot.old and not slot.struck:
                if _answers(slot.old.parsed.command, owed):
                    return True
                if is_landmark(slot.old) or (not pinned and self._try(game, slot.old, middle_face)):
                    break
        return False

    def _is_still_in_play(self, owed: Owed, game: AnyGame) -> bool:
        """Whether a later step of this scene, such as an invoke, needs the decision's roll to stay open."""
        rolls = {id for way in owed.commands for id in _entries_named(way)}
        for slot in self._slots[self._at : self._at + _LOOKAHEAD] if rolls else ():
            if slot.old and not slot.struck:
                if is_landmark(slot.old):
                    break
                if rolls & _entries_named(slot.old.parsed.command) and self._try(game, slot.old, middle_face):
                    return True
        return False

    def _is_new(self, owed: Owed) -> bool:
        """Whether it was not owed at this point in play. Prompts overlap, so only their answers are compared."""
        ways = owed.commands if owed.blocking else filter(None, [self.rules.mending.answer(owed, None)])
        was_owed = list(self.rules.owed(self._old_game))
        return not any(_answers(way, old) for way in ways for old in was_owed)

    def _supply(self, trial: _Trial, wanted: Callable[[Owed], bool]) -> bool:
        """Add to the trial an answer to one of these decisions. A character's own comes before the GM's."""
        debts = sorted(
            filter(wanted, self.rules.owed(trial.game)), key=lambda o: (not o.blocking, not o.character)
        )
        for owed in debts if len(trial.steps) < limits.LIST else ():
            answer = self.rules.mending.answer(owed, None)
            if answer and self._add(trial, answer):
                return True
        return False

    def _add(self, trial: _Trial, command: Command[Any]) -> bool:
        number = f"{self.context.number}.{self._numbered + len(trial.steps) + 1}"
        blank = Step(number, self.context.number, self.context.by, ParsedLine("", command), "", (), ())
        try:
            decided = self._decide(trial.game, command, blank, self.context.roller)
        except Unrolled:
            if decided := self._decide(trial.game, command, blank, middle_face):
                trial.unrolled = trial.unrolled or number
        if decided:
            trial.steps.append(decided[0])
            trial.game = decided[1]
        return decided is not None

    def _decide(
        self, game: AnyGame, command: Command[Any], place: Step, roller: Roller
    ) -> tuple[Step, AnyGame] | None:
        """Decide a supplied command as the GM's, with the number, label and dice of the step whose place it takes."""
        parsed = ParsedLine(spell(command, Scope(self.rules, game)), command, label=place.parsed.label)
        by = self.context.by
        try:
            return decide(
                self.rules,
                game,
                parsed,
                number=place.number,
                origin=place.origin,
                by=by,
                roller=roller,
                kept=place.throws,
            )
        except FatelogError:
            return None

    def _accept(self, trial: _Trial) -> None:
        for step in trial.steps:
            if step.number == trial.unrolled:
                self.unseen_from = step.number
                raise Unrolled
            self.supplied.append(
                Amendment("insert", step.number, self.steps[-1].number if self.steps else self._before)
            )
            self.keep(step, trial.game)
        self._numbered += len(trial.steps)


def with_waiver(old: Step, ruling: int) -> Step:
    return replace(old, parsed=replace(old.parsed, waiver=f"it stands as played, by ruling {ruling}"))


def _subjects(command: Command[Any]) -> dict[str, str]:
    """Who gives this answer, and to which roll or offer, as far as the command says."""
    kinds = syntax_of(type(command)).kinds
    fields = (name for name, kind in kinds.items() if name == "actor" or isinstance(kind, EntryRef))
    return {name: value for name in fields if (value := getattr(command, name))}


def _entries_named(command: Command[Any]) -> set[str]:
    return {value for name, value in _subjects(command).items() if name != "actor"}


def _names_a_roll(owed: Owed) -> bool:
    return any(map(_entries_named, owed.commands))


def _answers(command: Command[Any], owed: Owed) -> bool:
    """Whether a command is one of the ways to settle a decision, whatever its other arguments."""
    given = _subjects(command)
    return any(
        type(way) is type(command)
        and all(given.get(name, value) == value for name, value in _subjects(way).items())
        for way in owed.commands
    )
