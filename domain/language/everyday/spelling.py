"""Putting right the words of a line that are one slip from a word of this table."""

from typing import NamedTuple

from . import english
from .context import ReadingContext
from .forms import Phrasebook
from .tokens import Typed, keys_of

_LONG = 6


class Respelt(NamedTuple):
    typed: Typed
    words: set[str]
    """Those that were put in."""
    certain: bool
    """Whether no slip could be another word. "Shout" for "shoot" could, and "atheltics" could not."""


def respelt(typed: Typed, book: Phrasebook, context: ReadingContext) -> Respelt | None:
    def words_of(*kinds: str) -> set[str]:
        return {key for kind in kinds for thing in context.things(kind)[:200] for key in keys_of(thing.name)}

    names = words_of("character")
    of_the_rules = {*book.spellings, *words_of("trait"), "with"} - names
    known = sorted(of_the_rules | names | words_of(*context.scope.rules.things))
    familiar = english.LITTLE | english.LINKS | english.HEDGES | {*known}
    line, words, certain = typed.line, set[str](), True
    for token in reversed(typed.tokens):
        key = token.key
        if (
            token.shape != "word"
            or len(key) < 4
            or key in familiar
            or book.begins_a_verb(key)
            or f"{key}s" in familiar
        ):
            continue
        halves = ((key[:at], key[at:]) for at in range(3, len(key) - 2))
        if joined := [each for each in halves if all(map(book.begins_a_verb, each))]:  # "endsession"
            line = line[: token.start] + " ".join(joined[0]) + line[token.end :]
            words.update(joined[0])
            certain &= typed.prefixed
        elif near := [each for each in known if english.one_slip_apart(key, each)]:
            line = line[: token.start] + near[0] + line[token.end :]
            words.add(near[0])
            certain &= len(near) == 1 and near[0] in of_the_rules and _only_mistyped(key, near[0])
    return Respelt(Typed(line, context.people), words, certain) if words else None


def _only_mistyped(typed: str, word: str) -> bool:
    """A changed letter, or a slip at either end, too often makes another word."""
    if len(typed) == len(word):
        return len(word) >= _LONG - 1 and sorted(typed) == sorted(word)
    return len(word) >= _LONG and (typed[0], typed[-1]) == (word[0], word[-1])
