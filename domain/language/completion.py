"""Tab completion: the words that could come next in a line."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from ..core import FatelogError, Malformed, Seat, folded
from .binding import for_players
from .grammar import Grammar, LineParser, actor_of
from .kinds import Kind, Rest
from .scope import Scope
from .syntax import syntax_of, verb_of
from .words import Unclosed, quoted, split


class Completions(Struct, frozen=True):
    start: int
    """Where in the line the word being typed begins. Each choice replaces the line from there."""
    choices: tuple[str, ...]


def complete(line: str, grammar: Grammar, scope: Scope, seat: Seat) -> Completions:
    try:
        _, words = split(line)
        begun = words[-1].text.rpartition("+")[2] if words and not line.endswith((" ", ",", '"')) else ""
        start = len(line) - len(begun)
    except Unclosed as quotation:
        start = quotation.start + len(line) - len(line.lstrip())
        begun = line[start + 1 :]
    except Malformed:
        return Completions(len(line), ())
    key = folded(begun)
    choices = dict.fromkeys(_Completer(grammar, scope, seat).after(line[:start]))
    return Completions(start, tuple(each for each in choices if folded(each.lstrip('"')).startswith(key)))


class _Completer:
    def __init__(self, grammar: Grammar, scope: Scope, seat: Seat) -> None:
        self.grammar = grammar
        self.scope = scope
        self.seat = seat

    def after(self, line: str, depth: int = 0) -> Iterator[str]:
        try:
            line, words = split(line)
        except Malformed:
            return
        actor, words = actor_of(words)
        if not words and actor is None:
            characters = self.scope.things("character")
            yield from (
                f"{quoted(each.name)}:" for each in characters if self.scope.state.obeys(each.id, self.seat)
            )
        yield from self._verbs(tuple(word.key for word in words), actor)
        for syntax in self.grammar.candidates(words) if words else ():
            parser = LineParser(syntax, line, words, actor)
            with suppress(Malformed):
                parser.parse()
            if inner := parser.values.get("line"):
                yield from self.after(inner, depth + 1) if depth < 3 else ()
            else:
                yield from self._arguments(parser)

    def _verbs(self, typed: tuple[str, ...], actor: str | None) -> Iterator[str]:
        for command in self.grammar.commands.values():
            verb = verb_of(command)
            if len(verb) <= len(typed) or verb[: len(typed)] != typed:
                continue
            syntax = syntax_of(command)
            fits = "actor" in syntax.kinds if actor else not (self.seat.gm and "actor" in syntax.required)
            if fits and (self.seat.gm or for_players(command)):
                yield verb[len(typed)]

    def _arguments(self, parser: LineParser) -> Iterator[str]:
        syntax, fields = parser.syntax, {}
        for name, value in parser.values.items():
            if isinstance(value, str) and value:
                with suppress(FatelogError):
                    fields[name] = self.scope.find("character", value).id
        for wanted in parser.words.wanted:
            if isinstance(wanted, Rest) and "line" in syntax.kinds:
                yield from self.after("")
            elif isinstance(wanted, Kind):
                yield from (quoted(each.name, syntax.reserved) for each in wanted.choices(self.scope, fields))
            elif isinstance(wanted, str):
                yield wanted
