"""A line that tells some story and then gives its command, as in "The water climbs. Rising Tide +2"."""

from collections.abc import Iterator

from ..kinds import Ref
from ..lists import Many
from ..syntax import syntax_of
from . import english
from .forms import Phrasebook, has_audience
from .settling import Reading, ids_in
from .tokens import Typed
from .values import ValueReader

_ENDS = frozenset(".!,;—")
_MOST_CUTS = 3
_DOUBTFUL = (english.HEDGES - english.IN_A_STORY) | english.SECRECY | english.NUMBERS.keys()


def cuts(typed: Typed) -> list[int]:
    """Where the command could begin: after a clause or two of plain words that neither deny nor count."""
    found, words = [], 0
    for at, token in enumerate(typed.tokens[:-1]):
        if token.key in _ENDS and token.shape == "mark":
            # One word before a comma calls on somebody: "Kael, roll damage".
            found += [at + 1] if words > 1 or (words and token.key != ",") else []
        elif token.shape != "word" or token.key in _DOUBTFUL:
            break
        words += token.shape == "word"
    return found[:_MOST_CUTS]


def changes_nothing(story: ValueReader, book: Phrasebook, reading: Reading, said: Typed) -> bool:
    """Whether the story has no word of the rules, no stranger, and nothing that the command has a place for."""
    typed, syntax = story.typed, syntax_of(reading.command)
    if has_audience(reading.command) or "hidden" in syntax.options:
        return False  # It might say who is not to know.
    known = {
        at for start in range(len(typed.keys)) for end, _ in story.mentions(start) for at in range(start, end)
    }
    concerned = set(ids_in(reading.values.values()))
    for at, token in enumerate(typed.tokens):
        if token.key not in said.keys and book.weighty.ends(typed, at):
            return False
        if token.proper and at not in known:
            return False
        if any(concerned.isdisjoint(ids) for ids in _fits(story, reading, at)):
            return False
    return True


def _fits(story: ValueReader, reading: Reading, at: int) -> Iterator[list[str]]:
    """The ids of whatever begins here that could fill one of the command's fields."""
    for kind in syntax_of(reading.command).kinds.values():
        if isinstance(item := kind.item if isinstance(kind, Many) else kind, Ref):
            names = story.names.at(item.kind, at)
            yield from (
                [each.id for each in choice.things] for _, choice in names if choice.fit != "beginning"
            )
