"""Parsing a line into a command."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from msgspec import Struct

from ..core import Command, Malformed, did_you_mean, limits
from .kinds import LABEL, Flag, Prose
from .lists import Pairs, Versus
from .syntax import WAIVER, Clause, Syntax, syntax_of, verb_of
from .words import Word, Words, split

_REASON = Prose(limits.TEXT, "a reason")


class ParsedLine(Struct, frozen=True):
    """A line's command, with any `anyway` reason and `@label`. Until it is bound, it holds names, not ids."""

    line: str
    command: Command[Any]
    waiver: str | None = None
    label: str | None = None


class Grammar:
    def __init__(
        self, commands: Iterable[type[Command[Any]]], short: Mapping[str, str] | None = None
    ) -> None:
        self.commands = {command.__name__: command for command in commands}
        self._verbs: dict[str, list[tuple[tuple[str, ...], type[Command[Any]]]]] = {}
        self._lone: dict[str, list[Syntax]] = {}
        """The candidates of each word that begins no longer verb, once it has been met."""
        for command in self.commands.values():
            verb = verb_of(command)
            self._verbs.setdefault(verb[0], []).append((verb, command))
        for alias, word in (short or {}).items():
            self._verbs[alias] = [((alias, *verb[1:]), command) for verb, command in self._verbs[word]]
        self._late = {
            word: frozenset(late for _, command in each for late in command.late_keywords)
            for word, each in self._verbs.items()
        }

    def parse(self, line: str) -> ParsedLine:
        line, words = split(line)
        actor, words = actor_of(words)
        if not words:
            raise Malformed("empty", "The line has no verb.", "`help` lists them.")
        failures: list[tuple[int, Malformed, Syntax]] = []
        for syntax, plain in self._readings(words):
            parser = LineParser(syntax, line, words, actor, plain)
            try:
                return parser.parse()
            except Malformed as error:
                if not plain:
                    failures.append((parser.words.at, error, syntax))
        if not failures:
            raise self._unknown_verb(words)
        _, furthest, syntax = max(failures, key=lambda failure: failure[0])
        furthest.hint = f"{furthest.hint} The form is `{syntax.usage}`.".strip()
        raise furthest

    def _readings(self, words: list[Word]) -> list[tuple[Syntax, Collection[str]]]:
        """The commands to try, each with the keywords to take as plain words. A release's reading is first."""
        keys = tuple(word.key for word in words)
        if self._late.get(keys[0], frozenset()).isdisjoint(keys):
            return [(syntax, ()) for syntax in self.candidates(words)]
        released = [
            (syntax_of(command), command.late_keywords)
            for verb, command in self.verbs_starting_with(keys[0])
            if keys[: len(verb)] == verb and any(word in keys for word in command.late_keywords)
        ]
        # A list of sides would take an option that follows it for more names. With a capital, it is a name.
        last = [
            (syntax, late)
            for syntax, late in released
            if any(isinstance(kind, Versus) for kind in syntax.kinds.values())
            and any(word.text in late for word in words)
        ]
        first = (each for each in released if each not in last)
        return [*first, *((syntax, ()) for syntax in self.candidates(words)), *last]

    def candidates(self, words: list[Word]) -> list[Syntax]:
        """The commands with the longest verb that begins these words."""
        if known := self._lone.get(words[0].key):
            return known
        keys = tuple(word.key for word in words[:3])
        fits = [each for each in self.verbs_starting_with(keys[0]) if keys[: len(each[0])] == each[0]]
        longest = max((len(verb) for verb, _ in fits), default=0)
        found = [syntax_of(command) for verb, command in fits if len(verb) == longest]
        if found and all(len(verb) == 1 for verb, _ in self.verbs_starting_with(keys[0])):
            self._lone[keys[0]] = found
        return found

    def verbs_starting_with(self, word: str) -> list[tuple[tuple[str, ...], type[Command[Any]]]]:
        """The verbs that begin with this word, each with its command."""
        return self._verbs.get(word, [])

    def verbs(self) -> list[str]:
        return list(dict.fromkeys(" ".join(verb) for each in self._verbs.values() for verb, _ in each))

    def _unknown_verb(self, words: list[Word]) -> Malformed:
        first = words[0]
        if longer := self._verbs.get(first.key):
            forms = " or ".join(dict.fromkeys(f"`{' '.join(verb)}`" for verb, _ in longer))
            return Malformed("unknown_verb", f"`{first.text}` is only the start of a verb.", f"Try {forms}.")
        if any(word.key.endswith(":") for word in words[1:4]):
            hint = 'Quote a name with spaces: `"Old Tom": ...`.'
        elif len(words) > 1 and words[1].key in self._verbs:
            hint = f"If that is who acts, add a colon: `{first.text}: {words[1].text} ...`."
        else:
            # A verb that merely shares some letters would mislead: `trouble` is no misspelling of `rules`.
            alike = (verb for verb in self._verbs if verb.lstrip("/")[:2] == first.key.lstrip("/")[:2])
            hint = did_you_mean(first.text, alike) or "`help` lists them."
        return Malformed("unknown_verb", f'"{first.text}" is not a verb of these rules.', hint)


def actor_of(words: list[Word]) -> tuple[str | None, list[Word]]:
    """The `Name:` that opens a line, if one does, and the words after it."""
    if not words:
        return None, words
    first = words[0]
    if ":" in first.key[1:]:
        name, _, rest = first.text.partition(":")
        holder, after = first, words[1:]
    elif len(words) > 1 and words[1].key.startswith(":") and first.key not in ("/me", "/ooc"):
        name, rest = first.text, words[1].text[1:]
        holder, after = words[1], words[2:]
    else:
        return None, words
    joined = [Word(rest, False, holder.end - len(rest), holder.end, rest.lower())] if rest else []
    return name, joined + after


class LineParser:
    """One attempt to read a line as one command, with the keywords in `plain` taken as ordinary words."""

    def __init__(
        self, syntax: Syntax, line: str, words: list[Word], actor: str | None, plain: Collection[str] = ()
    ) -> None:
        self.syntax = syntax
        self.words = Words(line, words, syntax.keywords.difference(plain) if plain else syntax.keywords)
        self.words.at = len(syntax.verb)
        self.values: dict[str, Any] = {} if actor is None else {"actor": actor}
        self.unused = dict(syntax.options)
        for word in plain:
            self.unused.pop(word, None)
        self._positional = list(syntax.positional)
        self._pairs: Clause | None = None
        self._waiver: str | None = None
        self._label: str | None = None

    def parse(self) -> ParsedLine:
        while word := self.words.peek():
            self._read_from(word)
        self._finish()
        return ParsedLine(self.words.line, self.syntax.command(**self.values), self._waiver, self._label)

    def _read_from(self, word: Word) -> None:
        words = self.words
        wants_entry = self._positional and self._positional[0].slots[0].kind.control == "entry"
        if word.key in self.unused:
            words.at += 1
            self._read(self.unused.pop(word.key))
        elif word.key == WAIVER and self.syntax.verb == ("help",) and self._positional:
            words.at += 1
            self.values[self._positional.pop(0).slots[0].field] = WAIVER
        elif word.key == WAIVER and self._waiver is None:
            words.at += 1
            self._waiver = _REASON.read(words)
        elif word.key.startswith("@") and not wants_entry and self._label is None:
            if not LABEL.fullmatch(word.key):
                raise Malformed("bad_label", f"{word.text} is no label.", "Use up to 60 letters and digits.")
            words.at += 1
            self._label = word.key[1:]
        elif word.key in words.keywords:
            raise Malformed("twice", f"`{word.text}` is given twice.", "Quote it if it is a name.")
        elif self._positional:
            self._read(self._positional.pop(0))
        elif self._pairs and words.has_value(None):
            self._read(self._pairs)
        else:
            hint = did_you_mean(word.text, self.unused) or "Put quotes around text with spaces."
            raise Malformed("unexpected", f'"{word.text}" does not belong here.', hint)

    def _read(self, clause: Clause) -> None:
        for part in clause.parts:
            if isinstance(part, str):
                if self.words.take(part, f"`{part}`").key != part:
                    raise Malformed("unexpected", f"The line needs `{part}` after `{clause.keyword}`.")
            elif isinstance(part.kind, Flag):
                self.values[part.field] = True
            elif isinstance(part.kind, Pairs):
                self.values[part.field] = part.kind.extend(self.values.get(part.field, {}), self.words)
                self._pairs = clause
            else:
                self.values[part.field] = part.kind.read(self.words)

    def _finish(self) -> None:
        syntax, wanted = self.syntax, self.words.wanted
        wanted += [clause.slots[0].kind for clause in self._positional[:1]]
        missing = [clause for clause in self._positional if not clause.optional]
        if not missing:
            wanted += self.unused
        missing += [clause for clause in self.unused.values() if not clause.optional]
        if missing:
            lacks = f"`{missing[0].keyword}`" if missing[0].keyword else missing[0].slots[0].field.upper()
            raise Malformed("incomplete", f"The line lacks {lacks}.")
        for clause in self._positional:
            if isinstance((slot := clause.slots[0]).kind, Pairs):
                self.values[slot.field] = {}
        if "actor" in self.values and "actor" not in syntax.kinds:
            raise Malformed(
                "no_actor", f"No character does `{' '.join(syntax.verb)}`.", "Leave the name out."
            )
        if "actor" in syntax.required:
            self.values.setdefault("actor", "")  # binding knows the sender, and fills it in or refuses
