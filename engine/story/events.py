"""The events that stand, once each and in the story's order, whatever undos and rulings there have been."""

from collections.abc import Iterator
from heapq import merge
from itertools import chain, dropwhile, pairwise
from operator import itemgetter
from typing import Any

from fatelog.domain.campaign.step import Step
from fatelog.domain.core import Seat
from fatelog.domain.table import history
from fatelog.domain.table.state import TableCommand
from fatelog.projections.core.subjects import plain

from ..storage.log import CampaignLog
from .places import moves

StoryEvent = dict[str, Any]


def events_by_place(log: CampaignLog, viewer: Seat, after: int = 0) -> Iterator[tuple[int, StoryEvent]]:
    """The events after entry `after`, each with the entry in whose place it stands."""
    played = moves(log, viewer, after)
    first = next(played, None)
    game = first.before if first else log.game(viewer)
    steps = ((each.entry, each.step) for each in chain([first] if first else [], played))
    for place, step in merge(steps, _talk(log, after), key=itemgetter(0)):
        for event, audience in step.events if step else ():
            if step and viewer.hears(audience):
                scene, game = game.scene, event.evolve(game)
                where = {"step": step.number, "session": game.session, "scene": game.scene or scene}
                yield place, plain(event) | where


def events(log: CampaignLog, viewer: Seat, after: int | str | None = None) -> Iterator[StoryEvent]:
    """`after` is an entry's number, a @label or an event's `step`."""
    step = log.step_of(after, viewer)[0] if isinstance(after, str) else str(max(after or 0, 0))
    if "." not in step:
        return (event for _, event in events_by_place(log, viewer, int(step)))
    # Such a step may have been inserted anywhere, so it has to be looked for.
    rest = dropwhile(lambda event: event["step"] != step, events(log, viewer))
    return dropwhile(lambda event: event["step"] == step, rest)


def _talk(log: CampaignLog, after: int) -> Iterator[tuple[int, Step | None]]:
    """Talk, notes and seats. It gives something for every entry, so that a merge never reads far ahead."""
    struck = log.struck(after + 1, log.head)
    # A ruling holds no talk, and may be very long.
    for last_rewind, next_rewind in pairwise((after, *log.rewinds(after + 1), log.head + 1)):
        for entry in log.entries(last_rewind + 1, next_rewind - 1):
            yield entry.number, None
            for step in () if entry.number in struck else entry.steps:
                command = step.parsed.command
                if isinstance(command, TableCommand) and getattr(command, "topic", "") != history.TOPIC:
                    yield entry.number, step
