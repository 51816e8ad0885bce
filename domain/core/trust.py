"""How far a player is trusted with each argument of a line.

Every number that a player can type is declared on its field, as `Ruled` or with `NeedsWord`.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_type_hints

from msgspec.structs import fields

from .command import Command
from .errors import NotAllowed
from .game import AnyGame
from .play import Play

T = TypeVar("T")
Objection = Callable[[Play[Any], Any, Any], str | None]
"""Given the play, the command and the field's value: a sentence if only the GM can grant that, or else None."""


class NeedsWord:
    """Marks a field that, when a player gives it, may need the GM's word."""

    def __init__(self, objection: Objection) -> None:
        self.objection = objection


Ruled = Annotated[T, NeedsWord(lambda play, command, value: None)]
"""A number that the verb's own rules bound, or that can only cost whoever gives it."""


def always(message: str) -> NeedsWord:
    return NeedsWord(lambda play, command, value: message)


def outside(least: int, most: int, message: str) -> NeedsWord:
    return NeedsWord(lambda play, command, value: None if least <= value <= most else message)


def require_word(play: Play[Any]) -> None:
    """Refuse a player's line that would set its own result."""
    command = play.command
    require_may_type_dice(play.state, command)
    for name, default, mark in declared(type(command)):
        if (value := getattr(command, name)) != default and (message := mark.objection(play, command, value)):
            raise NotAllowed("needs_word", message)


def require_may_type_dice(game: AnyGame, command: Command[Any]) -> None:
    if getattr(command, "dice", None) is not None and not game.settings.players_type_dice:
        raise NotAllowed(
            "typed_dice", "At this table the engine rolls the players' dice.", "Leave `dice` out."
        )


@cache
def declared(command: type[Command[Any]]) -> tuple[tuple[str, Any, NeedsWord], ...]:
    """Each of a command's declarations, with its field's name and default."""
    hints = get_type_hints(command, include_extras=True)
    return tuple(
        (each.name, each.default, mark) for each in fields(command) for mark in _marks(hints[each.name])
    )


def _marks(hint: Any) -> Iterator[NeedsWord]:
    for part in get_args(hint):
        yield from [part] if isinstance(part, NeedsWord) else _marks(part)
