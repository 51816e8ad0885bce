"""Errata: the rules that have been corrected since a release, each stated narrowly enough for an audit to use."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from msgspec.structs import replace


@dataclass(frozen=True)
class Erratum:
    """One correction. An audit excuses just these differences, and only in entries that were played before it.

    Each list of names has spaces between them. An erratum with no more than its text says that messages were reworded.
    """

    text: str
    """What is different now, as a sentence for a player to read."""
    commands: str = ""
    """The commands that it concerns, or "*" for all."""
    _: KW_ONLY
    as_played: Callable[[Any, Any], Iterable[Any]] | None = None
    """Given the game and the command: games on which today's rules decide as the old ones did. This is exact."""
    adds: str = ""
    """What an older entry lacks: an `Event`, or an `Event.field` that it left at its default, or with fewer keys."""
    drops: str = ""
    """The events that only an older entry has."""
    reorders: str = ""
    """Each `Event.field` whose items came in another order."""
    changes: str = ""
    """Each `Event.field` that may have had any other value. It excuses the most, so it is the last resort."""
    refuses: str = ""
    """The codes of the refusals that are new."""
    lifts: str = ""
    """The codes of the refusals that are gone. An older entry may have waived one, or lost a step to it."""
    when: Callable[[Any, Any], object] | None = None
    """Narrows it further, given the game and the command."""
    quiet: bool = False
    """True if only the record has changed, and not what happened. An audit then has nothing to report."""

    def concerns(self, game: Any, command: Any) -> bool:
        named = self.commands == "*" or type(command).__name__ in self.commands.split()
        return named and (self.when is None or bool(self.when(game, command)))


Errata = tuple[Erratum, ...]
"""Oldest first. Entries record how long the list was when they were played, so it may only grow, at its end."""


def with_value(holder: Any, path: str, value: object) -> Any:
    """A game, or a part of one, with another value at a dotted path such as `settings.gear.range`."""
    name, _, rest = path.partition(".")
    return replace(holder, **{name: with_value(getattr(holder, name), rest, value) if rest else value})


def with_sheets(game: Any, path: str, value: object) -> Any:
    """The game with another value on every sheet."""
    return replace(
        game, characters={id: with_value(each, path, value) for id, each in game.characters.items()}
    )
