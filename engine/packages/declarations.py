"""What a package's entry point names: a new game, or verbs added to another."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from msgspec import Struct

from fatelog.domain.core import AnyGame, Owed, Thing
from fatelog.domain.core.field_types import Choice, Flag, Number
from fatelog.domain.packaged.parts import Command, Event, Play
from fatelog.projections.core.panels import Panel

Hook = Callable[[Play[Any]], None]


@dataclass(frozen=True)
class Field:
    """An attribute of the sheet, which is then shown, exported and open to the GM's `adjust`."""

    name: str
    label: str
    type: Number | Choice | Flag
    _: KW_ONLY
    public: bool = False
    """Whether the players see it even on a hidden sheet."""


@dataclass(frozen=True, kw_only=True)
class Declaration:
    title: str
    verbs: Sequence[type[Command[Any]]]
    events: Sequence[type[Event[Any]]] = ()
    things: Mapping[str, Callable[[Any], Iterable[Thing]]] = field(default_factory=dict)
    """What a line can name besides characters and traits, by kind."""
    reveals: Mapping[str, Callable[[Play[Any], str], None]] = field(default_factory=dict)
    """By kind, what `reveal NAME` does with the id of a hidden thing."""
    owed: Callable[[Any], Iterable[Owed]] = lambda state: ()
    views: Mapping[str, Callable[[Any], Struct]] = field(default_factory=dict)
    """Subjects for `show`, `expect`, `why` and HTTP. Each function's return annotation is its schema."""
    panels: Callable[[Any], Iterable[Panel]] = lambda state: ()
    session_starts: Hook = lambda play: None
    session_ends: Hook = lambda play: None
    scene_starts: Hook = lambda play: None
    scene_ends: Hook = lambda play: None


@dataclass(frozen=True, kw_only=True)
class RuleSet(Declaration):
    """A new game."""

    state: type[AnyGame]
    traits: Sequence[str] = ()
    ratings: Number = field(default_factory=Number)
    """The bounds of every trait."""
    fields: Sequence[Field] = ()


@dataclass(frozen=True, kw_only=True)
class Extension(Declaration):
    """Another rule set, with more verbs."""

    extends: str
    state: type[Struct] | None = None
    """Its fields, which all have defaults, are added to the game's state."""
