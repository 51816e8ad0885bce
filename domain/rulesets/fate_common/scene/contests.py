"""Contests: sides racing to a number of victories."""

from collections.abc import Iterator

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Owed, Play, Refused, Suggestion, listing
from fatelog.domain.language import arguments
from fatelog.domain.language.arguments import Name
from fatelog.domain.shared.countdowns.verbs import exchange_passes
from fatelog.domain.shared.house import House

from ..arguments import Headcount
from ..pieces import Contest, Sides
from ..rolling.roll import STYLE, Result, Roll, outcome_of
from ..rolling.rolls import Rolling, RollResolved, best_first
from ..state import F, FateGame, without_keys
from .challenges import TOPIC
from .conflicts import require_sides


class ContestStarted(Event[FateGame], frozen=True):
    """A contest began, to be won with `goal` victories."""

    title: str
    sides: Sides
    goal: int

    def evolve(self, state: FateGame) -> FateGame:
        victories = (0,) * len(self.sides)
        contest = Contest(title=self.title, sides=self.sides, goal=self.goal, victories=victories)
        return replace(state, contest=contest)


class ExchangeForfeited(Event[FateGame], frozen=True):
    """A failed advantage cost a side its roll in this exchange. Sides count from 0."""

    side: int

    def evolve(self, state: FateGame) -> FateGame:
        contest, entered = _running(state), entries(state).get(self.side)
        contest = replace(contest, forfeited=(*contest.forfeited, self.side))
        return replace(
            state, contest=contest, rolls=without_keys(state.rolls, entered.id if entered else None)
        )


class ExchangeSettled(Event[FateGame], frozen=True):
    """One side marked victories. With no side, the exchange brought a twist."""

    side: int | None
    victories: int

    def evolve(self, state: FateGame) -> FateGame:
        contest = _running(state)
        won = tuple(n + self.victories if at == self.side else n for at, n in enumerate(contest.victories))
        twists = contest.twists + 1 if self.side is None else contest.twists
        contest = replace(contest, victories=won, twists=twists, exchange=contest.exchange + 1, forfeited=())
        return replace(state, contest=contest)


class ContestEnded(Event[FateGame], frozen=True):
    """The contest ended, with or without winners. Its open rolls went with it."""

    winners: tuple[str, ...]

    def evolve(self, state: FateGame) -> FateGame:
        rolls = {id: roll for id, roll in state.rolls.items() if roll.action != "contest"}
        ended = replace(_running(state), active=False, winners=self.winners)
        return replace(state, contest=ended, rolls=rolls)


class StartContest(Command[FateGame], frozen=True):
    """Begin a contest. In each exchange, one character of each side rolls to overcome, or to engage."""

    syntax = "contest {title} {sides} [to {goal}]"
    topic = TOPIC
    title: Name
    sides: arguments.Sides
    goal: Headcount | None = None

    def decide(self, play: Play[FateGame]) -> None:
        if not play.state.settings.contests:
            message = "These rules have no contests."
            raise Refused("no_contests", message, "The GM can say {0}.", House("contests", "true"))
        require_sides(play.state, self.sides)
        play.emit(ContestStarted(self.title, self.sides, self.goal or play.state.settings.victories))

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return state.settings.contests and not state.sides()


class DuringContest(Command[FateGame], frozen=True):
    topic = TOPIC

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return state.active_contest is not None


class Exchange(DuringContest, frozen=True):
    """Settle the contest's rolls together. The best marks a victory, or two with style. A tie is a twist."""

    syntax = "exchange"

    def decide(self, play: Play[FateGame]) -> None:
        state, contest = play.state, _running(play.state)
        if late := [state.name(able(state, side)[0]) for side in yet_to_roll(state)]:
            play.waivable("not_rolled", f"The exchange waits for a roll from the side of {listing(late)}.")
        rolls = entries(state)
        leads = {side: _lead(side, rolls) for side in rolls}
        margins = {side: roll.shifts if roll.against else leads[side] for side, roll in rolls.items()}
        for side, roll in rolls.items():
            play.emit(RollResolved(roll.id, Result(outcome_of(margins[side]), margins[side])))
        best = next((side for side in rolls if leads[side] > 0 or len(rolls) == 1), None)
        if best is None:
            play.emit(ExchangeSettled(None, 0))
            exchange_passes(play)
            return
        alone_in_style = [side for side in rolls if margins[side] >= STYLE] == [best]
        play.emit(ExchangeSettled(best, 2 if alone_in_style else 1))
        exchange_passes(play)
        if _running(play.state).victories[best] >= contest.goal:
            play.emit(ContestEnded(contest.sides[best]))


class EndContest(DuringContest, frozen=True):
    """End the contest with no winner."""

    syntax = "contest end"

    def decide(self, play: Play[FateGame]) -> None:
        _running(play.state)
        play.emit(ContestEnded(()))


def entries(state: FateGame) -> dict[int, Roll]:
    """The rolls made so far in the contest's current exchange, by side."""
    sides = ((state.side_of(roll.actor), roll) for roll in state.rolls.values() if roll.action == "contest")
    return {side: roll for side, roll in sides if side is not None}


def able(state: FateGame, side: int) -> list[str]:
    return [each for each in _running(state).sides[side] if state.is_active(each)]


def yet_to_roll(state: FateGame) -> list[int]:
    contest = _running(state)
    done = {*entries(state), *contest.forfeited}
    return [side for side in range(len(contest.sides)) if side not in done and able(state, side)]


def enters(state: FateGame, character: str) -> bool:
    """Whether this character's roll counts for the contest. Refuses if their side may not roll again."""
    side, name = state.side_of(character), state.name(character)
    if state.active_contest is None or side is None:
        return False
    if side in _running(state).forfeited:
        message = f"{name}'s side has forfeited this exchange."
        ways = [] if yet_to_roll(state) else [Exchange()]
        raise Refused("forfeited", message, "The GM says `exchange`.", *ways)
    if entered := entries(state).get(side):
        hint = "Allies can create an aspect, or invoke `for` the one who rolled."
        invoke = Suggestion("Invoke", actor=character, ally=entered.actor)
        raise Refused("side_rolled", f"{name}'s side has made its roll for this exchange.", hint, invoke)
    return True


def forfeit(play: Play[F], character: str) -> None:
    contest, side = play.state.active_contest, play.state.side_of(character)
    if contest and side is not None and side not in contest.forfeited:
        play.emit(ExchangeForfeited(side))


def end_if_unopposed(play: Play[F]) -> None:
    if contest := play.state.active_contest:
        left = [members for side, members in enumerate(contest.sides) if able(play.state, side)]
        if len(left) < 2:
            play.emit(ContestEnded(left[0] if left else ()))


def exchange_owed(
    state: FateGame, debts: list[Owed], rolling: type[Rolling], settling: type[Exchange] = Exchange
) -> Iterator[Owed]:
    if not state.active_contest:
        return
    late = yet_to_roll(state)
    if not late:
        yield Owed(None, "settle the exchange", (settling(),))
    busy = {debt.character for debt in debts if debt.blocking} | {roll.actor for roll in state.rolls.values()}
    for side in late:
        if free := [each for each in able(state, side) if each not in busy]:
            best, *rest = best_first(state, free[0], None)[:3]
            rated = (trait for trait in rest if state.characters[free[0]].rating(trait) > 0)
            ways = tuple(rolling(actor=free[0], trait=trait) for trait in (best, *rated))
            others = f", unless {listing(map(state.name, free[1:]), 'or')} does" if free[1:] else ""
            yield Owed(free[0], f"roll for the exchange{others}", ways, blocking=False)


def _lead(side: int, rolls: dict[int, Roll]) -> int:
    """How far a side is ahead of the best other. One that rolls alone is measured against 0."""
    others = (roll.effort.total for other, roll in rolls.items() if other != side)
    return rolls[side].effort.total - max(others, default=0)


def _running(state: FateGame) -> Contest:
    if state.active_contest is None:
        hint = 'Begin one with `contest "Title" A vs B`.'
        raise Refused("no_contest", "No contest is running.", hint, Suggestion("StartContest"))
    return state.active_contest
