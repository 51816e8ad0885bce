"""What a rule set wants a recap to tell."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from fatelog.domain.core import Event

from .narrator import Moment

Section = Literal["outcomes", "harm", "compels", "advancement"]


class Highlight(Struct, frozen=True):
    section: Section
    when: Callable[[Any, Moment[Any]], bool] = lambda event, moment: True
    tell: Callable[[Any, Moment[Any]], str] | None = None
    """Words it, if its sentence in the log would make no sense alone."""
    whole_step: bool = False
    """Whether all the sentences of its step are told, and not only its own."""


class Fortune(NamedTuple):
    """How well an event went for a character, by one measure. More is better."""

    character: str | None
    measure: str
    amount: int


class Highlights(Struct, frozen=True):
    events: dict[type[Event[Any]], Highlight] = {}
    unsettled: Callable[[Any], Iterable[str]] = lambda state: ()
    """A sentence for each thing that the game carries into the next game session, such as a wound."""
    fortunes: Callable[[Event[Any], Any], Iterable[Fortune]] = lambda event, before: ()
    """Tells whom a ruling helped, from the events that it brought about and those that it prevented."""


def told_under(section: Section, *events: type[Event[Any]]) -> dict[type[Event[Any]], Highlight]:
    return dict.fromkeys(events, Highlight(section))
