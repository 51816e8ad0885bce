"""Time, and the regeneration that comes with it."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from fatelog.domain.core import Command, Event
from fatelog.domain.language.arguments import Positive

from ..combat.phases import next_steps, ways_to_end
from ..settings import RESOURCES, PoolSettings
from ..state import PoolGame, PoolPlay
from .character import HOUR, PoolCharacter
from .resources import TOPIC

SECONDS = {"day": 24 * HOUR, "hour": HOUR, "minute": 60, "second": 1}
Unit = Literal["seconds", "minutes", "hours", "days", "second", "minute", "hour", "day"]


class TimePassed(Event[PoolGame], frozen=True):
    """Time passed in the story: a round, or as much as the GM said."""

    seconds: int

    def evolve(self, state: PoolGame) -> PoolGame:
        return replace(state, seconds=state.seconds + self.seconds)


class ResourcesRegained(Event[PoolGame], frozen=True):
    """Characters regenerated. For each, it holds what every resource that rose still lacks, in 3,600ths of
    a point."""

    lacks: dict[str, dict[str, int]]

    def evolve(self, state: PoolGame) -> PoolGame:
        characters = dict(state.characters)
        for id, lacks in self.lacks.items():
            characters[id] = replace(characters[id], lacks=characters[id].lacks | lacks)
        return replace(state, characters=characters)


class PassTime(Command[PoolGame], frozen=True):
    """Let time pass outside combat. Everyone who is not taken out regains HP, MP and SP."""

    syntax = "time {amount} {unit}"
    topic = TOPIC
    amount: Positive
    unit: Unit

    def decide(self, play: PoolPlay) -> None:
        if (conflict := play.state.conflict).active:
            ways = next_steps(play.state) if conflict.phase == "damage" else ways_to_end(play.state)
            hint = "Use `round end` or `conflict end`."
            play.waivable("in_conflict", "In a conflict, time passes by the round.", hint, *ways)
        pass_time(play, self.amount * SECONDS[self.unit.removesuffix("s")])

    @classmethod
    def offered(cls, state: PoolGame, actor: str | None) -> bool:
        return not state.conflict.active


def pass_time(play: PoolPlay, seconds: int) -> None:
    play.emit(TimePassed(seconds))
    settings = play.state.settings
    standing = [who for who in play.state.characters.values() if not who.taken_out]
    if seen := _regained((who for who in standing if not who.hidden), seconds, settings):
        play.emit(ResourcesRegained(seen))
    # Even when it is empty: its absence would tell the players that no hidden NPC is hurt.
    if hidden := [who for who in standing if who.hidden]:
        play.emit(ResourcesRegained(_regained(hidden, seconds, settings)), hidden=True)


def _regained(
    characters: Iterable[PoolCharacter], seconds: int, settings: PoolSettings
) -> dict[str, dict[str, int]]:
    regained: dict[str, dict[str, int]] = {}
    for who in characters:
        for resource in RESOURCES:
            if who.lacks.get(resource) and (rate := who.hourly(resource, settings)):
                lacks = who.maximum(resource, settings) * HOUR - who.parts(resource, settings)
                regained.setdefault(who.id, {})[resource] = max(0, lacks - rate * seconds)
    return regained
