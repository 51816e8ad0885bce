"""Taking and leaving a seat."""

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


class SeatPlayer(TableCommand, frozen=True):
    """Seat a player, a second GM or a spectator. Seating somebody again replaces their seat."""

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


class Unseat(TableCommand, frozen=True):
    """Take somebody's seat away. Their characters stay, in the GM's hands."""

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
