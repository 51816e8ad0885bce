"""The base classes of another package's sheets, verbs and events."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal, Protocol, TypeVar

from ..core import command, event
from ..core.dice import FATE
from ..core.game import Character, G
from ..language.kinds import Ref

S = TypeVar("S")
_State = TypeVar("_State", covariant=True)

Trait = Annotated[str, Ref("trait")]


class Sheet(Character, frozen=True, kw_only=True):
    """A character. A game adds its own attributes, each with the value that a newcomer has."""

    traits: dict[str, int] = {}

    def faults(self) -> Iterable[str]:
        """A sentence for each rule that this would break as a new player character."""
        return ()


class Play(Protocol[_State]):
    """A move being decided. These are the parts of the engine's own `Play` that a package may count on."""

    @property
    def state(self) -> _State:
        """The game, with every event that has been emitted so far."""

    def emit(self, event: event.Event[Any], *, hidden: bool = False) -> None:
        """Record a fact. The players' game is made of those that are not hidden."""

    def emit_on(self, character: Character, event: event.Event[Any]) -> None:
        """Record a fact about a sheet, as secret as the sheet is."""

    def roll(self, character: str, purpose: str, count: int = 4, sides: int = FATE) -> tuple[int, ...]:
        """Throw dice. A replay finds them again by character and purpose."""

    def new_id(self, role: str) -> str:
        """An id for a new thing, which a replay gives again."""

    def waivable(self, code: str, message: str) -> None:
        """Refuse, unless the GM has said `anyway`."""

    def permit(self, allowed: bool, message: str) -> None:
        """Unless `allowed`, refuse a player who does not have the GM's word."""


class Moment(Protocol[_State]):
    """The game on either side of one event, as its reader knows it."""

    @property
    def before(self) -> _State: ...

    @property
    def after(self) -> _State: ...

    def name(self, id: str | None, kind: str = "character") -> str:
        """What a character or a thing was called then."""


class Command(command.Command[G], frozen=True):
    """A verb. Its docstring is its help, and its fields are its arguments."""

    topic = "Actions"

    def decide(self, play: Play[G]) -> None:
        """Emit what happens, or raise `Refused`."""
        raise NotImplementedError

    def odds(self, state: G) -> Mapping[str, Fraction] | None:
        """The chance of each outcome, by its name and the hoped-for one first, if the verb rolls."""
        return None


class Event(event.Event[S], frozen=True):
    """A fact, stored under its class's name. It holds its outcome, so `evolve` never judges or rolls."""

    abstract = True
    recap: ClassVar[Literal["outcomes", "harm", "advancement"] | None] = None
    """The heading under which a recap tells of it."""

    def sentence(self, moment: Moment[S]) -> str | None:
        """What the log says. None if a neighbouring event says it all."""
        raise NotImplementedError
