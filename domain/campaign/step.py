"""A step: one command as it was played, with its dice and the events that it led to."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..core import Event, Seat
from ..core.dice import Throw
from ..core.event import NoticeGiven, RuleWaived, without_prose
from ..core.game import G
from ..core.seat import EVERYONE
from ..language.grammar import ParsedLine


class Step(Struct, frozen=True):
    number: str
    """Its entry's number, with a part such as 12.3 in an entry of several steps. A replay keeps it."""
    origin: int
    """The entry in which its line was typed."""
    by: Seat
    parsed: ParsedLine
    """Its line. The command has ids for names, and no typed dice, which are in `throws`."""
    audience: str
    """Who may read the line and the throws."""
    throws: tuple[Throw, ...]
    events: tuple[tuple[Event[Any], str], ...]
    """Each with its own audience."""

    def restricted(self, audience: str) -> "Step":
        """The step with its line hidden from all but this audience, unless that is everyone."""
        return self if audience == EVERYONE else replace(self, audience=audience)

    def facts(self) -> list[tuple[Any, str]]:
        """The events without waivers, notices and prose, all of which a later release is free to reword."""
        return [
            without_prose(each) for each in self.events if not isinstance(each[0], RuleWaived | NoticeGiven)
        ]

    def waived(self) -> set[str]:
        """The codes of the rules that the GM waived."""
        return {event.code for event, _ in self.events if isinstance(event, RuleWaived)}


def evolve(state: G, events: Iterable[tuple[Event[Any], str]], viewer: Seat) -> G:
    """The state after those of the events that the viewer may know of."""
    for event, audience in events:
        if viewer.hears(audience):
            state = event.evolve(state)
    return state
