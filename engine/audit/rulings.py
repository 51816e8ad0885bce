"""Checking a ruling: that it changes what its line says, and replays all else with the same lines and dice.

It cannot simply be made again, since mending throws dice in trials that it does not keep.
"""

from collections import deque
from collections.abc import Sequence

from msgspec.structs import replace

from fatelog.domain.campaign.decider import decide
from fatelog.domain.campaign.entry import StoredEntry
from fatelog.domain.campaign.step import Step, evolve
from fatelog.domain.core import AnyGame, FatelogError, Refused, StorageError
from fatelog.domain.core.dice import Unrolled, never_rolls
from fatelog.domain.core.seat import EVERYONE, GM
from fatelog.domain.language.binding import bind
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.scope import Scope
from fatelog.domain.table.asks import AskAllowed
from fatelog.domain.table.history import Amendment, Overruled, Ruling, StepDropped
from fatelog.domain.table.state import TableCommand

from ..commands.handler import bind_all, parse
from ..context import CommandContext
from ..history.mending import MendingReplay, with_waiver
from ..history.overrule import ruling_decision
from ..history.replay import Replay, replayed
from ..history.window import Slot, Window
from .findings import Fault
from .rebuilding import Recorded
from .secrets import WithheldMove
from .steps import Outcome, Playing, StepCheck, waived


def check_ruling(check: StepCheck, entry: StoredEntry) -> AnyGame:
    heading, event = entry.steps[0], entry.rewind
    if not (isinstance(event, Overruled) and entry.moves):
        raise Fault("Its line is a ruling, but it records none.")
    try:
        lines = parse(check.log.grammar, heading.parsed.line)
        lines[0], answer = _as_allowed(check, heading, lines[0])
        lines, context = bind_all(CommandContext(check.log, heading.by, never_rolls), lines)
        changes = [each.command for each in lines if isinstance(each.command, Ruling)]
        if not changes or changes[0].reason is None:
            raise Fault(f"`{heading.parsed.line}` is no ruling with a reason.")
        window = Window(check.log, changes, lines[0].label)
    except StorageError:
        raise
    except FatelogError as error:
        raise Fault(f"`{heading.parsed.line}` is refused: {error.message}") from None
    _require_consent(event, changes, window)
    replay = _RecordedReplay(check, context, entry, window)
    replay.follow(window.slots)
    if list(event.supplied) != replay.supplied or list(event.waived) != replay.waived:
        raise Fault("Its list of mended steps is not what it holds.")
    window.base = (entry.base, entry.keeps)  # That they come to the same game has been checked.
    due = ruling_decision(replay, window, lines[0], event.rejudged).steps[0]
    due = replace(due, events=(*due.events, *answer))
    check.stored(heading, replay.game, lambda *_: ((due,), replay.game))
    return replay.game


def _as_allowed(
    check: StepCheck, heading: Step, line: ParsedLine
) -> tuple[ParsedLine, list[tuple[AskAllowed, str]]]:
    """A ruling that a player asked for ends with the GM's answer, and has that answer's label and waiver."""
    answer, table = heading.events[-1][0], check.log.table
    if not isinstance(answer, AskAllowed):
        return line, []
    ask = next((each for each in table.asks if (each.number, each.line) == (answer.ask, line.line)), None)
    if ask is None:
        raise Fault("It allows a ruling that nobody was asking for.")
    line = replace(line, label=heading.parsed.label, waiver=heading.parsed.waiver)
    return line, [(replace(answer, by=table.asker(ask).player), EVERYONE)]


def _require_consent(event: Overruled, changes: Sequence[Ruling], window: Window) -> None:
    mending, dropping, rejudging = (
        any(getattr(change, flag) for change in changes) for flag in ("mending", "dropping", "rejudging")
    )
    replayed = {slot.number for slot in window.slots}
    if (
        ((event.supplied or event.lapsed or event.waived) and not mending)
        or (event.dropped and not (mending or dropping))
        or (event.rejudged and not (rejudging and replayed.issuperset(event.rejudged)))
    ):
        raise Fault("It does more to later play than its line accepts.")


class _RecordedReplay(MendingReplay):
    """Walks a ruling's stored steps beside the slots that its line calls for."""

    def __init__(self, check: StepCheck, context: CommandContext, entry: StoredEntry, window: Window) -> None:
        game = check.log.game(GM, *window.base)
        super().__init__(context, game, game, before := window.before.number if window.before else "1")
        assert isinstance(entry.rewind, Overruled)
        self._check, self._event, self._last = check, entry.rewind, before
        self._left = deque(entry.steps[1:])
        self._reasons = {each.step: each.reason for each, _ in entry.events if isinstance(each, StepDropped)}
        self._added = sum(slot.old is None for slot in window.slots)
        self._gap = [game]
        """The games since the last step that had a slot. Steps are supplied at unrecorded places among those lost."""
        if (entry.base, entry.keeps) != window.base:
            self._pass_copies(entry, window)

    def _pass_copies(self, entry: StoredEntry, window: Window) -> None:
        """Release 0.1.0 built on an earlier entry than it needed to, and copied the steps in between."""
        log = self._check.log
        standing = [held.step for held in log.steps_since(entry)]
        copies = standing[: len(standing) - sum(slot.old is not None for slot in window.slots)]
        events = (each for step in copies for each in step.events)
        same_game = evolve(log.base_game(GM, entry), events, GM) == self.game
        if not (self._check.errata and same_game and list(self._left)[: len(copies)] == copies):
            raise Fault("It does not build on the entry that it should.")
        for _ in copies:
            self._left.popleft()

    def follow(self, slots: list[Slot]) -> None:
        for slot in slots:
            if slot.new or not slot.struck:
                self._follow_supplied()
                self._follow_slot(slot)
        self._follow_supplied()
        if self._left:
            raise Fault(f"Its step {self._left[0].number} is none that its line calls for.")

    def _follow_supplied(self) -> None:
        while self._left and self._left[0].number == f"{self.context.number}.{self._added + 1}":
            step, self._added = self._left.popleft(), self._added + 1
            self.supplied.append(Amendment("insert", step.number, self._last))
            place = replace(step, origin=self.context.number, by=self.context.by)
            self._keep(step, self._check.typed((step,), step, self.game, _deciding(place)))

    def _follow_slot(self, slot: Slot) -> None:
        old, check = slot.old, self._check
        if not (self._left and self._left[0].number == slot.number):
            if old is None or slot.new:
                raise Fault(f"It lacks step {slot.number}, which its line adds.")
            error = self._refusal(old)
            self.lapsed.append(old) if old.number in self._event.lapsed else self.dropped.append((old, error))
            return
        step = self._left.popleft()
        if old and not (slot.new and getattr(slot.new.command, "dice", None)):
            require_same_dice(old, step)
        if old is None or slot.new:
            game = check.stored(step, self.game, self._adding(slot))
        elif Amendment("replace", old.number) in self._event.supplied:
            game = self._follow_exchange(old, step)
        else:
            kept = self._as_waived(old)
            game = check.stored(step, self.game, replaying(kept))
        self._keep(step, game)
        self._gap = [game]

    def _follow_exchange(self, old: Step, step: Step) -> AnyGame:
        """Mending gave another answer in the GM's name, or kept the same line with fewer names in it."""
        self._refusal(old)
        narrowed = step.by == old.by and type(step.parsed.command) is type(old.parsed.command)
        kept = self._as_waived(old)
        waiver = kept.parsed.waiver if step.parsed.waiver else None
        place = replace(old, by=old.by if narrowed else self.context.by, audience=step.audience)
        play = _deciding(place, waiver=waiver, label=old.parsed.label)
        self.supplied.append(Amendment("replace", old.number))
        return self._check.typed((step,), step, self.game, play)

    def _as_waived(self, old: Step) -> Step:
        if old.number not in self._event.waived:
            return old
        self.waived.append(old.number)
        return with_waiver(old, self.context.number)

    def _adding(self, slot: Slot) -> Playing:
        def play(context: CommandContext, game: AnyGame, _: ParsedLine, waiver: str | None) -> Outcome:
            assert slot.new
            replay = Replay(replace(self.context, roller=context.roller), game)
            replay.play_slot(0, replace(slot, new=waived(slot.new, waiver)))
            self.context = replay.context
            return replay.steps, replay.game

        return play

    def _refusal(self, old: Step) -> FatelogError:
        """Why a step could not be replayed. Raises `Fault` if it could."""
        recorded = Refused("dropped", self._reasons.get(old.number, ""))
        errors = []
        for game in self._gap:
            try:
                replayed(self.rules, game, old, never_rolls)
            except Unrolled:  # It was refused for dice that were not kept.
                return recorded
            except FatelogError as error:
                errors.append(error)
        if not errors and not self._check.excuses_refusal(self.game, old):
            raise Fault(f"It takes entry {old.number} out of play, though the rules would let it stand.")
        return next((each for each in errors if each.message == recorded.message), (*errors, recorded)[0])

    def _keep(self, step: Step, game: AnyGame) -> None:
        self.keep(step, game)
        self._last = step.number
        self._gap.append(game)


def check_each_step(check: StepCheck, recorded: Recorded) -> AnyGame:
    """For an entry that cannot be decided as a whole: check the moves in it that can be seen, one by one."""
    entry, log = recorded.entry, check.log
    game, ruling = log.base_game(GM, entry), entry.rewind
    standing: dict[str, Step] = {}
    if isinstance(ruling, Overruled):
        changed = {*ruling.waived, *(each.step for each in (*ruling.amendments, *ruling.supplied))}
        standing = {each.step.number: each.step for each in log.steps_since(entry)}
        # A line that was withheld at first cannot be compared with its replay, which is judged alone.
        standing = {
            number: step
            for number, step in standing.items()
            if number not in changed and not isinstance(step.parsed.command, WithheldMove)
        }
    for step in entry.steps:
        if isinstance(step.parsed.command, TableCommand | WithheldMove):
            game = evolve(game, step.events, GM)
        elif (old := standing.get(step.number)) and old.origin == step.origin:
            require_same_dice(old, step)
            game = check.stored(step, game, replaying(old))
        elif ruling:
            game = check.stored(step, game, replaying(step))
        else:
            play = _deciding(step, waiver=step.parsed.waiver, label=step.parsed.label)
            game = check.typed((step,), step, game, play)
    return game


def replaying(old: Step) -> Playing:
    def play(context: CommandContext, game: AnyGame, _: ParsedLine, waiver: str | None) -> Outcome:
        step, after = replayed(
            context.log.rules, game, replace(old, parsed=waived(old.parsed, waiver)), context.roller
        )
        return (step,), after

    return play


def _deciding(place: Step, **beside: str | None) -> Playing:
    """Decides a line that mending wrote, in the place of a step. `beside` is what the line itself leaves out."""

    def play(context: CommandContext, game: AnyGame, line: ParsedLine, waiver: str | None) -> Outcome:
        command = bind(line.command, Scope(context.log.rules, game), GM)
        line = waived(replace(line, command=command, **beside), waiver)
        step, after = decide(
            context.log.rules,
            game,
            line,
            number=place.number,
            origin=place.origin,
            by=place.by,
            roller=context.roller,
            replaying=True,
        )
        return (step.restricted(place.audience),), after

    return play


def require_same_dice(old: Step, new: Step) -> None:
    """A replay keeps each throw, and only adds to it or leaves some of it unused."""
    kept = list(old.throws)
    for throw in new.throws:
        key = (throw.character, throw.purpose, throw.sides)
        if was := next((each for each in kept if (each.character, each.purpose, each.sides) == key), None):
            kept.remove(was)
            grown = len(throw.faces) > len(was.faces)
            if throw.faces[: len(was.faces)] != was.faces[: len(throw.faces)] or not (
                grown or throw.source == was.source
            ):
                raise Fault(f"It replays entry {old.number} with other dice.")
