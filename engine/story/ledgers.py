"""A rule set's own ledgers, and that of its currency."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import Struct

from fatelog.domain.core import Seat
from fatelog.projections.core.plugin import StandingEvent
from fatelog.projections.core.story import StoryStep
from fatelog.projections.core.subjects import plain
from fatelog.projections.reports import timeline
from fatelog.projections.spreadsheets.sheet_rows import Values, key_of

from ..storage.log import CampaignLog
from .rows import Rows


def view(log: CampaignLog, viewer: Seat, name: str) -> Struct:
    ledger = log.plugin.ledgers[name]

    def rows(story: Iterable[StoryStep]) -> Iterator[tuple[int, Any]]:
        for move in story:
            game = move.before
            for event, audience in move.step.events:
                if viewer.hears(audience):
                    game = event.evolve(game)
                    if (row := ledger.row(StandingEvent(move.step.number, event, game))) is not None:
                        yield move.entry, row

    return ledger.view(log.game(viewer), Rows(log, viewer, ("ledger", name), rows).all())


def lines(
    log: CampaignLog, viewer: Seat, progress: Callable[[int, int], None] = lambda done, total: None
) -> list[Values]:
    """Those of the rule set's own ledger, or if it keeps none, of its currency."""
    if own := next(iter(log.plugin.ledgers), None):
        found = next(each for each in plain(view(log, viewer, own)).values() if isinstance(each, list))
        return [
            {key_of(key): value for key, value in each.items() if not key.endswith("_id")} for each in found
        ]
    return [dict(each) for each in _of_currency(log, viewer, progress)]


def _of_currency(log: CampaignLog, viewer: Seat, progress: Callable[[int, int], None]) -> list[Values]:
    def rows(story: Iterable[StoryStep]) -> Iterator[tuple[int, Values]]:
        for move in story:
            yield from ((move.entry, row) for row in timeline.ledger(log.plugin, [move], viewer))
            progress(move.entry, log.head)
        progress(log.head, log.head)

    return Rows(log, viewer, "currency", rows).all()
