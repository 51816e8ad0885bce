"""The events that stand, once each and in the story's order, whatever undos and rulings there have been."""

from collections.abc import Iterator
from heapq import merge
from itertools import accumulate, dropwhile
from operator import itemgetter
from typing import Any

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.campaign.step import Step, evolve
from fatelog.domain.core import AnyGame, Seat
from fatelog.domain.table import history
from fatelog.domain.table.state import TableCommand
from fatelog.projections.core.subjects import plain

from .storage.log import CampaignLog

StoryEvent = dict[str, Any]


def events_by_place(log: CampaignLog, viewer: Seat, after: int = 0) -> Iterator[tuple[int, StoryEvent]]:
    """The events after entry `after`, each with the entry in whose place it stands."""
    game: AnyGame | None = None
    for place, step, before in merge(_moves(log, viewer, after), _talk(log, after), key=itemgetter(0)):
        game = before or game or _game_after(log, viewer, after)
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


def _moves(log: CampaignLog, viewer: Seat, after: int) -> Iterator[tuple[int, Step | None, AnyGame | None]]:
    """The standing moves in places after an entry, each with the viewer's game before it."""
    game = None
    for run in log.runs():
        if run.last <= after:
            continue
        for entry in log.entries(max(run.first, after + 1), run.last):
            steps = entry.game_steps
            # An inserted step has a late number, and stands with the first step after it.
            places = list(accumulate((entry_of(step.number) for step in reversed(steps)), min))[::-1]
            kept = entry.steps[: run.keeps] if entry.number == run.last else entry.steps
            count = sum(not isinstance(step.parsed.command, TableCommand) for step in kept)
            game = game or log.base_game(viewer, entry)
            for place, step in zip(places[:count], steps, strict=False):
                if place > after:
                    yield place, step, game
                game = evolve(game, step.events, viewer)


def _talk(log: CampaignLog, after: int) -> Iterator[tuple[int, Step | None, AnyGame | None]]:
    """Talk, notes and seats. It gives something for every entry, so that a merge never reads far ahead."""
    struck = log.struck(after + 1, log.head)
    for entry in log.entries(after + 1, log.head):
        yield entry.number, None, None
        for step in () if entry.number in struck else entry.steps:
            command = step.parsed.command
            if isinstance(command, TableCommand) and getattr(command, "topic", "") != history.TOPIC:
                yield entry.number, step, None


def _game_after(log: CampaignLog, viewer: Seat, after: int) -> AnyGame:
    """The game in that place of the story: just before the next move, or failing that, as it is now."""
    return next((game for *_, game in _moves(log, viewer, after) if game), log.game(viewer))
