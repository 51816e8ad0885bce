"""What a rule set in another package is built from. docs/rule-sets.md is the guide, and lists what is public."""

from .domain.core import Owed, Refused, Thing
from .domain.core.field_types import Choice, Flag, Number
from .domain.core.game import Game, Settings
from .domain.language.arguments import Dice, Name, Text, Who
from .domain.language.kinds import Ref, WholeNumber
from .domain.packaged.parts import Command, Event, Moment, Play, Sheet, Trait
from .domain.packaged.underlying import perform, read_field
from .engine.packages.declarations import Extension, Field, RuleSet
from .projections.core.panels import Box, Boxes, Item, Items, Panel, Stat, Stats

__all__ = [
    "Box",
    "Boxes",
    "Choice",
    "Command",
    "Dice",
    "Event",
    "Extension",
    "Field",
    "Flag",
    "Game",
    "Item",
    "Items",
    "Moment",
    "Name",
    "Number",
    "Owed",
    "Panel",
    "Play",
    "Ref",
    "Refused",
    "RuleSet",
    "Settings",
    "Sheet",
    "Stat",
    "Stats",
    "Text",
    "Thing",
    "Trait",
    "Who",
    "WholeNumber",
    "perform",
    "read_field",
]
