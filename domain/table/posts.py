"""Posts: the things that people write at the table, and whom they are for."""

from typing import Annotated

from ..core import Seat, Unknown, folded, limits, nearest
from ..core.seat import GM
from ..language.kinds import Prose
from ..language.lists import Many
from .seats import seat_of
from .state import TableContext, TableEvent

_PLAYER = Prose(limits.NAME, "a player's name", suggest="player")
Player = Annotated[str, _PLAYER]
Players = Annotated[tuple[str, ...], Many(_PLAYER, ",")]


class Post(TableEvent, frozen=True):
    """Somebody's own words, which they or the GM may retract."""

    abstract = True


def addressees(context: TableContext, names: tuple[str, ...]) -> list[Seat]:
    """The seats that these names mean, each once. A character's name means whoever plays them."""
    return list(dict.fromkeys(_addressee(context, name) for name in names))


def _addressee(context: TableContext, name: str) -> Seat:
    # Only a whole name will do, since a secret sent to the wrong player cannot be unread.
    key, table = folded(name), context.table
    if key in table.seats or key == folded(GM.player):
        return seat_of(table, name)
    for character in context.past.game(context.by).characters.values():
        if folded(character.name) == key and (player := table.player_of(character.id)):
            return seat_of(table, player)
    hint = nearest(name, (GM.player, *(seat.player for seat in table.seats.values())))
    raise Unknown("unknown_player", f'Nobody at the table is called "{name}", or plays them.', hint)
