"""Taking back a post. Its records stay in the hash chain, and no view is given them again."""

from ..core import NotAllowed, Refused, Suggestion
from ..core.seat import EVERYONE
from ..language.arguments import Entry
from .asks import Unask
from .posts import Post
from .state import TableCommand, TableContext, TableEvent


class EntryRetracted(TableEvent, frozen=True):
    """An entry's words were withdrawn. Only those who could read them are told."""

    entry: int


class Retract(TableCommand, frozen=True):
    """Withdraw talk, a note, a handout or a revision of a page, for good, with any reveal of it. A player may
    retract their own."""

    syntax = "retract {entry}"
    topic = "Talk"
    players = True
    entry: Entry

    def decide_table(self, context: TableContext) -> None:
        past, by, number = context.past, context.by, int(self.entry.partition(".")[0])
        # Asked first, so that a refusal tells a player nothing of somebody else's secret.
        if not by.gm and past.author_of(number).identity != by.identity:
            raise NotAllowed("not_yours", "A player may retract only their own words.", "Ask the GM.")
        if past.retracted_by(number):
            raise Refused("retracted", f"Entry {number} is retracted already.")
        if any((ask.number, ask.seat) == (number, by.identity) for ask in context.table.asks):
            message = f"Entry {number} is an ask, which stays in the log."
            raise Refused("not_a_post", message, "Withdraw it with {0}.", Unask(str(number)))
        events = past.events_of(self.entry)
        if not events or not all(isinstance(event, Post) and by.hears(heard) for event, heard in events):
            message = f"Entry {number} is not talk, a note, a handout or a page."
            hint = "A roll stays in the log. A move can be undone, disputed or overruled."
            raise Refused("not_a_post", message, hint, Suggestion("Dispute", entry=self.entry))
        line_audience = context.audience
        for entry, audience in ((number, events[0][1]), *past.reveals_of(number)):
            context.emit(EntryRetracted(entry), audience)
        context.audience = events[0][1] if line_audience == EVERYONE else line_audience
