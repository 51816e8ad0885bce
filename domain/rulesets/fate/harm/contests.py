"""Contests in which the player characters can be hurt."""

from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Event, Play
from fatelog.domain.rulesets.fate_common.arguments import Harm
from fatelog.domain.rulesets.fate_common.scene import contests

from ..state import Hit, StandardGame
from .weapons import arms_for, strike


class ContestEndangered(Event[StandardGame], frozen=True):
    """From now on, player characters who lose an exchange of the contest take this kind of hit."""

    harm: str

    def evolve(self, state: StandardGame) -> StandardGame:
        assert state.contest
        return replace(state, contest=replace(state.contest, harm=self.harm))


class StartContest(contests.StartContest, frozen=True):
    """Begin a contest. In each exchange, one character of each side rolls to overcome. With `harm`, the player
    characters on a side that is beaten each take a hit of the difference."""

    syntax = f"{contests.StartContest.syntax} [harm {{harm}}]"
    late_keywords = ("harm",)
    harm: Harm | None = None

    def decide(self, play: Play[Any]) -> None:
        super().decide(play)
        if self.harm:
            play.emit(ContestEndangered(self.harm))


class Exchange(contests.Exchange, frozen=True):
    """Settle the contest's rolls together. The best marks a victory, or two with style. A tie is a twist."""

    def decide(self, play: Play[Any]) -> None:
        before: StandardGame = play.state
        super().decide(play)
        contest, rolls = before.active_contest, contests.entries(before)
        if not (contest and contest.harm):
            return
        for side in range(len(contest.sides)):
            others = [roll for other, roll in rolls.items() if other != side]
            best = max(others, key=lambda roll: roll.effort.total, default=None)
            own = rolls[side].effort if side in rolls else None
            if best and (shifts := best.effort.total - (own.total if own else 0)) > 0:
                for victim in filter(before.is_pc, contests.able(before, side)):
                    arms = arms_for(before, best, victim, own, contest.harm)
                    strike(play, Hit(play.step, victim, shifts, contest.harm, best.actor), arms)
