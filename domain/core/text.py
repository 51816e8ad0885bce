"""Users' text: how it is cleaned, compared, counted and listed."""

import re
import unicodedata
from collections.abc import Iterable

from .errors import Malformed

_SPACES = "\t\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"
# Marks that arrive unseen with pasted text. The direction overrides could also disguise a line in the log.
_INVISIBLE = "\ufeff\u200b\u00ad\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_CLEAN = str.maketrans(_SPACES + "‘’", " " * len(_SPACES) + "''", _INVISIBLE)
_PLAIN = str.maketrans("“”„−–‑", '"""---')
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def clean(text: str) -> str:
    """The text with plain spaces and composed accents. Control characters are refused."""
    text = text.strip()
    if text.isascii() and text.isprintable():
        return text
    text = text.translate(_CLEAN).strip()
    if found := CONTROL.search(text):
        raise Malformed(
            "control_character",
            f"The text holds the control character U+{ord(found[0]):04X}.",
            "Remove it, and send one line at a time.",
        )
    return unicodedata.normalize("NFC", text)


def plain(text: str) -> str:
    """The text with straight quotes and minus signs."""
    return text if text.isascii() else text.translate(_PLAIN)


def folded(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFC", plain(name.translate(_CLEAN)).casefold())


def barred(text: str, indent: str = "") -> str:
    """The text with a bar before each line but its first, so that none can pass for an entry or a sentence."""
    first, *rest = text.split("\n")
    return "\n".join([first, *(f"{indent}│ {line}".rstrip() for line in rest)])


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def listing(words: Iterable[str], last: str = "and") -> str:
    """Join words as a sentence does: a, b and c."""
    *rest, final = list(words) or ["nothing"]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint that names the known words closest to this one. It is empty if none is close."""
    from difflib import get_close_matches  # only errors pay for this import

    spelling = {each.casefold(): each for each in known}
    close = get_close_matches(word.casefold(), spelling, cutoff=0.6)
    return f"Did you mean {listing((spelling[each] for each in close), 'or')}?" if close else ""


def nearest(word: str, known: Iterable[str]) -> str:
    """A hint that names the closest of the known words, or failing that, all of a short list."""
    words = {each.casefold(): each for each in known}.values()
    return did_you_mean(word, words) or (f"Try {listing(words, 'or')}." if 0 < len(words) <= 20 else "")
