"""The steps that made a value what it is."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from fatelog.domain.campaign.step import Step, evolve
from fatelog.domain.core import AnyGame, Seat, Unknown

from ..core.plugin import RuleSetPlugin
from ..core.subjects import Subject, follow, view
from .sentences import narrate


class Cause(Struct, frozen=True):
    step: str
    before: Any
    after: Any
    text: str


def causes(
    plugin: RuleSetPlugin[Any],
    game: AnyGame,
    steps: Iterable[Step],
    viewer: Seat,
    subject: Subject,
    path: list[str],
) -> list[Cause]:
    found = []
    value = None
    for step in steps:
        before, game = game, evolve(game, step.events, viewer)
        try:
            now = follow(view(plugin, game, subject), path)
        except Unknown:
            now = None
        if now != value:
            found.append(Cause(step.number, value, now, " ".join(narrate(plugin, before, step, viewer)[0])))
            value = now
    return found
