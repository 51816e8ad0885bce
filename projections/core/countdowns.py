"""Countdowns, as a view and as panels."""

from collections.abc import Iterator

from msgspec import Struct

from fatelog.domain.core import AnyGame
from fatelog.domain.core.game import Timer

from .panels import Box, Boxes, Panel, Pointer


class CountdownView(Struct, frozen=True):
    id: str
    name: str
    boxes: int
    marked: int
    done: bool
    each_exchange: bool
    hidden: bool


def countdown_view(state: AnyGame, id: str) -> CountdownView:
    timer = state.timers[id]
    return CountdownView(
        id, timer.name, timer.segments, timer.ticks, timer.done, timer.each_exchange, timer.hidden
    )


def countdown_panels(state: AnyGame) -> Iterator[Panel]:
    for title, hidden in (("Countdowns", False), ("Hidden countdowns", True)):
        if tracks := tuple(_track(state, each) for each in state.timers.values() if each.hidden == hidden):
            yield Panel("table", title, tracks, hidden=hidden)


def _track(state: AnyGame, timer: Timer) -> Boxes:
    label = f"{timer.name} (each {state.countdown_words.exchange})" if timer.each_exchange else timer.name
    boxes = tuple(Box(str(number), number <= timer.ticks) for number in range(1, timer.segments + 1))
    return Boxes(label, boxes, thing=Pointer("countdown", timer.id))
