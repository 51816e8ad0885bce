"""Obligation: the segments that a character owes to each Patron."""

from typing import Annotated

from fatelog.domain.core import Command, Event, Play, Refused, did_you_mean, folded, limits, nearest
from fatelog.domain.core.trust import outside
from fatelog.domain.language.arguments import Name, Who
from fatelog.domain.language.kinds import Prose, WholeNumber

from ..checks import pc_or_none, player_character
from ..state import Edge
from .ties import TOPIC

MOST_SEGMENTS = 1_000
_ONLY_MARKED = outside(0, MOST_SEGMENTS, "Only the GM clears Obligation.")
Patron = Annotated[str, Prose(limits.NAME, "a Patron", suggest="patron")]


class ObligationChanged(Event[Edge], frozen=True):
    """A character marked segments of Obligation to a Patron, or with a negative amount, cleared them."""

    character: str
    patron: str
    amount: int
    reason: str = ""

    def evolve(self, state: Edge) -> Edge:
        owed = state.characters[self.character].obligation
        owed = {**owed, self.patron: owed.get(self.patron, 0) + self.amount}
        return state.change(self.character, obligation={patron: n for patron, n in owed.items() if n})


class MarkObligation(Command[Edge], frozen=True):
    """Mark segments of Obligation to a Patron. The GM clears them with a negative number."""

    syntax = "obligation {patron} {segments} [for {reason}]"
    topic = TOPIC
    actor: Who
    patron: Patron
    segments: Annotated[int, WholeNumber(-MOST_SEGMENTS, MOST_SEGMENTS), _ONLY_MARKED]
    reason: Name | None = None

    def decide(self, play: Play[Edge]) -> None:
        if not self.segments:
            raise Refused("nothing", "That marks no Obligation.", "Give the segments to add or to clear.")
        mark_obligation(play, self.actor, self.patron, self.segments, self.reason or "")

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return pc_or_none(state, actor) is not None


def patrons(state: Edge) -> list[str]:
    return list(dict.fromkeys(patron for sheet in state.pcs for patron in sheet.obligation))


def mark_obligation(play: Play[Edge], character: str, patron: str, segments: int, reason: str = "") -> None:
    sheet = player_character(play.state, character)
    known = (*sheet.obligation, *patrons(play.state))
    patron = next((each for each in known if folded(each) == folded(patron)), patron)
    if (owed := sheet.obligation.get(patron, 0)) + segments < 0:
        hint = "" if owed else nearest(patron, sheet.obligation)
        raise Refused(
            "no_obligation", f"{sheet.name} owes {patron} {owed} Obligation, not {-segments}.", hint
        )
    limits.within(len({*sheet.obligation, patron}), limits.LIST, "Patrons on a sheet")
    limits.within(owed + segments, MOST_SEGMENTS, "segments of Obligation to one Patron")
    play.emit(ObligationChanged(sheet.id, patron, segments, reason))
    if patron not in known and (close := did_you_mean(patron, known)):
        play.notice(f"{patron} is a new Patron. {close}")
    total, most = sum(sheet.obligation.values()) + segments, play.state.settings.obligation.capacity
    if segments > 0 and most is not None and total > most:
        play.notice(f"{sheet.name} owes {total} Obligation in all, which is past the capacity of {most}.")
