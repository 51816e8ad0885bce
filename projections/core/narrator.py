"""Events as sentences."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from fatelog.domain.core import Event, RuleSet
from fatelog.domain.core.fields import sheet_fields
from fatelog.domain.core.game import G
from fatelog.domain.language.scope import Scope

from .values import name_words

F = TypeVar("F", bound=Callable[..., str | None])


class Moment(Generic[G]):
    """The game on either side of one event, as the reader knows it."""

    def __init__(self, rules: RuleSet[G], before: G, after: G, author: str = "GM") -> None:
        self._rules = rules
        self.before = before
        self.after = after
        self.author = author

    @property
    def scope(self) -> Scope:
        """What could be named just before."""
        return Scope(self._rules, self.before)

    def name(self, id: str | None, kind: str = "character") -> str:
        """What a thing was called then. None is the GM."""
        if id is None:
            return "the GM"
        for state in (self.before, self.after):
            if kind == "character" and id in state.characters:
                return str(state.characters[id].name)
            if kind != "character" and (thing := Scope(self._rules, state).get(kind, id)):
                return thing.name
        return "someone" if kind == "character" else "something unseen"

    def field_label(self, character: str, path: str) -> str:
        """What a sheet calls the field at this path."""
        for state in (self.after, self.before):
            if sheet := state.characters.get(character):
                for field in sheet_fields(self._rules.fields, state, sheet):
                    if field.path == path:
                        return field.label
        return name_words(path)


class Headline(NamedTuple):
    gained: str
    lost: str
    who: Callable[[Any], Iterable[str]]


class Narrator:
    """A sentence for each type of event. A teller gives None where a neighbouring event says it all."""

    def __init__(self, *others: "Narrator") -> None:
        self.tellers: dict[type[Event[Any]], Callable[..., str | None]] = {}
        self.headlines: dict[type[Event[Any]], Headline] = {}
        for other in others:
            self.tellers |= other.tellers
            self.headlines |= other.headlines

    def __call__(self, teller: F) -> F:
        """Register `teller(event, moment)` for the type with which its first parameter is annotated."""
        self.tellers[next(iter(teller.__annotations__.values()))] = teller
        return teller

    def silent(self, *events: type[Event[Any]]) -> None:
        for event in events:
            self.tellers[event] = lambda event, moment: None

    def headline(
        self,
        event: type[Event[Any]],
        gained: str,
        lost: str,
        who: Callable[[Any], Iterable[str]] = lambda event: (event.character,),
    ) -> None:
        """Lead a ruling's plan with one of these if it causes or prevents such an event. The gravest come first.

        They are given the `name` of each character that `who` finds in the event, and `where` it happens.
        """
        self.headlines[event] = Headline(gained, lost, who)

    def tell(self, event: Event[Any], moment: Moment[Any]) -> str | None:
        return self.tellers[type(event)](event, moment)
