"""Making the engine's plugin out of what a package declares."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct

from fatelog.domain import core
from fatelog.domain.core import AnyGame, Command, Event, Refused, listing
from fatelog.domain.core.field_types import Number
from fatelog.domain.core.fields import Field, FieldChanged, always, never
from fatelog.domain.core.game import Settings
from fatelog.domain.core.ruleset import words
from fatelog.domain.language.scope import Scope
from fatelog.domain.packaged import characters, parts
from fatelog.projections.core.highlights import Highlight
from fatelog.projections.core.narrator import Narrator
from fatelog.projections.core.odds import Odds, case
from fatelog.projections.core.panels import Panel
from fatelog.projections.core.plugin import RuleSetPlugin

from .declarations import Declaration, Extension, RuleSet

Plugin = RuleSetPlugin[Any]
_HOOKS = ("session_starts", "session_ends", "scene_starts", "scene_ends")


@dataclass(frozen=True, kw_only=True, eq=False)
class _Rules(core.RuleSet[Any]):
    """Rules whose commands and events are listed, and not looked for in modules."""

    listed_commands: tuple[type[Command[Any]], ...]
    listed_events: tuple[type[Event[Any]], ...]
    stamp: int

    @cached_property
    def commands(self) -> tuple[type[Command[Any]], ...]:
        return self.listed_commands

    @cached_property
    def events(self) -> tuple[type[Event[Any]], ...]:
        return self.listed_events

    @property
    def state_version(self) -> int:
        return super().state_version + self.stamp


def new_game(game: RuleSet, stamp: int) -> Plugin:
    """`stamp` changes with the package's code, so that snapshots which other code made are left unread."""
    sheet = game.state.sheet_type()
    if not (isinstance(sheet, type) and issubclass(sheet, parts.Sheet)):
        raise TypeError(
            "Its state must extend `Game[YourSheet, YourSettings]`, with a sheet that is a `Sheet`."
        )
    if strays := [each.name for each in game.fields if each.name not in sheet.__struct_fields__]:
        raise TypeError(f"{sheet.__name__} has no attribute for these fields: {listing(strays)}.")
    rules = _Rules(
        state=game.state,
        settings=_settings_type(game.state),
        modules=(),
        listed_commands=tuple(
            each for each in characters.VERBS if game.traits or each is not characters.RateTrait
        ),
        listed_events=(*characters.EVENTS, FieldChanged),
        stamp=0,
        things={"trait": lambda state: words(game.traits)},
        fields=tuple(_fields(game)),
        reveals={"character": characters.reveal},
        follows=characters.note_first_rolls,
    )
    bare = RuleSetPlugin(rules=rules, narrator=_narrator(characters.EVENTS), currency=_currency(game))
    return _with(bare, game, game.state, stamp)


def extended(base: Plugin, extension: Extension, stamp: int) -> Plugin:
    state = base.rules.state
    if extension.state is not None:
        state = _widened(state, extension.state)
    return _with(base, extension, state, stamp)


def _settings_type(state: type[AnyGame]) -> type[Settings]:
    kind = next(each.type for each in msgspec.structs.fields(state) if each.name == "settings")
    if not (isinstance(kind, type) and issubclass(kind, Settings)):
        raise TypeError(
            "Its state must extend `Game[YourSheet, YourSettings]`, with settings that are `Settings`."
        )
    return kind


def _fields(game: RuleSet) -> Iterator[Field[Any, Any]]:
    for each in game.fields:
        headline = always if isinstance(each.type, Number) else never
        yield Field(each.name, each.label, each.type, public=each.public, headline=headline, exported=always)
    if game.traits:
        yield Field(
            "traits.*",
            "*",
            game.ratings,
            listed=lambda state: game.traits,
            key_kind="trait",
            alias="*",
            command=characters.RateTrait,
        )


def _currency(game: RuleSet) -> tuple[str, str]:
    numbers = [(each.label, each.name) for each in game.fields if isinstance(each.type, Number)]
    numbers += [(trait.title(), f"traits.{trait}") for trait in game.traits]
    if not numbers:
        raise TypeError("Its sheets need a trait, or a field that is a number.")
    return numbers[0]


def _widened(state: type[AnyGame], more: type[Struct]) -> Any:
    added = msgspec.structs.fields(more)
    if taken := [each.name for each in added if hasattr(state, each.name)]:
        raise TypeError(f"The game's state already has these names: {listing(taken)}.")
    defaults = more()
    columns = [(each.name, each.type, getattr(defaults, each.name)) for each in added]
    # The module stays, since the game's everyday words are found beside it.
    return msgspec.defstruct(
        state.__name__, columns, bases=(state,), module=state.__module__, frozen=True, kw_only=True
    )


def _with(base: Plugin, added: Declaration, state: type[AnyGame], stamp: int) -> Plugin:
    """The base, and after each of its parts the declaration's."""
    old = base.rules
    if taken := (added.things.keys() & old.things.keys()) | (
        added.views.keys() & {"table", *base.views, *base.ledgers}
    ):
        raise TypeError(f"The game already has things or views of these names: {listing(sorted(taken))}.")
    changed: dict[str, Any] = {
        "state": state,
        "listed_commands": (*added.verbs, *old.commands),
        "listed_events": (*added.events, *old.events),
        "stamp": getattr(old, "stamp", 0) + stamp,
        "things": {**old.things, **added.things},
        "reveals": {**old.reveals, **dict.fromkeys(added.things, _refuse_to_reveal), **added.reveals},
        "owed": lambda game: (*old.owed(game), *added.owed(game)),
        **{name: _both(getattr(old, name), getattr(added, name)) for name in _HOOKS},
    }
    told = {each: Highlight(each.recap) for each in added.events if each.recap}

    def panels(game: AnyGame) -> Iterable[Panel]:
        return (*base.panels(game), *added.panels(game))

    def odds(before: AnyGame, after: AnyGame, command: Command[Any]) -> Odds | None:
        if isinstance(command, parts.Command) and (chances := command.odds(before)):
            outcomes = case("", chances, str)
            summary = f"{outcomes.chances[0].label}: {outcomes.chances[0].percent:.0f}%."
            return Odds("These are the chances.", (outcomes,), summary=summary)
        return base.odds(before, after, command)

    shown: dict[str, Any] = {
        "rules": _Rules(**_values(old) | changed),
        "narrator": Narrator(base.narrator, _narrator(added.events)),
        "views": {**base.views, **added.views},
        "panels": panels,
        "draws_countdowns": True,  # The base's panels have them by now.
        "odds": odds,
        "highlights": msgspec.structs.replace(base.highlights, events=base.highlights.events | told),
    }
    return RuleSetPlugin(**_values(base) | shown)


def _refuse_to_reveal(play: core.Play[Any], id: str) -> None:
    """Only the package knows what its state holds of a thing. Confiding its name to some players needs no help."""
    name = next(thing.name for thing in Scope(play.rules, play.state).things("secret") if thing.id == id)
    raise Refused(
        "not_revealable",
        f"This game's rules do not say how to reveal {name} to the whole table.",
        "You can reveal it to the players that you name.",
    )


def _values(source: Any) -> dict[str, Any]:
    return {each.name: getattr(source, each.name) for each in fields(source) if each.init}


def _both(first: Callable[[Any], None], second: Callable[[Any], None]) -> Callable[[Any], None]:
    def hook(play: Any) -> None:
        first(play)
        second(play)

    return hook


def _narrator(events: Iterable[type[parts.Event[Any]]]) -> Narrator:
    narrator = Narrator()
    narrator.tellers |= {each: each.sentence for each in events}
    return narrator
