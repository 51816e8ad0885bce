"""Text that may run to several paragraphs, in a line that can hold no line break."""

import re
from collections.abc import Collection
from typing import Annotated

from ..core import Malformed, limits
from .grammar import actor_of
from .kinds import LABEL, Prose
from .scope import Scope
from .words import Words, in_quotes, split

_LINE_BREAK = re.compile("\r\n?|[\n\u2028\u2029]")
_GOES_ON = re.compile(r'\s*(/\s*)?["“„]')


def tidied(text: str) -> str:
    """The text with one kind of line break, and one empty line between paragraphs."""
    lines = "\n".join(line.rstrip() for line in _LINE_BREAK.split(text))
    return re.sub("\n{3,}", "\n\n", lines).strip()


class Paragraphs(Prose):
    """Each quotation is a paragraph, and a `/` between two makes them lines of one: `"Loot:" "- rope" / "- a key"`."""

    def __init__(self) -> None:
        super().__init__(limits.TEXT, "some text")

    def read(self, words: Words) -> str:
        first = words.take(self, self.what)
        pieces = [first.text]
        while first.quoted and (gap := self._gap(words)):
            pieces += [gap, words.take(self, self.what).text]
        return self._checked("".join(pieces))

    def _gap(self, words: Words) -> str:
        """What goes before the next quotation, or nothing if none follows."""
        word, after = words.peek(), words.peek(1)
        if word and word.quoted:
            return "\n\n"
        return "\n" if after and after.quoted and words.skip("/") else ""

    def _checked(self, text: str) -> str:
        if not (text := tidied(text)):
            raise Malformed("empty", f"There are empty quotes where the line needs {self.what}.")
        limits.within(len(text), self.limit, f"characters in {self.what}")
        return text

    def write(self, value: str, scope: Scope | None, keywords: Collection[str]) -> str:
        paragraphs = tidied(value).split("\n\n")
        return " ".join(" / ".join(map(in_quotes, each.split("\n"))) for each in paragraphs)


class Chat(Paragraphs):
    """As `Paragraphs`, or else the rest of the line just as it was typed, as in a chat."""

    def read(self, words: Words) -> str:
        start = words.at
        if (first := words.peek()) and first.quoted:
            text = super().read(words)
            if all(LABEL.fullmatch(word.key) for word in words.words[words.at :]):
                return text
        words.at = start
        words.take(self, self.what)
        words.at = len(words.words)
        return self._checked(words.raw(start))


def continued(line: str, below: str) -> str | None:
    """The two lines of a script as one, if the second is further indented and goes on with the first's text."""
    indent = len(line) - len(line.lstrip())
    if not (below[: indent + 1].isspace() and _GOES_ON.match(below)):
        return None
    try:
        (bare, words), actor = split(line), actor_of(split(below)[1])[0]
    except Malformed:
        return None
    return f"{line[:indent]}{bare} {below.strip()}" if words and words[-1].quoted and actor is None else None


LongText = Annotated[str, Paragraphs()]
ChatText = Annotated[str, Chat()]
