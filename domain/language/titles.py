"""A title that follows a verb which also has an `end`."""

from collections.abc import Collection

from ..core import Malformed, limits
from .kinds import Prose
from .scope import Scope
from .words import Words, in_quotes

_ENDINGS = frozenset(["end", "ends", "ended", "over", "done", "finished"])


def _says_it_is_over(text: str) -> bool:
    return text.lower().rstrip(".!?") in _ENDINGS


class Title(Prose):
    """Any name, but one such as "over" needs its quotes: `scene over` does not begin a scene."""

    def __init__(self) -> None:
        super().__init__(limits.NAME, "a name")

    def read(self, words: Words) -> str:
        if (word := words.peek()) and not word.quoted and _says_it_is_over(word.text):
            raise Malformed("unexpected", f'"{word.text}" is a title only if it is in quotes.')
        return super().read(words)

    def write(self, value: str, scope: Scope | None, keywords: Collection[str]) -> str:
        return in_quotes(value) if _says_it_is_over(value) else super().write(value, scope, keywords)
