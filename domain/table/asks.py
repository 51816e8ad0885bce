"""Asking the GM: a player proposes a line that they may not send, and the GM answers."""

from typing import Any

from msgspec.structs import replace

from ..core import Ambiguous, NotAllowed, Refused, listing
from ..language.arguments import Entry, Line, Text
from .state import OpenAsk, Table, TableCommand, TableContext, TableEvent

TOPIC = "Asking the GM"


class LineAsked(TableEvent, frozen=True):
    """Somebody put a line before the GM. `command` is what it meant then, with ids for names."""

    ask: OpenAsk
    command: dict[str, Any]
    reason: str | None = None

    def evolve_table(self, table: Table) -> Table:
        return replace(table, asks=(*table.asks, self.ask))


class _AskClosed(TableEvent, frozen=True):
    ask: int
    """The entry that asked."""
    by: str
    reason: str | None = None

    def evolve_table(self, table: Table) -> Table:
        return replace(table, asks=tuple(each for each in table.asks if each.number != self.ask))


class AskAllowed(_AskClosed, frozen=True):
    """The GM allowed an asked line, which this entry plays."""


class AskDenied(_AskClosed, frozen=True):
    """The GM turned an asked line down."""


class AskLapsed(_AskClosed, frozen=True):
    """An ask went unanswered, because its player left the table."""


class AskWithdrawn(_AskClosed, frozen=True):
    """Whoever asked took the ask back before it was answered."""


class Ask(TableCommand, frozen=True):
    """Put a line before the GM that your seat or a rule of procedure does not let you send. Nothing is rolled
    until it is allowed, and play goes on meanwhile. End it with `anyway "reason"` to say why. `unask` takes it
    back."""

    syntax = "ask {line}"
    topic = TOPIC
    players = True
    line: Line


class Allow(TableCommand, frozen=True):
    """Play an asked line, and waive the rules that the ask listed. With one ask open, it needs no entry."""

    syntax = "allow [{entry}] [because {reason}]"
    topic = TOPIC
    entry: Entry | None = None
    reason: Text | None = None


class Deny(TableCommand, frozen=True):
    """Turn an asked line down. With one ask open, it needs no entry."""

    syntax = "deny [{entry}] [because {reason}]"
    topic = TOPIC
    entry: Entry | None = None
    reason: Text | None = None

    def decide_table(self, context: TableContext) -> None:
        ask = open_ask(context.table, self)
        context.emit(AskDenied(ask.number, context.table.asker(ask).player, self.reason))


class Unask(TableCommand, frozen=True):
    """Withdraw an ask of your own that the GM has not answered. With one open, it needs no entry."""

    syntax = "unask [{entry}]"
    topic = TOPIC
    players = True
    entry: Entry | None = None

    def decide_table(self, context: TableContext) -> None:
        table, by = context.table, context.by
        own = tuple(each for each in table.asks if each.seat == by.identity)
        if any(str(each.number) == self.entry for each in table.asks if each not in own):
            raise NotAllowed("not_yours", "Only whoever asked can withdraw an ask.", "The GM can deny it.")
        if not own:
            raise Refused("no_ask", "No ask of yours is waiting for an answer.")
        context.emit(AskWithdrawn(open_ask(replace(table, asks=own), self).number, by.player))


def open_ask(table: Table, answer: Allow | Deny | Unask) -> OpenAsk:
    """The ask that an answer means. It never guesses between two, since one may have come in unseen."""
    found = [each for each in table.asks if answer.entry in (None, str(each.number))]
    if len(found) == 1:
        return found[0]
    if not table.asks:
        raise Refused("no_ask", "Nobody is waiting for an answer.")
    hint = f"Open now: {listing(f'{each.number} ({table.asker(each).player})' for each in table.asks[:10])}."
    ways = [replace(answer, entry=str(each.number)) for each in table.asks[:10]]
    if found:
        raise Ambiguous("which_ask", "Several asks are open, so the line must name its entry.", hint, *ways)
    raise Refused("no_ask", f"Entry {answer.entry} is not an open ask.", hint, *ways)
