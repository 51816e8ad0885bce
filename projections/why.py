"""The steps that made a value what it is."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from ..domain.errors import Unknown
from ..domain.game import AnyGame
from ..domain.seat import Seat
from ..domain.step import Step, evolve
from .edition import Edition
from .sentences import retell
from .subjects import Subject, follow, view


class Cause(Struct, frozen=True):
    step: str
    before: Any
    after: Any
    text: str


def causes(
    edition: Edition[Any],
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
            now = follow(view(edition, game, subject), path)
        except Unknown:
            now = None
        if now != value:
            found.append(Cause(step.number, value, now, " ".join(retell(edition, before, step, viewer)[0])))
            value = now
    return found
