"""Setting, ticking and removing countdowns."""

from typing import Annotated, Any, Literal

from msgspec.structs import replace

from ...core import AnyGame, Command, Play, Refused, folded, limits
from ...core.game import Timer
from ...language.arguments import Name
from ...language.kinds import Ref, WholeNumber
from .events import TimerEnded, TimerRenamed, TimerRevealed, TimerStarted, TimerTicked

TOPIC = "Countdowns"
Length = Annotated[int, WholeNumber(1, limits.COUNTDOWN_BOXES)]
Ticks = Annotated[int, WholeNumber(-limits.COUNTDOWN_BOXES, limits.COUNTDOWN_BOXES)]


class StartCountdown(Command[AnyGame], frozen=True):
    """Set a countdown, which outlives scenes. With `each exchange` or `each round`, it also ticks by
    itself as one ends, in any conflict or contest."""

    syntax = "countdown {name} {boxes} [each {pace}] [hidden]"
    topic = TOPIC
    name: Name
    boxes: Length
    pace: Literal["exchange", "round"] | None = None
    hidden: bool = False

    def decide(self, play: Play[AnyGame]) -> None:
        if self.pace and not play.state.countdown_words.exchange:
            message = f"These rules have no {self.pace}s to count."
            raise Refused("no_exchanges", message, f"Leave `each {self.pace}` out, and `tick` it by hand.")
        start(play, self.name, self.boxes, hidden=self.hidden, each_exchange=self.pace is not None)


class _OnCountdown(Command[AnyGame], frozen=True):
    topic = TOPIC
    primary = "countdown"
    countdown: Annotated[str, Ref("countdown")]

    @classmethod
    def offered(cls, state: AnyGame, actor: str | None) -> bool:
        return bool(state.timers)


class TickCountdown(_OnCountdown, frozen=True):
    """Mark a countdown's next box, or several. A negative number clears boxes."""

    syntax = "tick {countdown} [{boxes}]"
    boxes: Ticks = 1

    def decide(self, play: Play[AnyGame]) -> None:
        tick(play, self.countdown, self.boxes, EndCountdown(self.countdown))


class EndCountdown(_OnCountdown, frozen=True):
    """Take a countdown off the table, whether or not it has run out."""

    syntax = "countdown end {countdown}"

    def decide(self, play: Play[AnyGame]) -> None:
        remove(play, self.countdown)


def start(play: Play[Any], name: str, boxes: int, *, hidden: bool, each_exchange: bool = False) -> None:
    limits.within(len(play.state.timers) + 1, limits.LIST, f"{play.state.countdown_words.countdown}s")
    _require_unused_name(play.state, name)
    timer = Timer(play.new_id("timer"), name, boxes, hidden, each_exchange=each_exchange)
    play.emit(TimerStarted(timer), hidden=hidden)


def tick(play: Play[Any], id: str, boxes: int, removal: Command[Any]) -> None:
    """Move a countdown as far as it can go. `removal` is offered if it cannot move at all."""
    timer = play.state.timers[id]
    ticks = max(0, min(timer.segments, timer.ticks + boxes))
    if ticks == timer.ticks:
        message = f"{timer.name} is at {ticks} of {timer.segments}, and that would not move it."
        raise Refused("timer_still", message, "{0} takes it off the table.", removal)
    play.emit(TimerTicked(id, ticks), hidden=timer.hidden)


def exchange_passes(play: Play[Any]) -> None:
    """Tick the countdowns that count exchanges. A rule set calls this as each exchange or round ends."""
    concealed = play.concealed
    for timer in play.state.timers.values():
        if timer.each_exchange and not timer.done:
            play.emit(TimerTicked(timer.id, timer.ticks + 1), hidden=timer.hidden)
    # The line that ended the exchange names no secret, and hiding it would betray that there is one.
    play.concealed = concealed


def remove(play: Play[Any], id: str) -> None:
    play.emit(TimerEnded(id), hidden=play.state.timers[id].hidden)


def rename(play: Play[Any], id: str, name: str) -> None:
    _require_unused_name(play.state, name, id)
    play.emit(TimerRenamed(id, name), hidden=play.state.timers[id].hidden)


def reveal(play: Play[Any], id: str) -> None:
    play.emit(TimerRevealed(replace(play.state.timers[id], hidden=False)))


def _require_unused_name(state: AnyGame, name: str, claimant: str | None = None) -> None:
    for timer in state.timers.values():
        if timer.id != claimant and folded(timer.name) == folded(name):
            message = f"There is already a {state.countdown_words.countdown} called {timer.name}."
            raise Refused("name_taken", message, "Choose another name.")
