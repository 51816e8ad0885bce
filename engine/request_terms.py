"""What an open ask would cost if it were allowed now."""

import msgspec

from fatelog.domain.campaign.decider import decide
from fatelog.domain.core import AnyGame, FatelogError
from fatelog.domain.core.dice import middle_face
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.table.asks import LineAsked
from fatelog.domain.table.state import OpenAsk, TableCommand

from .storage.log import CampaignLog


def terms_of(log: CampaignLog, game: AnyGame, ask: OpenAsk) -> str:
    """It is tried on the reader's own `game`, so it tells no secret. Empty if it is free, or no longer fits."""
    asked = next((each for each, _ in log.events_of(str(ask.number)) if isinstance(each, LineAsked)), None)
    kind = log.grammar.commands.get(asked.command["type"]) if asked else None
    if asked is None or kind is None or issubclass(kind, TableCommand):
        return ""
    number = log.head + 1
    try:
        _, after = decide(
            log.rules,
            game,
            ParsedLine("", msgspec.convert(asked.command, kind), waiver="on trial"),
            number=str(number),
            origin=number,
            by=log.table.asker(ask),
            roller=middle_face,
            allowed=True,
        )
    except (FatelogError, msgspec.ValidationError):
        return ""
    return log.plugin.request_terms(game, after)
