"""What goes with a player who leaves the table, or who stays only to watch."""

from ..core import Seat
from ..table.asks import AskLapsed
from ..table.disputes import DisputeClosed
from ..table.seats import PlayerSeated, PlayerUnseated, seat_of
from ..table.state import TableContext


def close_behind_leavers(context: TableContext) -> None:
    """Close the disputes and asks of anybody whom the command has just taken out of play."""
    table = context.table
    for event, _ in list(context.events):
        if isinstance(event, PlayerUnseated):
            _close(context, seat_of(table, event.player))
        elif isinstance(event, PlayerSeated) and event.seat.role == "spectator":
            _close(context, event.seat)


def _close(context: TableContext, seat: Seat) -> None:
    for dispute in context.table.disputes_of(seat):
        context.emit(DisputeClosed(dispute))
    for ask in context.table.asks:
        if ask.seat == seat.identity:
            context.emit(AskLapsed(ask.number, seat.player))
