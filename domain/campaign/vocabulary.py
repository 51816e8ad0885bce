"""All the commands and events of a campaign: its rule set's, the shared ones and the table's."""

from functools import cache
from typing import Any

from ..core import Command, Event, RuleSet, event
from ..core.ruleset import declared
from ..language.grammar import Grammar
from ..shared import adjust, cast, house, story
from ..table import disputes, free_roll, history, questions, seats, talk

_TABLE = (talk, free_roll, seats, disputes, history, questions)
TABLE_COMMANDS: tuple[type[Command[Any]], ...] = declared(Command, *_TABLE)
TABLE_EVENTS: tuple[type[Event[Any]], ...] = declared(Event, *_TABLE)
SHARED_COMMANDS: tuple[type[Command[Any]], ...] = declared(Command, cast, adjust, story, house)
SHARED_EVENTS: tuple[type[Event[Any]], ...] = declared(Event, event, house, cast, story)
_ALIASES = {"/r": "/roll", "/gr": "/gmroll"}


class Vocabulary:
    def __init__(self, rules: RuleSet[Any]) -> None:
        commands = (*rules.commands, *TABLE_COMMANDS, *SHARED_COMMANDS)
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
