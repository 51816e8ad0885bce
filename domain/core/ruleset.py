"""The seam between the engine and a rule set."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from .command import Command
from .errata import Errata
from .event import Event
from .fields import FieldChanged, Fields, paths
from .game import G, Settings
from .mending import Mending

if TYPE_CHECKING:
    from .play import Play

T = TypeVar("T")


class Thing(Struct, frozen=True):
    """Something that a line can name. A word of the rules, such as a trait, is its own id."""

    id: str
    name: str
    owner: str | None = None
    hidden: bool = False


def words(names: Iterable[str]) -> list[Thing]:
    """Words of the rules as things, each once."""
    return [Thing(name, name) for name in dict.fromkeys(names)]


class Owed(Struct, frozen=True):
    """A decision that the table is waiting for."""

    character: str | None
    """Who owes it. None is the GM."""
    what: str
    """It completes "Mira must ...": "absorb 3 shifts"."""
    commands: tuple[Command[Any], ...]
    """Ways to settle it, best first. Each is legal as it stands."""
    blocking: bool = True
    """False for a mere prompt, such as whose turn it is, which the end of a scene may sweep away."""


def _nothing(*_: object) -> None:
    return None


def _none(*_: object) -> Iterable[Any]:
    return ()


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet(Generic[G]):
    """A game's commands, events and settings, and its part in the verbs that all games share."""

    state: type[G]
    settings: type[Settings]
    modules: tuple[ModuleType, ...]
    """Where its commands and events are defined. Help lists the commands in this order."""
    things: Mapping[str, Callable[[G], Iterable[Thing]]] = field(default_factory=dict)
    """What a line can name besides characters and fields, by kind."""
    fields: Fields = ()
    """What a sheet has that can be edited."""
    owed: Callable[[G], Iterable[Owed]] = _none

    renames: Mapping[str, Callable[["Play[G]", str, str], None]] = field(default_factory=dict)
    """By kind of thing; given its id and new name."""
    reveals: Mapping[str, Callable[["Play[G]", str], None]] = field(default_factory=dict)
    """By kind of thing, "character" included; given its id."""
    stranded: Callable[[G, Any], Iterable[str]] = _none
    """A sentence for each thing in play that these new settings would have no place for."""

    mending: Mending = field(default_factory=Mending)
    errata: Errata = ()
    """The rules that have been corrected since its first release."""

    # A beginning's hook runs after its event, and an ending's before.
    session_starts: Callable[["Play[G]"], None] = _nothing
    session_ends: Callable[["Play[G]"], None] = _nothing
    scenario_ends: Callable[["Play[G]"], None] = _nothing
    scene_starts: Callable[["Play[G]"], None] = _nothing
    scene_ends: Callable[["Play[G]"], None] = _nothing
    departs: Callable[["Play[G]", str], None] = _nothing
    """Before a character goes away or retires: refuse, or take them out of what they are in."""
    follows: Callable[["Play[G]"], None] = _nothing
    """After every command, in the same step: whatever happens by itself."""

    @cached_property
    def commands(self) -> tuple[type[Command[Any]], ...]:
        return declared(Command, *self.modules)

    @cached_property
    def events(self) -> tuple[type[Event[Any]], ...]:
        generic = () if all(each.write for each in self.fields) else (FieldChanged,)
        return (*declared(Event, *self.modules), *generic)

    @property
    def state_version(self) -> int:
        """The sum of the revisions of the state's class and its bases. A snapshot of another is not read."""
        return sum(vars(each).get("revision", 0) for each in self.state.__mro__)

    def __post_init__(self) -> None:
        things = {**self.things, "field": lambda state: words(paths(self.fields, state))}
        object.__setattr__(self, "things", things)


def declared(base: type[T], *modules: ModuleType) -> tuple[type[T], ...]:
    """The commands or events that these modules define, in order. A subclass replaces a parent of its own name."""
    found: dict[str, type[T]] = {}
    for module in modules:
        for name, each in vars(module).items():
            own = isinstance(each, type) and issubclass(each, base) and each.__module__ == module.__name__
            if own and not _is_base(each):
                if not issubclass(each, found.get(name, base)):
                    raise TypeError(f"Two commands or events are called {name}.")
                found[name] = each
    return tuple(found.values())


def _is_base(kind: type) -> bool:
    no_verb = issubclass(kind, Command) and not hasattr(kind, "syntax")
    return no_verb or kind.__name__.startswith("_") or "abstract" in vars(kind)
