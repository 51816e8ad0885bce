"""Whom a ruling helped: each character's fortunes in the story before it, beside those in the story after it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from fatelog.domain.core import AnyGame, Seat, listing

from ..core.highlights import Fortune
from ..core.plugin import RuleSetPlugin
from ..log.retelling import Retelling
from .timeline import balance


class Favour(Struct, frozen=True):
    helped: tuple[str, ...]
    hindered: tuple[str, ...]
    mixed: tuple[str, ...]

    @property
    def text(self) -> str:
        sentences = (
            ("It helped {}.", self.helped),
            ("It went against {}.", self.hindered),
            ("It cut both ways for {}.", self.mixed),
        )
        told = " ".join(sentence.format(listing(names)) for sentence, names in sentences if names)
        return told or "It left nobody measurably better or worse off."


def favour(
    plugin: RuleSetPlugin[Any],
    viewer: Seat,
    stories: tuple[Retelling, Retelling],
    games: tuple[AnyGame, AnyGame],
) -> Favour:
    """Given the steps that it concerns and the game, each before the ruling and after it."""
    gains: dict[str, Counter[str]] = {
        id: Counter() for id in games[1].characters if id in games[0].characters
    }
    for sign, story, game in zip((-1, 1), stories, games, strict=True):
        for each in _fortunes(plugin, viewer, story):
            if each.character in gains:
                gains[each.character][each.measure] += sign * each.amount
        for id in (id for id in gains if games[0].characters[id].pc and games[1].characters[id].pc):
            gains[id]["currency"] += sign * balance(plugin, game, id)

    def with_signs(*signs: bool) -> tuple[str, ...]:
        found = (id for id, own in gains.items() if {each > 0 for each in own.values() if each} == set(signs))
        return tuple(games[1].characters[id].name for id in found)

    return Favour(with_signs(True), with_signs(False), with_signs(True, False))


def _fortunes(plugin: RuleSetPlugin[Any], viewer: Seat, story: Retelling) -> Iterator[Fortune]:
    for told in story.values():
        game = told.before
        for event, audience in told.step.events:
            if viewer.hears(audience):
                yield from plugin.highlights.fortunes(event, game)
                game = event.evolve(game)
