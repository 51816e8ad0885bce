"""The rule sets that there are, and the types that each one takes and gives."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, get_type_hints

from msgspec import Struct

from fatelog.domain.campaign import vocabulary
from fatelog.domain.core import Command
from fatelog.domain.language.syntax import WAIVER, syntax_of
from fatelog.projections.core.subjects import CHARACTER, TABLE, TableView

from ..packages.errors import RulesUnavailable
from ..registry import registry
from ..rule_files import named, names, resolve, starting_point


class Types(Struct, frozen=True):
    """The Structs of one family of rule sets, from which a front end can derive schemas."""

    owner: str
    commands: dict[type, str]
    """Each with its usage and help."""
    events: tuple[type, ...]
    views: dict[str, Any] = {}
    named_views: dict[str, Any] = {}


def titles() -> dict[str, str]:
    """Of those that a campaign can start with."""
    own = {name: resolve(name).settings["title"] for name in registry.rule_files}
    return own | {each.name: each.declared.title for each in registry.packages.all()[0]}


def faults() -> list[RulesUnavailable]:
    """Why an installed package's rule set is not among them."""
    return registry.packages.all()[1]


def types() -> Iterator[Types]:
    """Those that all rule sets share, then each family's own."""
    shared = _described((*vocabulary.TABLE_COMMANDS, *vocabulary.SHARED_COMMANDS))
    yield Types("shared", shared, (*vocabulary.TABLE_EVENTS, *vocabulary.SHARED_EVENTS))
    own = {mechanics: registry.plugin(mechanics) for mechanics in registry.mechanics}
    for mechanics, plugin in (own | {each.name: each.plugin for each in registry.packages.all()[0]}).items():
        ledgers = {name: each.view for name, each in plugin.ledgers.items()}
        views = _returned({TABLE: plugin.table, **plugin.views, **ledgers})
        named_views = _returned({CHARACTER: plugin.character, **plugin.named_views})
        yield Types(mechanics, _described(plugin.rules.commands), plugin.rules.events, views, named_views)


def _described(commands: Iterable[type[Command[Any]]]) -> dict[type, str]:
    return {each: f"`{syntax_of(each).usage}` {syntax_of(each).help}" for each in commands}


def _returned(functions: Mapping[str, Callable[..., Any]]) -> dict[str, Any]:
    return {name: get_type_hints(function)["return"] for name, function in functions.items()}
