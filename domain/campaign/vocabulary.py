"""All the commands and events of a campaign: its rule set's, the shared ones and the table's."""

from functools import cache
from typing import Any

from ..core import Command, Event, RuleSet, event
from ..core.ruleset import declared
from ..language.grammar import Grammar
from ..language.syntax import verb_of
from ..shared import adjust, cast, corrections, cuts, house, story
from ..shared.countdowns import events as countdown_events
from ..shared.countdowns import verbs as countdowns
from ..table import (
    asks,
    disputes,
    free_roll,
    history,
    looking,
    lookups,
    notebook,
    questions,
    retraction,
    seats,
    sharing,
    shelf,
    talk,
)

_TABLE = (
    talk,
    retraction,
    notebook,
    sharing,
    free_roll,
    shelf,
    seats,
    asks,
    disputes,
    history,
    looking,
    questions,
    lookups,
)
TABLE_COMMANDS: tuple[type[Command[Any]], ...] = declared(Command, *_TABLE)
TABLE_EVENTS: tuple[type[Event[Any]], ...] = declared(Event, *_TABLE)
SHARED_COMMANDS: tuple[type[Command[Any]], ...] = declared(
    Command, cast, adjust, story, cuts, countdowns, house
)
SHARED_EVENTS: tuple[type[Event[Any]], ...] = declared(
    Event, event, house, cast, corrections, story, cuts, countdown_events
)
_ALIASES = {"/r": "/roll", "/gr": "/gmroll", "/w": "whisper"}


class Vocabulary:
    def __init__(self, rules: RuleSet[Any]) -> None:
        # A rule set's own verb takes the place of a shared one, as `tick` does in Fate's Edge.
        own = {verb_of(each) for each in rules.commands}
        shared = (each for each in SHARED_COMMANDS if verb_of(each) not in own)
        commands = (*rules.commands, *TABLE_COMMANDS, *shared)
        events = (*rules.events, *TABLE_EVENTS, *SHARED_EVENTS)
        self.grammar = Grammar(commands, _ALIASES)
        self.events = {each.__name__: each for each in events}
        self.stored: dict[str, type[Command[Any]] | type[Event[Any]]] = {}
        """Every type that the log can hold, by the name that it is stored under."""
        stored: tuple[Any, ...] = (*commands, history.Import, history.Fork, *events)
        for each in stored:
            if self.stored.setdefault(each.__name__, each) is not each:
                raise TypeError(f"Two commands or events are called {each.__name__}.")


vocabulary = cache(Vocabulary)
