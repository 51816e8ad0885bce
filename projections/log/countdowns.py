"""Sentences for countdowns, in each game's own words for them."""

from fatelog.domain.core import AnyGame, plural
from fatelog.domain.core.game import Timer
from fatelog.domain.shared.countdowns import events

from ..core.narrator import Moment, Narrator

tells = Narrator()


def _noun(moment: Moment[AnyGame]) -> str:
    return moment.after.countdown_words.countdown


def _reading(timer: Timer, moment: Moment[AnyGame]) -> str:
    done = f", and {moment.after.countdown_words.done}" if timer.done else ""
    return f'"{timer.name}" is at {timer.ticks} of {timer.segments}{done}'


@tells
def _started(event: events.TimerStarted, moment: Moment[AnyGame]) -> str:
    timer, words = event.timer, moment.after.countdown_words
    pace = f" It ticks as each {words.exchange} ends." if timer.each_exchange else ""
    length = plural(timer.segments, words.box, words.boxes)
    return f'The GM sets the {words.countdown} "{timer.name}", of {length}.{pace}'


@tells
def _ticked(event: events.TimerTicked, moment: Moment[AnyGame]) -> str:
    return f"The {_noun(moment)} {_reading(moment.after.timers[event.timer], moment)}."


@tells
def _renamed(event: events.TimerRenamed, moment: Moment[AnyGame]) -> str:
    return f'The {_noun(moment)} "{moment.name(event.timer, "countdown")}" is now called "{event.name}".'


@tells
def _revealed(event: events.TimerRevealed, moment: Moment[AnyGame]) -> str:
    return f"The GM reveals a {_noun(moment)}: {_reading(event.timer, moment)}."


@tells
def _ended(event: events.TimerEnded, moment: Moment[AnyGame]) -> str:
    return f'The {_noun(moment)} "{moment.name(event.timer, "countdown")}" is taken off the table.'
