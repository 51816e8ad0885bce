"""Timers: the countdowns of every rule set, under this game's own verbs."""

from typing import Annotated

from fatelog.domain.core import Command, Play
from fatelog.domain.language.arguments import Name
from fatelog.domain.language.kinds import Ref
from fatelog.domain.shared.countdowns import verbs as countdowns

from ..state import Edge

TOPIC = "Timers"


class StartTimer(Command[Edge], frozen=True):
    """Set a timer. It outlives scenes, until `timer end`."""

    syntax = "timer {name} {segments} [hidden]"
    topic = TOPIC
    name: Name
    segments: countdowns.Length
    hidden: bool = False

    def decide(self, play: Play[Edge]) -> None:
        countdowns.start(play, self.name, self.segments, hidden=self.hidden)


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
    segments: countdowns.Ticks = 1

    def decide(self, play: Play[Edge]) -> None:
        countdowns.tick(play, self.timer, self.segments, EndTimer(self.timer))


class EndTimer(_OnTimer, frozen=True):
    """Take a timer off the table, full or not."""

    syntax = "timer end {timer}"

    def decide(self, play: Play[Edge]) -> None:
        countdowns.remove(play, self.timer)
