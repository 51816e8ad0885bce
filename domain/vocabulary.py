"""All the commands and events of a campaign: its rule set's, the shared ones and the table's."""

from functools import cache
from typing import Any

from .command import Command
from .event import Event
from .language.grammar import Grammar
from .ruleset import RuleSet, declared
from .step import SHARED_COMMANDS, SHARED_EVENTS
from .table import disputes, free_roll, history, questions, seats, talk

_TABLE = (talk, free_roll, seats, disputes, history, questions)
TABLE_COMMANDS: tuple[type[Command[Any]], ...] = declared(Command, *_TABLE)
TABLE_EVENTS: tuple[type[Event[Any]], ...] = tuple(
    each for each in declared(Event, *_TABLE) if each is not history.Rewound
)
_SHORT = {"/r": "/roll", "/gr": "/gmroll"}


class Vocabulary:
    def __init__(
        self, commands: tuple[type[Command[Any]], ...], events: tuple[type[Event[Any]], ...]
    ) -> None:
        self.grammar = Grammar((*commands, *TABLE_COMMANDS, *SHARED_COMMANDS), _SHORT)
        self.events = {each.__name__: each for each in (*events, *TABLE_EVENTS, *SHARED_EVENTS)}
        self.stored: dict[str, type[Command[Any]] | type[Event[Any]]] = {
            **self.grammar.commands,
            **{each.__name__: each for each in (history.Import, history.Fork)},
            **self.events,
        }


def vocabulary(rules: RuleSet[Any]) -> Vocabulary:
    return _vocabulary(rules.commands, rules.events)


_vocabulary = cache(Vocabulary)
