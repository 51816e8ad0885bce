"""Timers: tracks that the GM ticks towards something happening."""

from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, folded, limits
from fatelog.domain.language.arguments import Name
from fatelog.domain.language.kinds import Ref, WholeNumber

from ..state import Edge, Timer

TOPIC = "Timers"
MOST_SEGMENTS = 100


def _put(state: Edge, timer: Timer) -> Edge:
    return replace(state, timers={**state.timers, timer.id: timer})


class TimerStarted(Event[Edge], frozen=True):
    """The GM set a timer."""

    timer: Timer

    def evolve(self, state: Edge) -> Edge:
        return _put(state, self.timer)


class TimerTicked(Event[Edge], frozen=True):
    """A timer moved, and now shows `ticks`."""

    timer: str
    ticks: int

    def evolve(self, state: Edge) -> Edge:
        return _put(state, replace(state.timers[self.timer], ticks=self.ticks))


class TimerRenamed(Event[Edge], frozen=True):
    """A timer took a new name."""

    timer: str
    name: str

    def evolve(self, state: Edge) -> Edge:
        return _put(state, replace(state.timers[self.timer], name=self.name))


class TimerRevealed(Event[Edge], frozen=True):
    """The table was shown a hidden timer."""

    reveals = True
    timer: Timer

    def evolve(self, state: Edge) -> Edge:
        return _put(state, self.timer)


class TimerEnded(Event[Edge], frozen=True):
    """A timer was taken off the table."""

    timer: str

    def evolve(self, state: Edge) -> Edge:
        return replace(state, timers={id: each for id, each in state.timers.items() if id != self.timer})


class StartTimer(Command[Edge], frozen=True):
    """Set a timer. It outlives scenes, until `timer end`."""

    syntax = "timer {name} {segments} [hidden]"
    topic = TOPIC
    name: Name
    segments: Annotated[int, WholeNumber(1, MOST_SEGMENTS)]
    hidden: bool = False

    def decide(self, play: Play[Edge]) -> None:
        limits.within(len(play.state.timers) + 1, limits.LIST, "timers")
        _require_unused_name(play.state, self.name)
        timer = Timer(play.new_id("timer"), self.name, self.segments, self.hidden)
        play.emit(TimerStarted(timer), hidden=self.hidden)


class _OnTimer(Command[Edge], frozen=True):
    topic = TOPIC
    primary = "timer"
    timer: Annotated[str, Ref("timer")]

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return bool(state.timers)


class Tick(_OnTimer, frozen=True):
    """Advance a timer, by one segment unless you say more. A negative number winds it back."""

    syntax = "tick {timer} [{segments}]"
    segments: Annotated[int, WholeNumber(-MOST_SEGMENTS, MOST_SEGMENTS)] = 1

    def decide(self, play: Play[Edge]) -> None:
        timer = play.state.timers[self.timer]
        ticks = max(0, min(timer.segments, timer.ticks + self.segments))
        if ticks == timer.ticks:
            message = f"{timer.name} is at {ticks} of {timer.segments}, and that would not move it."
            raise Refused("timer_still", message, "`timer end` takes it off the table.", EndTimer(timer.id))
        play.emit(TimerTicked(timer.id, ticks), hidden=timer.hidden)


class EndTimer(_OnTimer, frozen=True):
    """Take a timer off the table, full or not."""

    syntax = "timer end {timer}"

    def decide(self, play: Play[Edge]) -> None:
        play.emit(TimerEnded(self.timer), hidden=play.state.timers[self.timer].hidden)


def rename_timer(play: Play[Edge], timer: str, name: str) -> None:
    _require_unused_name(play.state, name, timer)
    play.emit(TimerRenamed(timer, name), hidden=play.state.timers[timer].hidden)


def reveal_timer(play: Play[Edge], timer: str) -> None:
    play.emit(TimerRevealed(replace(play.state.timers[timer], hidden=False)))


def _require_unused_name(state: Edge, name: str, claimant: str | None = None) -> None:
    for timer in state.timers.values():
        if timer.id != claimant and folded(timer.name) == folded(name):
            message = f"There is already a timer called {timer.name}."
            raise Refused("name_taken", message, "Choose another name.")
