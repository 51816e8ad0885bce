"""The seam between the engine and a rule set's projections."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from msgspec import Struct

from fatelog.domain.core import Command, Event, RuleSet
from fatelog.domain.core.game import G

from ..log.narrator import Narrator
from ..spreadsheets.sheet_rows import RowFormat
from .odds import Odds
from .panels import Panel


class Fact(Struct, Generic[G], frozen=True):
    """A standing event, with the number of its step and the game after it."""

    step: str
    event: Event[Any]
    state: G


@dataclass(frozen=True, kw_only=True)
class RuleSetPlugin(Generic[G]):
    """A rule set, and how it is shown. Every function is given only what its viewer may know.

    Views are Structs, and each function's return annotation is published as that view's schema.
    """

    rules: RuleSet[G]
    narrator: Narrator

    character: Callable[[G, Any], Struct]
    table: Callable[[G], Struct]
    """The rule set's own part of the `table` view."""
    views: Mapping[str, Callable[[G], Struct | None]]
    """Other subjects, such as `roll` and `conflict`. None means that there has been none yet."""
    named_views: Mapping[str, Callable[[G, str], Struct]] = field(default_factory=dict)
    """Subjects such as `aspect "Name"`, by kind of thing; given its id."""
    ledgers: Mapping[str, Callable[[Iterable[Fact[G]]], Struct]] = field(default_factory=dict)
    """Subjects that scan the whole standing history."""

    sheet: Callable[[G, Any], Panel]
    panels: Callable[[G], Iterable[Panel]]
    """The table apart from the sheets, as it stands: open rolls, the conflict, the scene."""

    odds: Callable[[G, G, Command[Any]], Odds | None]
    """Given the game before and after a trial of the command with arbitrary dice. None if it has no odds."""
    currency: tuple[str, str]
    """The label and the character view's path of the number that a report charts over time."""
    row_format: RowFormat[G]
    """Its characters as rows of a spreadsheet, and back."""
