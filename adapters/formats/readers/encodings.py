"""A file's bytes as text. One in an older encoding does not say which, so that is guessed, and said."""

import codecs
import re
from itertools import pairwise

from msgspec import Struct

from fatelog.engine.api import Malformed
from fatelog.engine.api.text import decode, encoding_of, listing
from fatelog.projections.spreadsheets.sheet_rows import excerpt, one_line

_OLDER = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "mac-roman": "Mac Roman",
}
_SAMPLE = 200_000
_FOREIGN = re.compile(r"[^\x00-\x7f]")
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")


class Decoded(Struct, frozen=True):
    text: str
    encoding: str
    notices: tuple[str, ...] = ()


def read(data: bytes, encoding: str | None = None) -> Decoded:
    if encoding:
        return _as_told(data, encoding)
    if known := encoding_of(data) or ("utf-8" if _decoded(data, "utf-8") is not None else None):
        return Decoded(decode(data), known.removesuffix("-sig"))
    readings = {name: text for name in _OLDER if (text := _decoded(data, name)) is not None}
    oddness = {name: _oddness(text[:_SAMPLE]) for name, text in readings.items()}
    best = min(oddness, key=oddness.__getitem__)
    text = decode(readings[best].encode())
    rivals = [
        name for name in readings if oddness[name] == oddness[best] and readings[name] != readings[best]
    ]
    if best == "cp1252" and not rivals and not oddness[best]:
        return Decoded(text, best)
    words = (word for word in _WORD.findall(text[:_SAMPLE]) if _FOREIGN.search(word))
    others = listing((name for name in _OLDER if name != best), "or")
    notice = (
        f"The file does not say its encoding. It is read as {_OLDER[best]} ({best}), which gives "
        f'"{excerpt(one_line(next(words, "")), 30)}". If that is misspelt, choose another encoding, such as {others}.'
    )
    return Decoded(text, best, (notice,))


def _as_told(data: bytes, encoding: str) -> Decoded:
    try:
        name = codecs.lookup(encoding).name
        if not re.match(r"utf-(?:8|16|32)|cp|iso|mac|koi8|gb|big5|euc|shift|ascii|tis", name):
            raise LookupError(name)
    except (LookupError, ValueError):
        hint = f"Try {listing(('utf-8', *_OLDER), 'or')}."
        raise Malformed(
            "bad_encoding", f'No encoding is called "{excerpt(one_line(encoding))}".', hint
        ) from None
    if (text := _decoded(data, name)) is None:
        raise Malformed("bad_encoding", f"The file is not written in {name}.", "Choose another encoding.")
    return Decoded(decode(text.removeprefix("\ufeff").encode()), name)


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return None


def _oddness(text: str) -> int:
    """How many things in it no language would write: a sign inside a word, a capital there, or mixed alphabets."""
    odd = 0
    for word in _WORD.findall(text):
        if word.isascii():
            continue
        word = word.lstrip("“„‘«»…–—•¡¿\xa0").rstrip("“”’«»…–—•°\xa0")
        letters = [each for each in word if each.isalpha()]
        cyrillic = sum("\u0400" <= each <= "\u04ff" for each in letters)
        odd += sum(not each.isalpha() and each not in "’–—…\xa0" for each in word) if letters else 0
        odd += sum(a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(word))
        odd += sum(a.isupper() and not a.isascii() and b.islower() for a, b in pairwise(word[1:]))
        odd += 2 * (0 < cyrillic < len(letters))
        odd += not cyrillic and len(letters) > 2 and not any(map(str.isascii, letters))
    return odd
