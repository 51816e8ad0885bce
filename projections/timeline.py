"""The standing story in order, and one number followed through it."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from msgspec import Struct

from ..domain.entry import entry_of
from ..domain.game import AnyGame
from ..domain.seat import Seat
from ..domain.step import Step, evolve
from .edition import Edition
from .sentences import retell
from .subjects import CHARACTER, Subject, follow, view
from .transcript import Values


class Beat(Struct, frozen=True):
    """A standing step, with the viewer's game on either side."""

    entry: int
    """Where it stands in the log. A step that a ruling inserted stands with the one after it."""
    step: Step
    before: AnyGame
    after: AnyGame


def beats(opening: AnyGame, steps: Iterable[Step], viewer: Seat) -> Iterator[Beat]:
    steps = list(steps)
    places = list(accumulate((entry_of(step.number) for step in reversed(steps)), min))[::-1]
    game = opening
    for entry, step in zip(places, steps, strict=True):
        yield Beat(entry, step, game, game := evolve(game, step.events, viewer))


def balance(edition: Edition[Any], game: AnyGame, character: str) -> int:
    """What a player character has of the rule set's currency."""
    if character not in game.characters:
        return 0
    return int(follow(view(edition, game, Subject(CHARACTER, character)), edition.currency[1].split(".")))


def movements(edition: Edition[Any], beat: Beat) -> Iterator[tuple[str, int, int]]:
    """Each player character who is new or whose currency moved, with what they had and have."""
    for id, now in beat.after.characters.items():
        was = beat.before.characters.get(id)
        if now.pc and (now is not was or beat.after.settings is not beat.before.settings):
            had, has = balance(edition, beat.before, id), balance(edition, beat.after, id)
            if was is None or had != has:
                yield id, had, has


def ledger(edition: Edition[Any], story: Iterable[Beat], viewer: Seat) -> Iterator[Values]:
    """Every change in the currency. A character's `change` column sums to their sheet."""
    for beat in story:
        for id, had, has in movements(edition, beat):
            yield {
                "entry": entry_of(beat.step.number),
                "session": beat.after.session,
                "scene": beat.after.scene or "",
                "character": beat.after.characters[id].name,
                "change": has - had,
                "balance": has,
                "what happened": " ".join(retell(edition, beat.before, beat.step, viewer)[0]),
            }
