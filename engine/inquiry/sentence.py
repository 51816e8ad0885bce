"""Finding phrases in a line, whatever their endings and the articles between their words."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from fatelog.domain.language.everyday.tokens import keys_of

T = TypeVar("T")
Places = frozenset[int]
Phrase = tuple[str, ...]

_SKIPPED = frozenset(["a", "an", "the", "'s", "s", "-"])
_ENDING = re.compile(r"(?<=...)(ing|ed|e)$")
_UNCUT = frozenset(["does", "this", "whose", "thing", "need", "being", "here", "rating", "standing", "spent"])


def stem(key: str) -> str:
    """The same for "invoke", "invokes", "invoked" and "invoking". It need not be a word."""
    if key in _UNCUT or len(key) < 4:
        return key
    if key.endswith(("ies", "ied")) and len(key) > 4:
        return f"{key[:-3]}y"
    key = key if key.endswith("ss") else key.removesuffix("s")
    if key in _UNCUT:
        return key
    while ending := _ENDING.search(key):
        key = key[: ending.start()]
        key = key[:-1] if key[-1] == key[-2] and key[-1] not in "lsfe" else key
    return key


def phrase(text: str) -> Phrase:
    return tuple(stem(key) for key in keys_of(text.strip()) if key and key not in _SKIPPED)


@lru_cache(maxsize=4096)
def ways_in(words: str) -> list[list[list[Phrase]]]:
    """Each way of saying something has parts, and each part its choice of phrases."""
    return [
        [[found for each in part.split(",") if (found := phrase(each))] for part in way.split(" + ")]
        for way in words.split(";")
        if way.strip()
    ]


class Sentence:
    def __init__(self, keys: Sequence[str]) -> None:
        self.text = " ".join(keys)
        self.keys = [key for key in keys if key not in _SKIPPED and key.lstrip("+-")[:1].isalnum()]
        self.stems = [stem(key) for key in self.keys]
        self._at: dict[str, list[int]] = {}
        for at, each in enumerate(self.stems):
            self._at.setdefault(each, []).append(at)

    def spans(self, wanted: Phrase) -> list[Places]:
        starts = self._at.get(wanted[0], ()) if wanted else ()
        size = len(wanted)
        return [
            frozenset(range(at, at + size)) for at in starts if tuple(self.stems[at : at + size]) == wanted
        ]

    def find(self, words: str) -> list[Places]:
        """Where each of these is said. Of one with several parts, that is the longest phrase of each."""
        found: list[Places] = []
        for way in ways_in(words):
            parts = [[span for each in part for span in self.spans(each)] for part in way]
            if len(parts) == 1:
                found += parts[0]
            elif all(parts):
                found.append(frozenset().union(*(max(part, key=len) for part in parts)))
        return found

    def has(self, words: str) -> bool:
        return bool(self.find(words))

    def places(self, words: str) -> Places:
        return frozenset().union(*self.find(words))


def covered(spans: Iterable[Places]) -> Places:
    return frozenset().union(*spans)


def fullest(
    found: Iterable[tuple[T, Places]], taken: Places = frozenset(), *, apart: bool = False
) -> dict[T, Places]:
    """What was found, longest first, without whatever is only a piece of something else.

    With `apart`, no two may share even a word.
    """
    kept: dict[T, Places] = {}
    for topic, places in sorted(found, key=lambda each: -len(each[1])):
        if topic in kept or (places.isdisjoint(taken) if apart else not places <= taken):
            kept[topic] = kept.get(topic, frozenset()) | places
            taken |= places
    return kept
