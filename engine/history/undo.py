"""Undo and redo: entries that only name an earlier position."""

from collections.abc import Iterator

from fatelog.domain.campaign import rewinds
from fatelog.domain.campaign.entry import Decision, StoredEntry, entry_of
from fatelog.domain.core import Malformed, Refused, Stale, Suggestion, limits
from fatelog.domain.core.seat import EVERYONE, GM, GM_ONLY
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.table.history import Redone, Undo, Undone
from fatelog.domain.table.talk import NoteTaken

from ..context import CommandContext
from ..storage.log import CampaignLog


def undo(context: CommandContext, parsed: ParsedLine, command: Undo) -> Decision:
    log = context.log
    if command.entry and command.to:
        raise Malformed("undo_what", "Give either an entry or `to`, not both.")
    if "." in (ref := command.entry or command.to or ""):
        message = f"An undo takes whole entries, and {ref} is a step of one."
        raise Refused("not_an_entry", message, "`overrule` takes a step.", Suggestion("Overrule", entry=ref))
    if command.entry and entry_of(ref) != log.position:
        message = f"The latest entry that changed the game is {log.position}, not {ref}."
        raise Stale(
            "not_latest", message, "`overrule` reaches an earlier one.", Suggestion("Overrule", entry=ref)
        )
    taken, base = _walk_back(log, command.to)
    rewinds.require_may_undo(context.by, taken[0], command)
    secret = command.reason is not None and any(entry.steps[0].audience != EVERYONE for entry in taken)
    event = Undone(*rewinds.struck_and_restored(taken), None if secret else command.reason, _redoable(log))
    events = rewinds.with_disputes(event, log.table, taken)
    events += [(NoteTaken(command.reason), GM_ONLY)] if secret and command.reason else []
    return Decision(base, False, (context.heading_step(parsed, events, secret),), log.game(GM, base))


def redo(context: CommandContext, parsed: ParsedLine) -> Decision:
    log = context.log
    if (number := _redoable(log)) is None:
        raise Refused("nothing_to_redo", "There is no undo to take back, or the game has moved on since.")
    entry, base = log.entry(number), log.position_before(number)
    rewinds.require_may_redo(context.by, entry)
    assert entry.rewind
    events = rewinds.with_disputes(
        Redone(entry.rewind.restored, entry.rewind.struck, number), log.table, [entry]
    )
    return Decision(base, False, (context.heading_step(parsed, events),), log.game(GM, base))


def _walk_back(log: CampaignLog, to: str | None) -> tuple[list[StoredEntry], int]:
    """The entries to take back, latest first, and the position before the last of them."""
    if to and (striker := log.struck_by(entry_of(to))):
        hint = f"Name one that stands, such as {striker}."
        raise Refused("struck", f"Entry {to} was struck or replaced by entry {striker}.", hint)
    floor = entry_of(to) if to else log.position - 1
    if log.position <= max(floor, 1):
        raise Refused("nothing_to_undo", f"No move in the game stands after entry {to or 1}.")
    taken: list[StoredEntry] = []
    base = log.position
    for entry, base in _positions(log):
        taken.append(entry)
        if len(taken) > limits.REACH:
            raise beyond_reach(to or "")
        if base <= floor:
            break
    return taken, base


def _positions(log: CampaignLog) -> Iterator[tuple[StoredEntry, int]]:
    """Each entry that moved the game, latest first, with the position that it was made from."""
    position = log.position
    while position > 1:
        entry = log.entry(position)
        position = log.position_before(position) if entry.rewind else entry.base
        yield entry, position


def _redoable(log: CampaignLog) -> int | None:
    """The undo that a redo would take back now."""
    found = log.last_rewind(log.head)
    if found is None or found[1].base != log.position:
        return None
    event = log.entry(found[0]).rewind
    if not isinstance(event, Redone):
        return found[0]
    undone = log.entry(event.undo).rewind
    assert isinstance(undone, Undone)
    return undone.previous_undo


def beyond_reach(ref: str) -> Refused:
    message = f"Entry {ref} is more than {limits.REACH:,} steps back, which is the limit of a rewind."
    hint = "Correct the sheets with {0}, or start again from there with `fatelog fork`."
    return Refused("beyond_reach", message, hint, Suggestion("Adjust"))
