"""What happens to a countdown. The events are named after Fate's Edge's word for one, a timer."""

from msgspec.structs import replace

from ...core import AnyGame, Event
from ...core.game import Timer


def _put(state: AnyGame, timer: Timer) -> AnyGame:
    return replace(state, timers={**state.timers, timer.id: timer})


class TimerStarted(Event[AnyGame], frozen=True):
    """The GM set a countdown or timer."""

    timer: Timer

    def evolve(self, state: AnyGame) -> AnyGame:
        return _put(state, self.timer)


class TimerTicked(Event[AnyGame], frozen=True):
    """A countdown or timer moved, and now shows `ticks`."""

    timer: str
    ticks: int

    def evolve(self, state: AnyGame) -> AnyGame:
        return _put(state, replace(state.timers[self.timer], ticks=self.ticks))


class TimerRenamed(Event[AnyGame], frozen=True):
    """A countdown or timer took a new name."""

    timer: str
    name: str

    def evolve(self, state: AnyGame) -> AnyGame:
        return _put(state, replace(state.timers[self.timer], name=self.name))


class TimerRevealed(Event[AnyGame], frozen=True):
    """The table was shown a hidden countdown or timer."""

    reveals = True
    timer: Timer

    def evolve(self, state: AnyGame) -> AnyGame:
        return _put(state, self.timer)


class TimerEnded(Event[AnyGame], frozen=True):
    """A countdown or timer was taken off the table."""

    timer: str

    def evolve(self, state: AnyGame) -> AnyGame:
        return replace(state, timers={id: each for id, each in state.timers.items() if id != self.timer})
