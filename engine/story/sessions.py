"""Where each game session ran."""

from collections.abc import Iterable, Iterator
from typing import Any

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.core import Event, Seat
from fatelog.domain.shared.story import SessionEnded, SessionStarted
from fatelog.projections.core.story import StoryStep

from ..storage.log import CampaignLog
from .rows import Rows


def spans(log: CampaignLog, viewer: Seat) -> list[range]:
    """The entries of each game session, from its start to its end or the latest entry.

    What the rule set counts with a session that has ended, such as its XP, moves that end.
    """

    def marks(story: Iterable[StoryStep]) -> Iterator[tuple[int, tuple[int, Event[Any]]]]:
        for move in story:
            for event, _ in move.step.events:
                if isinstance(event, SessionStarted | SessionEnded) or log.plugin.extends_session(event):
                    yield move.entry, (entry_of(move.step.number), event)

    found: list[range] = []
    for number, event in Rows(log, viewer, "sessions", marks).all():
        if isinstance(event, SessionStarted):
            found.append(range(number, log.head + 1))
        elif isinstance(event, SessionEnded):
            found[-1] = range(found[-1].start, number + 1)
        elif found:
            found[-1] = range(found[-1].start, max(found[-1].stop, number + 1))
    return found
