"""The XP ledger: every point earned and spent, in order."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.rulesets.edge.advancement.xp import XPAwarded, XPRefunded, XPSpent
from fatelog.domain.rulesets.edge.characters.creation import PcCreated
from fatelog.domain.rulesets.edge.characters.fields import XPCorrected
from fatelog.domain.rulesets.edge.characters.ties import StartingXPLost
from fatelog.domain.rulesets.edge.state import Edge
from fatelog.domain.shared.cast import CharacterRenamed
from fatelog.projections.core.plugin import Fact


class LedgerLine(Struct, frozen=True, kw_only=True):
    """A character's `earned` and `spent` columns sum to their sheet. A refund is negative spending."""

    entry: int
    session: int
    character: str
    """Their latest name."""
    category: str
    reason: str
    earned: int
    spent: int
    available: int
    """The balance after this line."""
    tier: int
    character_id: str


class Ledger(Struct, frozen=True):
    lines: tuple[LedgerLine, ...]


def ledger(facts: Iterable[Fact[Edge]]) -> Ledger:
    lines, names = [], {}
    for fact in facts:
        event = fact.event
        if isinstance(event, PcCreated | CharacterRenamed):
            names[event.character] = event.name
        elif isinstance(event, XPAwarded):
            lines.append(_line(fact, event.category, event.amount, 0))
        elif isinstance(event, StartingXPLost):
            lines.append(_line(fact, "creation", -event.amount, 0))
        elif isinstance(event, XPSpent):
            lines.append(_line(fact, event.category, 0, event.amount))
        elif isinstance(event, XPRefunded):
            lines.append(_line(fact, event.category, 0, -event.amount))
        elif isinstance(event, XPCorrected):
            lines.append(_line(fact, "correction", event.earned, event.spent))
    return Ledger(tuple(replace(line, character=names[line.character_id]) for line in lines))


def _line(fact: Fact[Edge], category: str, earned: int, spent: int) -> LedgerLine:
    event: Any = fact.event
    sheet = fact.state.characters[event.character]
    return LedgerLine(
        entry=entry_of(fact.step),
        session=fact.state.session,
        character=sheet.name,
        category=category,
        reason=event.reason,
        earned=earned,
        spent=spent,
        available=sheet.available,
        tier=fact.state.tier(sheet),
        character_id=sheet.id,
    )
