"""The base class of events, and the two that any rule can emit."""

from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

S = TypeVar("S")


class Versioned(Struct, frozen=True, tag=True):
    """Something stored under its class's name, which is therefore permanent.

    A new field needs only a default. Any other change raises `version` and extends `upcast`.
    """

    version: ClassVar[int] = 1

    @classmethod
    def upcast(cls, version: int, fields: dict[str, Any]) -> dict[str, Any]:
        """The fields stored at `version`, as `version + 1` has them."""
        return fields


class Event(Versioned, Generic[S], frozen=True):
    """A past-tense fact. It stores its outcome, so that a later rule fix leaves old games as played."""

    reveals: ClassVar[bool] = False
    """Whether it tells the table a secret, which no player can take back."""

    prose: ClassVar[tuple[str, ...]] = ()
    """Its fields that hold the engine's own wording. A replay ignores them, here and in any Struct inside."""

    abstract: ClassVar[bool] = True
    """Set in a base class that is never emitted itself. Its subclasses do not inherit this."""

    def evolve(self, state: S) -> S:
        """The state after this fact. It never judges, rolls or emits."""
        return state


def without_prose(value: Any) -> Any:
    """An event, or a part of one, in a form that stays equal when a later release rewords it."""
    if isinstance(value, Struct):
        facts = (name for name in value.__struct_fields__ if name not in getattr(value, "prose", ()))
        return type(value), *(without_prose(getattr(value, name)) for name in facts)
    return tuple(map(without_prose, value)) if isinstance(value, tuple) else value


class RuleWaived(Event[Any], frozen=True):
    """The GM set a rule of procedure aside."""

    code: str
    rule: str
    reason: str


class NoticeGiven(Event[Any], frozen=True):
    """Something was allowed that the table should know of."""

    text: str
