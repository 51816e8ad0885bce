"""A replay that repairs the later play, from what is owed. It knows no rule set's verbs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.decider import decide
from fatelog.domain.campaign.step import Step, evolve
from fatelog.domain.core import AnyGame, Command, FatelogError, Owed, limits
from fatelog.domain.core.dice import Unrolled
from fatelog.domain.core.seat import GM
from fatelog.domain.language.binding import spell
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.kinds import EntryRef
from fatelog.domain.language.scope import Scope
from fatelog.domain.language.syntax import syntax_of
from fatelog.domain.shared.story import EndSession, StartSession
from fatelog.domain.table.history import Amendment

from ..context import CommandContext
from .replay import Replay, is_landmark, replayed
from .window import Slot

_LOOKAHEAD = 200
"""How many later steps are searched for the answer to a decision."""


class _Trial(Struct):
    """Steps that are supplied only if they turn out to help."""

    game: AnyGame
    steps: list[Step] = []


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
        super().play_slot(index, slot)
        if slot.old and not slot.restored:
            self._old_game = evolve(self._old_game, slot.old.events, GM)

    def _supply_new_decisions(self) -> None:
        """Answer what the ruling has made owed, where it arises. What was left open in play stays open."""
        trial = _Trial(self.game)
        while self._supply(trial, (owed for owed in self._unanswered(trial.game) if self._is_new(owed))):
            pass
        self._accept(trial)

    def refused(self, old: Step, error: FatelogError) -> None:
        """Try the repairs, the smallest first."""
        if self._exchange(old, error):
            return
        if self._has_lapsed(old):
            self.lapsed.append(old)
        elif not (self._settle_first(old) or self._waive(_Trial(self.game), old) or self._close_first(old)):
            self.dropped.append((old, error))

    def _exchange(self, old: Step, error: FatelogError) -> bool:
        """An answer that no longer fits gives way to one that does. It keeps its number, and so its ids."""
        for owed in self.rules.owed(self.game):
            if not error.waivable and _answers(old.parsed.command, owed):
                command = self.rules.mending.answer(owed, old.parsed.command)
                if command and (decided := self._decide(self.game, command, old)):
                    self.keep(*decided)
                    self.supplied.append(Amendment("replace", old.number))
                    return True
        return False

    def _has_lapsed(self, old: Step) -> bool:
        """Whether it answered a decision or a roll that is no longer there."""
        command = old.parsed.command
        gone = {step.number for step in self.lapsed} | {step.number for step, _ in self.dropped}
        if gone.intersection(_subjects(command).values()):
            return True
        was_owed = any(_answers(command, owed) for owed in self.rules.owed(self._old_game))
        waivable = not _subjects(command).keys() - {"actor"} and self._try(self.game, self._with_waiver(old))
        return was_owed and not waivable and not any(_answers(command, o) for o in self.rules.owed(self.game))

    def _settle_first(self, old: Step) -> bool:
        """Supply the decisions that hold the step up, if that is all that does."""
        trial = _Trial(self.game)
        while self._supply(trial, self._unanswered(trial.game, prompts=True)):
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
        return replace(
            old, parsed=replace(old.parsed, waiver=f"it stands as played, by ruling {self.context.number}")
        )

    def _try(self, game: AnyGame, old: Step) -> tuple[Step, AnyGame] | None:
        try:
            step, game = replayed(self.rules, game, old, self.context.roller)
        except FatelogError:
            return None
        return None if (step.waived() - old.waived()) & self.rules.mending.substantial else (step, game)

    def _unanswered(self, game: AnyGame, prompts: bool = False) -> Iterator[Owed]:
        """What is owed that no later step of this scene answers. A character's own comes before the GM's."""
        debts = [owed for owed in self.rules.owed(game) if owed.blocking or prompts]
        for owed in sorted(debts, key=lambda each: (not each.blocking, each.character is None)):
            if not any(_answers(command, owed) for command in self._upcoming(owed)):
                yield owed

    def _upcoming(self, owed: Owed) -> Iterator[Command[Any]]:
        # An answer that names no roll could belong to any later round, so only the very next step counts.
        pinned = any(_subjects(each).keys() - {"actor"} for each in owed.commands)
        for slot in islice(self._slots, self._at, self._at + (_LOOKAHEAD if pinned else 1)):
            if slot.old and not slot.struck:
                yield slot.old.parsed.command
                if is_landmark(slot.old):
                    return

    def _is_new(self, owed: Owed) -> bool:
        return not any(
            _answers(each, old) for old in self.rules.owed(self._old_game) for each in owed.commands
        )

    def _supply(self, trial: _Trial, debts: Iterable[Owed]) -> bool:
        """Add to the trial an answer to the first of these decisions that has one."""
        answers = (self.rules.mending.answer(owed, None) for owed in debts)
        return len(trial.steps) < limits.LIST and any(self._add(trial, each) for each in answers if each)

    def _add(self, trial: _Trial, command: Command[Any]) -> bool:
        number = f"{self.context.number}.{self._numbered + len(trial.steps) + 1}"
        blank = Step(number, self.context.number, self.context.by, ParsedLine("", command), "", (), ())
        try:
            decided = self._decide(trial.game, command, blank)
        except Unrolled:
            self.unseen_from = number
            raise
        if decided:
            trial.steps.append(decided[0])
            trial.game = decided[1]
        return decided is not None

    def _decide(self, game: AnyGame, command: Command[Any], place: Step) -> tuple[Step, AnyGame] | None:
        """Decide a supplied command as the GM's, with the number, label and dice of the step whose place it takes."""
        parsed = ParsedLine(spell(command, Scope(self.rules, game)), command, label=place.parsed.label)
        by, roller = self.context.by, self.context.roller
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
            self.supplied.append(
                Amendment("insert", step.number, self.steps[-1].number if self.steps else self._before)
            )
            self.keep(step, trial.game)
        self._numbered += len(trial.steps)


def _subjects(command: Command[Any]) -> dict[str, str]:
    """Who gives this answer, and to which roll or offer, as far as the command says."""
    kinds = syntax_of(type(command)).kinds
    fields = (name for name, kind in kinds.items() if name == "actor" or isinstance(kind, EntryRef))
    return {name: value for name in fields if (value := getattr(command, name))}


def _answers(command: Command[Any], owed: Owed) -> bool:
    """Whether a command is one of the ways to settle a decision, whatever its other arguments."""
    given = _subjects(command)
    return any(
        type(way) is type(command)
        and all(given.get(name, value) == value for name, value in _subjects(way).items())
        for way in owed.commands
    )
