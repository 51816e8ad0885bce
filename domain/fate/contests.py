"""Contests: sides racing to a number of victories."""

from msgspec.structs import replace

from .. import arguments
from ..arguments import Name
from ..command import Command
from ..errors import Refused, listing
from ..event import Event
from ..play import Play
from .challenges import TOPIC
from .common.arguments import Headcount
from .common.conflicts import require_sides
from .common.pieces import Sides
from .common.roll import STYLE, Result, Roll, outcome_of
from .common.rolls import RollResolved
from .common.state import less
from .state import Contest, StandardGame


class ContestStarted(Event[StandardGame], frozen=True):
    """A contest began, to be won with `goal` victories."""

    title: str
    sides: Sides
    goal: int

    def evolve(self, state: StandardGame) -> StandardGame:
        victories = (0,) * len(self.sides)
        contest = Contest(title=self.title, sides=self.sides, goal=self.goal, victories=victories)
        return replace(state, contest=contest)


class ExchangeForfeited(Event[StandardGame], frozen=True):
    """A failed advantage cost a side its roll in this exchange. Sides count from 0."""

    side: int

    def evolve(self, state: StandardGame) -> StandardGame:
        contest, entered = _running(state), entries(state).get(self.side)
        contest = replace(contest, forfeited=(*contest.forfeited, self.side))
        return replace(state, contest=contest, rolls=less(state.rolls, entered.id if entered else None))


class ExchangeSettled(Event[StandardGame], frozen=True):
    """One side marked victories. With no side, the exchange brought a twist."""

    side: int | None
    victories: int

    def evolve(self, state: StandardGame) -> StandardGame:
        contest = _running(state)
        marked = tuple(n + self.victories * (side == self.side) for side, n in enumerate(contest.victories))
        twists = contest.twists + (self.side is None)
        contest = replace(
            contest, victories=marked, twists=twists, exchange=contest.exchange + 1, forfeited=()
        )
        return replace(state, contest=contest)


class ContestEnded(Event[StandardGame], frozen=True):
    """The contest ended, with or without winners. Its open rolls went with it."""

    winners: tuple[str, ...]

    def evolve(self, state: StandardGame) -> StandardGame:
        rolls = {id: roll for id, roll in state.rolls.items() if roll.action != "contest"}
        return replace(
            state, contest=replace(_running(state), active=False, winners=self.winners), rolls=rolls
        )


class StartContest(Command[StandardGame], frozen=True):
    """Begin a contest. In each exchange, one character of each side rolls `overcome`."""

    syntax = "contest {title} {sides} [to {goal}]"
    topic = TOPIC
    title: Name
    sides: arguments.Sides
    goal: Headcount | None = None

    def decide(self, play: Play[StandardGame]) -> None:
        if not play.state.settings.contests:
            raise Refused(
                "no_contests", "These rules have no contests.", "The GM can say `house contests true`."
            )
        require_sides(play.state, self.sides)
        play.emit(ContestStarted(self.title, self.sides, self.goal or play.state.settings.victories))

    @classmethod
    def offered(cls, state: StandardGame, actor: str | None) -> bool:
        return state.settings.contests and not state.sides()


class Exchange(Command[StandardGame], frozen=True):
    """Settle the contest's rolls together. The best marks a victory, or two with style. A tie is a twist."""

    syntax = "exchange"
    topic = TOPIC

    def decide(self, play: Play[StandardGame]) -> None:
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
            return
        alone_in_style = [side for side in rolls if margins[side] >= STYLE] == [best]
        play.emit(ExchangeSettled(best, 2 if alone_in_style else 1))
        if _running(play.state).victories[best] >= contest.goal:
            play.emit(ContestEnded(contest.sides[best]))

    @classmethod
    def offered(cls, state: StandardGame, actor: str | None) -> bool:
        return state.race is not None


class EndContest(Command[StandardGame], frozen=True):
    """End the contest with no winner."""

    syntax = "contest end"
    topic = TOPIC

    def decide(self, play: Play[StandardGame]) -> None:
        _running(play.state)
        play.emit(ContestEnded(()))

    @classmethod
    def offered(cls, state: StandardGame, actor: str | None) -> bool:
        return state.race is not None


def entries(state: StandardGame) -> dict[int, Roll]:
    """This exchange's rolls, by side."""
    sides = ((state.side_of(roll.actor), roll) for roll in state.rolls.values() if roll.action == "contest")
    return {side: roll for side, roll in sides if side is not None}


def able(state: StandardGame, side: int) -> list[str]:
    return [each for each in _running(state).sides[side] if state.characters[each].status == "active"]


def yet_to_roll(state: StandardGame) -> list[int]:
    contest = _running(state)
    done = {*entries(state), *contest.forfeited}
    return [side for side in range(len(contest.sides)) if side not in done and able(state, side)]


def require_entry(state: StandardGame, character: str) -> None:
    side, name = state.side_of(character), state.name(character)
    if side in _running(state).forfeited:
        raise Refused("forfeited", f"{name}'s side has forfeited this exchange.", "The GM says `exchange`.")
    if side in entries(state):
        hint = "Allies can create an `advantage`, or invoke `for` the one who rolled."
        raise Refused("side_rolled", f"{name}'s side has made its roll for this exchange.", hint)


def forfeit(play: Play[StandardGame], character: str) -> None:
    contest, side = play.state.race, play.state.side_of(character)
    if contest and side is not None and side not in contest.forfeited:
        play.emit(ExchangeForfeited(side))


def end_if_unopposed(play: Play[StandardGame]) -> None:
    if contest := play.state.race:
        left = [members for side, members in enumerate(contest.sides) if able(play.state, side)]
        if len(left) < 2:
            play.emit(ContestEnded(left[0] if left else ()))


def _lead(side: int, rolls: dict[int, Roll]) -> int:
    """How far a side is ahead of the best other. One that rolls alone is measured against 0."""
    others = (roll.effort.total for other, roll in rolls.items() if other != side)
    return rolls[side].effort.total - max(others, default=0)


def _running(state: StandardGame) -> Contest:
    if state.race is None:
        raise Refused("no_contest", "No contest is running.", 'Begin one with `contest "Title" A vs B`.')
    return state.race
