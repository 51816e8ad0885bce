"""Contesting an entry."""

from msgspec.structs import replace

from ..core import Refused, limits, listing
from ..core.seat import EVERYONE
from ..language.arguments import Entry, Text
from .state import OpenDispute, Table, TableCommand, TableContext, TableEvent
from .talk import NoteTaken


class DisputeRaised(TableEvent, frozen=True):
    """Somebody contested an entry."""

    dispute: OpenDispute

    def evolve_table(self, table: Table) -> Table:
        return replace(table, disputes=(*table.disputes, self.dispute))


class DisputeReopened(DisputeRaised, frozen=True):
    """What had closed a dispute was itself taken back."""


class DisputeClosed(TableEvent, frozen=True):
    """A contested entry was upheld, overruled or undone."""

    dispute: OpenDispute

    def evolve_table(self, table: Table) -> Table:
        return replace(table, disputes=tuple(each for each in table.disputes if each != self.dispute))


class EntryUpheld(TableEvent, frozen=True):
    """The GM let a contested entry stand."""

    entry: str
    reason: str | None


class Dispute(TableCommand, frozen=True):
    """Contest an entry. The GM answers with `uphold` or `overrule`, and play goes on meanwhile."""

    syntax = "dispute {entry} {reason}"
    topic = "History"
    players = True
    entry: Entry
    reason: Text

    def decide_table(self, context: TableContext) -> None:
        if not context.past.stands(self.entry):
            raise Refused("struck", f"Entry {self.entry} is struck already.")
        own = context.table.disputes_of(context.by)
        if any(each.entry == self.entry for each in own):
            raise Refused("disputed", f"Your dispute of entry {self.entry} is still open.")
        most = limits.LIST if context.by.gm else limits.SEAT_DISPUTES
        limits.within(len(own) + 1, most, "open disputes for one seat")
        context.emit(
            DisputeRaised(
                OpenDispute(
                    context.number, self.entry, context.by.player, _public_reason(context, self.reason)
                )
            )
        )


class Uphold(TableCommand, frozen=True):
    """Let a contested entry stand, which closes its disputes."""

    syntax = "uphold {entry} [because {reason}]"
    topic = "History"
    entry: Entry
    reason: Text | None = None

    def decide_table(self, context: TableContext) -> None:
        disputes = [each for each in context.table.disputes if each.entry == self.entry]
        if not disputes:
            contested = dict.fromkeys(each.entry for each in context.table.disputes)
            hint = f"Disputed now: {listing(contested)}."
            raise Refused("not_disputed", f"Nobody disputes entry {self.entry}.", hint)
        context.emit(EntryUpheld(self.entry, _public_reason(context, self.reason)))
        for dispute in disputes:
            context.emit(DisputeClosed(dispute))


def _public_reason(context: TableContext, reason: str | None) -> str | None:
    """The reason as the table may hear it. That of a hidden line becomes a hidden note."""
    if reason is None or context.audience == EVERYONE:
        return reason
    context.emit(NoteTaken(reason), context.audience)
    return None
