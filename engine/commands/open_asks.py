"""Trying each open ask on the game as it stands, so that the GM is offered no `allow` that would be refused."""

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.core import FatelogError, Seat, StorageError
from fatelog.domain.core.dice import faces_of
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.table.asks import Allow
from fatelog.domain.table.history import Ruling, Undo
from fatelog.domain.table.state import OpenAsk

from ..context import CommandContext
from ..storage.log import CampaignLog
from ..view import CampaignView
from .asking import asked_line
from .handler import handle

TRIED_DEPTH = 50
"""Entries. The trial is made after every line, and one that reaches further back would slow the table."""


def seat_view(log: CampaignLog, viewer: Seat) -> CampaignView:
    """The view for somebody who may act on it."""
    return CampaignView(log, viewer, _obstacle)


def _obstacle(log: CampaignLog, gm: Seat, ask: OpenAsk) -> str | None:
    context = CommandContext(log, gm, lambda sides: faces_of(sides)[len(faces_of(sides)) // 2])
    try:
        if _depth(context, ask) > TRIED_DEPTH:
            return "It reaches far back, so preview it before allowing it."
        handle(context, [ParsedLine(f"allow {ask.number}", Allow(str(ask.number)))])
    except StorageError:
        raise
    except FatelogError as error:
        return error.message
    return None


def _depth(context: CommandContext, ask: OpenAsk) -> int:
    """How many entries an asked ruling or undo would go back over."""
    match asked_line(context, ask)[1]:
        case Ruling(entry=ref) | Undo(to=str() as ref):
            return context.log.head - entry_of(ref)
    return 0
