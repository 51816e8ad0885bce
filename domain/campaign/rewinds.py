"""The table's rules for going back: who may undo, and what becomes of entries and disputes."""

from collections.abc import Iterable
from typing import Any

from ..core import AnyGame, Event, NotAllowed, Seat, Suggestion, folded
from ..core.seat import EVERYONE, GM
from ..table.asks import AskAllowed
from ..table.disputes import DisputeClosed, DisputeReopened
from ..table.history import Rewound, Undo
from ..table.state import Table
from .entry import StoredEntry, entry_of


def require_undo_is_open(by: Seat, game: AnyGame) -> None:
    if not (by.gm or game.settings.players_undo):
        raise NotAllowed("no_undo", "At this table only the GM undoes and redoes.")


def require_may_undo(by: Seat, entry: StoredEntry, command: Undo) -> None:
    """A player may undo only their own latest entry, and only if it rolled no dice and revealed nothing."""
    if by.gm:
        return
    if command.to or not _is_author(by, entry) or entry.rewind:
        raise _forbidden("not_yours", "A player may undo only the latest entry, and only their own.", entry)
    if any(isinstance(event, AskAllowed) for event, _ in entry.events):
        raise _forbidden("allowed", "Only the GM can undo a line that they allowed.", entry)
    if any(step.throws for step in entry.steps):
        raise _forbidden("rolled", "Only the GM can undo a roll.", entry)
    if any(event.reveals for event, _ in entry.events):
        raise _forbidden("revealed", "Only the GM can undo an entry that revealed a secret.", entry)


def require_may_redo(by: Seat, undo: StoredEntry) -> None:
    if not by.gm and not _is_author(by, undo):
        raise _forbidden("not_yours", f"That undo was {undo.author}'s.", undo)


def _is_author(by: Seat, entry: StoredEntry) -> bool:
    return entry.steps[0].by.identity == by.identity


def _forbidden(code: str, message: str, entry: StoredEntry) -> NotAllowed:
    hint = 'Use `dispute REF "reason"`, and the GM will rule.'
    return NotAllowed(code, message, hint, Suggestion("Dispute", entry=str(entry.number)))


def struck_and_restored(taken_back: Iterable[StoredEntry]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Which entries are struck, and which stand again, when these are taken back, latest first."""
    stood: dict[int, bool] = {}
    stands: dict[int, bool] = {}
    for entry in taken_back:
        rewind = entry.rewind or Rewound((), ())
        changes = dict.fromkeys((entry.number, *rewind.restored), False) | dict.fromkeys(rewind.struck, True)
        for number, standing in changes.items():
            stood.setdefault(number, not standing)
            stands[number] = standing
    moved = sorted(number for number in stands if stands[number] != stood[number])
    return tuple(n for n in moved if not stands[n]), tuple(n for n in moved if stands[n])


def with_disputes(
    event: Rewound, table: Table, taken_back: Iterable[StoredEntry], overruled: Iterable[str] = ()
) -> list[tuple[Event[Any], str]]:
    """A rewind's event, then those that close the disputes that it settles and reopen those that it unsettles."""
    settled = {*overruled}
    closed = [
        each for each in table.disputes if each.entry in settled or entry_of(each.entry) in event.struck
    ]
    reopened = []
    for entry in taken_back:
        for each, _ in entry.steps[0].events if entry.rewind else ():
            if isinstance(each, DisputeClosed) and entry_of(each.dispute.entry) not in event.struck:
                reopened.append(each.dispute)
            elif isinstance(each, DisputeReopened) and each.dispute in table.disputes:
                closed.append(each.dispute)
    # Somebody who has disputed an entry again since needs no second dispute of it.
    still_open = {(each.entry, each.by) for each in table.disputes if each not in closed}
    seated = {folded(seat.player) for seat in (GM, *table.seats.values()) if seat.role != "spectator"}
    reopened = [each for each in reopened if folded(each.by) in seated]
    returning = {(each.entry, each.by): each for each in reopened if (each.entry, each.by) not in still_open}
    disputes = [*map(DisputeClosed, dict.fromkeys(closed)), *map(DisputeReopened, returning.values())]
    return [(each, EVERYONE) for each in (event, *disputes)]
