"""Taking, changing and leaving a seat."""

from msgspec.structs import replace

from ..core import Refused, Seat, Unknown, folded, limits, nearest
from ..core.seat import GM, Role
from ..language.arguments import Name, Several
from .state import Table, TableCommand, TableContext, TableEvent


class PlayerSeated(TableEvent, frozen=True):
    """Somebody took a seat, or theirs changed."""

    seat: Seat

    def evolve_table(self, table: Table) -> Table:
        return replace(table, seats={**table.seats, folded(self.seat.player): self.seat})


class PlayerUnseated(TableEvent, frozen=True):
    """Somebody left the table."""

    player: str

    def evolve_table(self, table: Table) -> Table:
        gone = folded(self.player)
        return replace(table, seats={key: seat for key, seat in table.seats.items() if key != gone})


class PlayerRenamed(TableEvent, frozen=True):
    """A seat took a new name. Its tokens, its secrets and what it has open go with it."""

    player: str
    name: str

    def evolve_table(self, table: Table) -> Table:
        old = table.seats[folded(self.player)]
        seats = (seat.renamed(self.name) if seat is old else seat for seat in table.seats.values())
        own = table.disputes_of(old)
        disputes = tuple(replace(each, by=self.name) if each in own else each for each in table.disputes)
        return replace(table, seats={folded(seat.player): seat for seat in seats}, disputes=disputes)


class SeatPlayer(TableCommand, frozen=True):
    """Seat a player, a second GM or a spectator. Seating somebody again replaces their role and characters."""

    syntax = "seat {player} [plays {plays}] [gm] [spectator]"
    topic = "Seats"
    player: Name
    plays: Several = ()
    gm: bool = False
    spectator: bool = False

    def decide_table(self, context: TableContext) -> None:
        key = folded(self.player)
        if key == folded(GM.player):
            raise Refused("seat_taken", "The GM has a seat already.", "Use the person's own name.")
        if self.spectator and (self.gm or self.plays):
            raise Refused("spectator", "A spectator is no GM and plays nobody.", "Leave `spectator` out.")
        limits.within(len({*context.table.seats, key}), limits.LIST, "seats")
        role: Role = "gm" if self.gm else "spectator" if self.spectator else "player"
        held = context.table.seats.get(key)
        identity = held.key if held else f"seat:{context.number}"
        context.emit(PlayerSeated(Seat(self.player, role, tuple(dict.fromkeys(self.plays)), identity)))


class GainCharacters(TableCommand, frozen=True):
    """Let a seated player play more characters, besides those that they have."""

    syntax = "seat {player} gains {characters}"
    topic = "Seats"
    player: Name
    characters: Several

    def decide_table(self, context: TableContext) -> None:
        seat = seat_of(context.table, self.player)
        if seat is GM:
            raise Refused("seat_taken", "The GM plays every character already.")
        if seat.role == "spectator":
            way = SeatPlayer(seat.player, self.characters)
            raise Refused("spectator", "A spectator plays nobody.", "{0} makes them a player.", way)
        plays = tuple(dict.fromkeys((*seat.plays, *self.characters)))
        if plays == seat.plays:
            raise Refused("plays_already", f"{seat.player} plays them already.")
        limits.within(len(plays), limits.LIST, "characters for one seat")
        context.emit(PlayerSeated(replace(seat, plays=plays)))


class RenameSeat(TableCommand, frozen=True):
    """Give a seat another name. Its links go on working, and it keeps what it was told in secret."""

    syntax = "seat {player} as {name}"
    topic = "Seats"
    player: Name
    name: Name

    def decide_table(self, context: TableContext) -> None:
        seat = seat_of(context.table, self.player)
        if seat is GM:
            raise Refused("seat_taken", "The GM's own seat keeps its name.", "`seat NAME gm` adds another.")
        holder = {folded(GM.player): GM, **context.table.seats}.get(folded(self.name))
        if holder and (holder is not seat or seat.player == self.name):
            raise Refused("seat_taken", f"{holder.player} has a seat already.", "Choose another name.")
        context.emit(PlayerRenamed(seat.player, self.name))


class Unseat(TableCommand, frozen=True):
    """Take somebody's seat away, and end their links for good. Their characters stay, in the GM's hands."""

    syntax = "unseat {player}"
    topic = "Seats"
    player: Name

    def decide_table(self, context: TableContext) -> None:
        seat = seat_of(context.table, self.player)
        if seat is GM:
            raise Refused("seat_taken", "The GM's own seat stays.")
        context.emit(PlayerUnseated(seat.player))


def seat_of(table: Table, player: str) -> Seat:
    key = folded(player)
    if key == folded(GM.player):
        return GM
    if key not in table.seats:
        hint = nearest(player, (seat.player for seat in table.seats.values())) or "The GM can `seat` them."
        raise Unknown("unknown_player", f'Nobody called "{player}" has a seat.', hint)
    return table.seats[key]


def seat_known_as(table: Table, identity: str | None) -> Seat | None:
    """The seat with this identity, whatever it is called now. None once it is gone."""
    return next((seat for seat in (GM, *table.seats.values()) if seat.identity == identity), None)
