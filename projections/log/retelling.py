"""A run of steps in words, for comparing the story before a ruling with the story after it."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from fatelog.domain.campaign.step import Step
from fatelog.domain.core import AnyGame, Seat

from ..core.plugin import RuleSetPlugin
from .sentences import narrate


class Narrated(Struct, frozen=True):
    """A step as one viewer reads it, with their game before it."""

    step: Step
    sentences: tuple[str, ...]
    before: AnyGame

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


Retelling = dict[str, Narrated]
"""By step number, in the story's order."""


def retell(plugin: RuleSetPlugin[Any], game: AnyGame, steps: Iterable[Step], viewer: Seat) -> Retelling:
    told = {}
    for step in steps:
        sentences, after = narrate(plugin, game, step, viewer)
        told[step.number], game = Narrated(step, tuple(sentences), game), after
    return told


def text_of(told: Retelling, step: str) -> str:
    """Empty for a step that is not there, or that shows this viewer nothing."""
    return told[step].text if step in told else ""
