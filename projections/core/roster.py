"""The list of characters, in one shape for every rule set."""

from msgspec import Struct

from fatelog.domain.core import AnyGame
from fatelog.domain.table.state import Table


class CharacterListing(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    pc: bool
    hidden: bool
    """The table knows the name, and only the GM the sheet."""
    away: bool
    in_scene: bool
    players: tuple[str, ...]
    """Those who are seated to play them."""


def roster(game: AnyGame, table: Table) -> list[CharacterListing]:
    cast = {each.id for each in game.cast()}
    return [
        CharacterListing(
            id=each.id,
            name=each.name,
            pc=each.pc,
            hidden=each.hidden,
            away=each.away,
            in_scene=each.id in cast,
            players=tuple(seat.player for seat in table.seats.values() if each.id in seat.plays),
        )
        for each in game.characters.values()
    ]
