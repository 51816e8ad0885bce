"""Splitting a line into words, and quoting text to go in one."""

import re
from collections.abc import Collection

from msgspec import Struct

from ..core import Malformed, limits
from ..core.text import clean, plain

_TOKEN = re.compile(r'([,;])|(["“”„])|([^ ,;"“”„]+)')
_SIMPLY_QUOTED = re.compile(r'"([^"“”„\\]*)"')
_BARE = re.compile(r"[^\W\d][\w'.-]*")


class Word(Struct, frozen=True):
    text: str
    quoted: bool
    start: int
    end: int
    key: str
    """The text in lower case, for matching keywords. Empty for a quoted word, which is never one."""


class Unclosed(Malformed):
    """A quotation is never closed. `start` is where it began, which completion needs."""

    start = 0


def split(line: str) -> tuple[str, list[Word]]:
    """The cleaned line without its comment, and its words."""
    limits.within(len(line), limits.LINE, "characters in a line")
    line = clean(line)
    at, is_plain = 0, line.isascii()
    if is_plain and '"' not in line and "#" not in line:  # Most lines are so, and need only one pass.
        return line, [Word(each[0], False, *each.span(), each[0].lower()) for each in _TOKEN.finditer(line)]
    words: list[Word] = []
    while found := _TOKEN.search(line, at):
        start, at = found.span()
        if found[2]:
            text, at = _quotation(line, start)
            words.append(Word(text, True, start, at, ""))
        elif found[0] == "#" or (found[0].startswith("#") and not _is_chat(words)):
            break
        else:
            text = found[0] if is_plain else plain(found[0])
            words.append(Word(text, False, start, at, text.lower()))
    return line[: words[-1].end] if words else "", words


def _is_chat(words: list[Word]) -> bool:
    """Whether the rest of the line is free text, in which `#1` is a word and only a lone `#` begins a comment."""
    first, second = (*(word.key for word in words[:2]), "", "")[:2]
    if first.endswith(":"):
        return second == "/me"
    return first in ("/me", "/ooc", "/w", "whisper") and not second.startswith(":")


def _quotation(line: str, start: int) -> tuple[str, int]:
    if simple := _SIMPLY_QUOTED.match(line, start):
        return simple[1], simple.end()
    text: list[str] = []
    depth = 0
    at = start + 1
    while at < len(line):
        char = line[at]
        if char == "\\" and line[at + 1 : at + 2] in ('"', "\\"):
            at += 1
            char = line[at]
        elif char == "“" and line[start] != "„" and line[at - 1] in ' (“"' and "”" in line[at:]:
            depth += 1
            char = '"'
        elif char in '"“”':
            if not depth:
                return "".join(text), at + 1
            depth -= 1
            char = '"'
        text.append(char)
        at += 1
    error = Unclosed("open_quote", "A quotation is never closed.", 'End it with a ".')
    error.start = start
    raise error


def in_quotes(text: str) -> str:
    escaped = text.replace("„", '"').replace("“", '"').replace("”", '"')
    return '"' + escaped.replace("\\", "\\\\").replace('"', '\\"') + '"'


def quoted(name: str, keywords: Collection[str] = ()) -> str:
    """The name, in quotes if it is not one plain word or would be read as a keyword."""
    return name if _BARE.fullmatch(name) and name.lower() not in keywords else in_quotes(name)


class Words:
    """A cursor over a line's words. At the end it lists in `wanted` what could follow, for completion."""

    def __init__(self, line: str, words: list[Word], keywords: Collection[str] = ()) -> None:
        self.line = line
        self.words = words
        self.keywords = keywords
        self.at = 0
        self.wanted: list[object] = []

    def peek(self, ahead: int = 0) -> Word | None:
        at = self.at + ahead
        return self.words[at] if at < len(self.words) else None

    def take(self, wanted: object, what: str) -> Word:
        word = self.peek()
        if word is None:
            self.wanted.append(wanted)
            raise Malformed("incomplete", f"The line ends where it needs {what}.")
        if word.key in (",", ";"):
            raise Malformed("unexpected", f"There is a `{word.text}` where the line needs {what}.")
        self.at += 1
        return word

    def skip(self, key: str) -> bool:
        word = self.peek()
        if word is None or word.key != key:
            return False
        self.at += 1
        return True

    def has_value(self, wanted: object) -> bool:
        """Whether the next word is an argument, rather than a keyword, a label or the end."""
        word = self.peek()
        if word is None:
            self.wanted.append(wanted)
            return False
        return word.quoted or not (word.key in self.keywords or word.key[0] in "@,;")

    def raw(self, start: int) -> str:
        """The line as typed, from word `start` to the last word taken."""
        return self.line[self.words[start].start : self.words[self.at - 1].end]
