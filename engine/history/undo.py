"""Undo and redo: entries that only name an earlier position."""

from collections.abc import Iterable, Iterator
from typing import Any

from fatelog.domain.campaign.entry import StoredEntry, entry_of
from fatelog.domain.core import Event, Malformed, NotAllowed, Refused, Stale, limits
from fatelog.domain.core.seat import EVERYONE, GM, GM_ONLY
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.table.disputes import DisputeClosed, DisputeReopened
from fatelog.domain.table.history import Redone, Rewound, Undo, Undone
from fatelog.domain.table.talk import NoteTaken

from ..context import CommandContext, Decision

_DISPUTE = 'Use `dispute REF "reason"`, and the GM will rule.'


def undo(context: CommandContext, order: ParsedLine, command: Undo) -> Decision:
    if command.entry and command.to:
        raise Malformed("undo_what", "Give either an entry or `to`, not both.")
    if "." in (ref := command.entry or command.to or ""):
        raise Refused(
            "not_an_entry",
            f"An undo takes whole entries, and {ref} is a step of one.",
            "`overrule` takes a step.",
        )
    if command.entry and entry_of(command.entry) != context.position:
        message = f"The latest entry that changed the game is {context.position}, not {command.entry}."
        raise Stale("not_latest", message, "`overrule` reaches an earlier one.")
    taken, base = _walk_back(context, command.to)
    if not context.by.gm:
        _require_own_slip(context, taken, command)
    struck, restored = _fallen(taken)
    secret = command.reason is not None and any(entry.steps[0].audience != EVERYONE for entry in taken)
    event = Undone(struck, restored, None if secret else command.reason, _redoable(context))
    notes = [(NoteTaken(command.reason), GM_ONLY)] if secret and command.reason else []
    step = context.own_step(order, rewinding(context, event, taken) + notes, GM_ONLY if secret else EVERYONE)
    return Decision(base, False, (step,), context.repository.states.at(base, GM))


def redo(context: CommandContext, order: ParsedLine) -> Decision:
    number = _redoable(context)
    if number is None:
        raise Refused("nothing_to_redo", "There is no undo to take back, or the game has moved on since.")
    journal = context.repository.entries
    entry = journal.entry(number)
    if not context.by.gm and entry.author != context.by.player:
        raise NotAllowed("not_yours", f"That undo was {entry.author}'s.", _DISPUTE)
    assert entry.rewind
    event = Redone(entry.rewind.restored, entry.rewind.struck, number)
    base = journal.head_at(number - 1).position
    step = context.own_step(order, rewinding(context, event, [entry]))
    return Decision(base, False, (step,), context.repository.states.at(base, GM))


def rewinding(
    context: CommandContext, event: Rewound, taken_back: Iterable[StoredEntry], overruled: Iterable[str] = ()
) -> list[tuple[Event[Any], str]]:
    """A rewind's events: itself, and what becomes of the disputes."""
    settled = {*overruled}
    closed = [
        dispute
        for dispute in context.checkpoint.table.disputes
        if dispute.entry in settled or entry_of(dispute.entry) in event.struck
    ]
    reopened = []
    for entry in taken_back:
        for each, _ in entry.steps[0].events if entry.rewind else ():
            if isinstance(each, DisputeClosed) and entry_of(each.dispute.entry) not in event.struck:
                reopened.append(each.dispute)
            elif isinstance(each, DisputeReopened) and each.dispute in context.checkpoint.table.disputes:
                closed.append(each.dispute)
    # Somebody who has disputed an entry again since needs no second dispute of it.
    still_open = {(each.entry, each.by) for each in context.checkpoint.table.disputes if each not in closed}
    returning = {(each.entry, each.by): each for each in reopened if (each.entry, each.by) not in still_open}
    disputes = [*map(DisputeClosed, dict.fromkeys(closed)), *map(DisputeReopened, returning.values())]
    return [(each, EVERYONE) for each in (event, *disputes)]


def _walk_back(context: CommandContext, to: str | None) -> tuple[list[StoredEntry], int]:
    """The entries to take back, latest first, and the position before the last of them."""
    if to and (striker := context.struck_by(entry_of(to))):
        hint = f"Name one that stands, such as {striker}."
        raise Refused("struck", f"Entry {to} was struck or replaced by entry {striker}.", hint)
    floor = entry_of(to) if to else context.position - 1
    if context.position <= max(floor, 1):
        raise Refused("nothing_to_undo", f"No move in the game stands after entry {to or 1}.")
    taken: list[StoredEntry] = []
    base = context.position
    for entry, base in _positions(context):
        taken.append(entry)
        if len(taken) > limits.REACH:
            raise beyond_reach(to or "")
        if base <= floor:
            break
    return taken, base


def _positions(context: CommandContext) -> Iterator[tuple[StoredEntry, int]]:
    """Each entry that moved the game, with the position that it was made from."""
    journal, position = context.repository.entries, context.position
    while position > 1:
        entry = journal.entry(position)
        position = journal.head_at(position - 1).position if entry.rewind else entry.base
        yield entry, position


def _fallen(taken: list[StoredEntry]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Which entries fall, and which stand again, when these are taken back."""
    stood: dict[int, bool] = {}
    stands: dict[int, bool] = {}
    for entry in taken:
        rewind = entry.rewind or Rewound((), ())
        changes = (
            {entry.number: False} | dict.fromkeys(rewind.restored, False) | dict.fromkeys(rewind.struck, True)
        )
        for number, standing in changes.items():
            stood.setdefault(number, not standing)
            stands[number] = standing
    moved = sorted(number for number in stands if stands[number] != stood[number])
    return tuple(n for n in moved if not stands[n]), tuple(n for n in moved if stands[n])


def _require_own_slip(context: CommandContext, taken: list[StoredEntry], command: Undo) -> None:
    entry = taken[0]
    if command.to or entry.author != context.by.player or entry.rewind:
        raise NotAllowed(
            "not_yours", "A player may undo only the latest entry, and only their own.", _DISPUTE
        )
    if any(step.throws for step in entry.steps):
        raise NotAllowed("rolled", "Only the GM can undo a roll.", _DISPUTE)
    if any(event.reveals for event, _ in entry.events):
        raise NotAllowed("revealed", "Only the GM can undo an entry that revealed a secret.", _DISPUTE)


def _redoable(context: CommandContext) -> int | None:
    """The undo that a redo would take back now."""
    repository = context.repository
    found = repository.indexes.last_rewind(context.checkpoint.head.number)
    if found is None or found[1].base != context.position:
        return None
    event = repository.entries.entry(found[0]).rewind
    if not isinstance(event, Redone):
        return found[0]
    undone = repository.entries.entry(event.undo).rewind
    assert isinstance(undone, Undone)
    return undone.previous_undo


def beyond_reach(ref: str) -> Refused:
    return Refused(
        "beyond_reach",
        f"Entry {ref} is more than {limits.REACH:,} steps back, which is the limit of a rewind.",
        "Correct the sheets with `adjust`, or start again from there with `fatelog fork`.",
    )
