"""Story Beats, the GM's currency."""

from typing import Literal

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, plural
from fatelog.domain.language.arguments import Text

from ..state import Edge
from .boons import TOPIC, Handful

Source = Literal["dice", "complications", "prodigy", "flaw", "gm"]


class StoryBeatsGained(Event[Edge], frozen=True):
    """The GM gained Story Beats."""

    amount: int
    source: Source

    def evolve(self, state: Edge) -> Edge:
        return replace(state, story_beats=state.story_beats + self.amount)


class StoryBeatsSpent(Event[Edge], frozen=True):
    """The GM spent Story Beats."""

    amount: int
    purpose: str = ""

    def evolve(self, state: Edge) -> Edge:
        return replace(state, story_beats=state.story_beats - self.amount)


class StoryBeatsLapsed(Event[Edge], frozen=True):
    """The GM lost the Story Beats that could not be carried into a new scene."""

    amount: int

    def evolve(self, state: Edge) -> Edge:
        return replace(state, story_beats=state.story_beats - self.amount)


class SpendBeats(Command[Edge], frozen=True):
    """Spend Story Beats on a turn for the worse."""

    syntax = "spend beats {amount} [for {purpose}]"
    topic = TOPIC
    amount: Handful
    purpose: Text | None = None

    def decide(self, play: Play[Edge]) -> None:
        if self.amount > (held := play.state.story_beats):
            message = f"That costs {plural(self.amount, 'Story Beat')}; the GM has {held}."
            raise Refused("no_beats", message, "`bank beats` adds some.", BankBeats(self.amount - held))
        play.emit(StoryBeatsSpent(self.amount, self.purpose or ""))

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return state.story_beats > 0


class BankBeats(Command[Edge], frozen=True):
    """Add Story Beats that the dice did not give, such as from a talent's drawback."""

    syntax = "bank beats {amount}"
    topic = TOPIC
    amount: Handful

    def decide(self, play: Play[Edge]) -> None:
        gain_beats(play, self.amount, "gm")


def gain_beats(play: Play[Edge], amount: int, source: Source) -> None:
    if amount:
        play.emit(StoryBeatsGained(amount, source))


def open_scene(play: Play[Edge]) -> None:
    state, settings = play.state, play.state.settings
    if (excess := state.story_beats - settings.beats.carried) > 0 and not state.parked:
        play.emit(StoryBeatsLapsed(excess))
    cast = [sheet for sheet in state.cast() if sheet.pc]
    counts = [len(sheet.complications) for sheet in cast if sheet.complications]
    gain_beats(play, sum(counts) if settings.beats.per == "complication" else len(counts), "complications")
    prodigies = sum(s.prodigy and state.tier(s) < settings.prodigy.until_tier for s in cast)
    gain_beats(play, prodigies * settings.prodigy.beats, "prodigy")
