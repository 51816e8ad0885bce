"""Words as a search compares them: without case, accents or punctuation."""

import re
import unicodedata

from msgspec import Struct

from fatelog.domain.core import Malformed, limits

_LONGEST = 40
"""Letters of a word that count."""
_EXCERPT = 200
# Unicode does not count these as a letter with an accent, though anybody who searches does.
_LETTERS = str.maketrans(
    {
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "ħ": "h",
        "ı": "i",
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
        "’": "'",
        "ʼ": "'",
    }
)
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
# These are slow to compile, so that is left until a search uses them.
_RUN = f"[{_UNSPACED}]+"
_WORD = rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+"
_ASCII_WORD = re.compile("[a-z0-9]+")


def simplified(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LETTERS)
    return "".join(each for each in letters if not unicodedata.category(each).startswith("M"))


def words_in(text: str) -> set[str]:
    """O'Neil gives "o", "neil" and "oneil". A script with no spaces gives each of its characters."""
    text = simplified(text)
    return _split(text + " " + text.replace("'", "") if "'" in text else text)


def _split(text: str) -> set[str]:
    return {word[:_LONGEST] for word in re.findall(_ASCII_WORD if text.isascii() else _WORD, text)}


class Query(Struct, frozen=True):
    """A text matches if each of these words begins one of its words, and it holds each run."""

    words: frozenset[str]
    runs: tuple[str, ...]
    """The stretches in a script with no spaces, whose characters must stand together."""

    @classmethod
    def of(cls, text: str) -> "Query":
        limits.within(len(text), limits.NAME, "characters in a search")
        text = simplified(text)
        words = frozenset(_split(text))
        if not words:
            raise Malformed("empty", "There is no word to search for.", "Give some letters or digits.")
        limits.within(len(words), limits.SEARCH_WORDS, "words in a search")
        return cls(words, () if text.isascii() else tuple(re.findall(_RUN, text)))

    def matches(self, text: str) -> bool:
        return len(self._found_in(text)) == len(self.words) and all(
            run in simplified(text) for run in self.runs
        )

    def touches(self, text: str) -> bool:
        """Whether the text has any of the words."""
        return bool(self._found_in(text))

    def _found_in(self, text: str) -> list[str]:
        held = "".join(f" {word}" for word in words_in(text))
        return [word for word in self.words if f" {word}" in held]

    def excerpt(self, text: str) -> str:
        """The text on one line. A long one is cut down to what stands around its first match."""
        text = " ".join(text.split())
        if len(text) <= _EXCERPT:
            return text
        pieces = re.finditer(rf"[^ ]{{1,{_LONGEST}}}", text)
        at = next((piece.start() for piece in pieces if self.touches(piece[0])), 0)
        start = max(0, min(at - _EXCERPT // 4, len(text) - _EXCERPT))
        end = start + _EXCERPT
        return f"{'…' if start else ''}{text[start:end].strip()}{'…' if end < len(text) else ''}"
