"""The XP ledger: every point earned and spent, in order."""

from collections import defaultdict
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.core import Event
from fatelog.domain.rulesets.edge.advancement.xp import XPAwarded, XPRefunded, XPSpent
from fatelog.domain.rulesets.edge.characters.creation import PcCreated
from fatelog.domain.rulesets.edge.characters.fields import XPCorrected
from fatelog.domain.rulesets.edge.characters.ties import StartingXPLost
from fatelog.domain.rulesets.edge.state import Edge
from fatelog.domain.shared.cast import CharacterRenamed
from fatelog.projections.core.panels import Panel
from fatelog.projections.core.plugin import StandingEvent

from .accounts import AccountView, LedgerLine, account, account_panel


class Ledger(Struct, frozen=True):
    lines: tuple[LedgerLine, ...]
    characters: dict[str, AccountView]
    """The player characters in play."""


class _Naming(Struct, frozen=True):
    character: str
    name: str


def ledger_row(standing: StandingEvent[Edge]) -> LedgerLine | _Naming | None:
    match event := standing.event:
        case PcCreated() | CharacterRenamed():
            return _Naming(event.character, event.name)
        case XPAwarded():
            return _line(standing, event.category, event.amount, 0)
        case StartingXPLost():
            return _line(standing, "creation", -event.amount, 0)
        case XPSpent():
            return _line(standing, event.category, 0, event.amount)
        case XPRefunded():
            return _line(standing, event.category, 0, -event.amount)
        case XPCorrected():
            return _line(standing, "correction", event.earned, event.spent)
    return None


def ledger(state: Edge, rows: list[LedgerLine | _Naming]) -> Ledger:
    names = {each.character: each.name for each in rows if isinstance(each, _Naming)}
    lines = [each for each in rows if isinstance(each, LedgerLine)]
    renamed = tuple(replace(line, character=names[line.character_id]) for line in lines)
    return Ledger(renamed, _accounts(state, lines))


def _accounts(state: Edge, lines: list[LedgerLine]) -> dict[str, AccountView]:
    by_character = defaultdict(list)
    for line in lines:
        by_character[line.character_id].append(line)
    return {sheet.name: account(state, sheet, by_character[sheet.id]) for sheet in state.pcs}


def ledger_panels(view: Ledger) -> list[Panel]:
    return [
        account_panel(name, each, [line for line in view.lines if line.character_id == each.id])
        for name, each in view.characters.items()
    ]


def is_award(event: Event[Any]) -> bool:
    """XP that is earned after a game session ends is still that session's. A new character's is not."""
    return isinstance(event, XPAwarded) and event.category != "creation"


def _line(standing: StandingEvent[Edge], category: str, earned: int, spent: int) -> LedgerLine:
    event: Any = standing.event
    sheet = standing.state.characters[event.character]
    return LedgerLine(
        entry=entry_of(standing.step),
        session=standing.state.session,
        character=sheet.name,
        category=category,
        reason=event.reason,
        earned=earned,
        spent=spent,
        available=sheet.available,
        tier=standing.state.tier(sheet),
        character_id=sheet.id,
    )
