"""Names that a reader could take for one another."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_ALIKE_IN_ASCII = str.maketrans("01i", "oll")
_TITLES = ("GM", "the GM", "Game Master", "the Game Master")


def passes_for(name: str, others: Iterable[str]) -> str | None:
    """The first of the others that this name looks like, whole or up to a colon, as in `Bo: "I agree" Mira`."""
    looks = {_skeleton(name), _skeleton(unicodedata.normalize("NFKC", name).partition(":")[0])} - {""}
    return next((each for each in others if _skeleton(each) in looks), None)


def passes_for_the_gm(name: str) -> bool:
    """The log's sentences begin with a name, so one that only begins like the GM's title counts too."""
    words = re.split(r"[\s:(\[]+", name)
    return any(passes_for(" ".join(words[:count]), _TITLES) for count in (1, 2, 3, len(words)))


def _skeleton(name: str) -> str:
    """The name's letters and digits, each as the plain one that it resembles."""
    letters = name if name.isascii() else "".join(map(_plain, unicodedata.normalize("NFKD", name)))
    kept = "".join(each for each in letters if each.isalnum() and each not in _BLANK_LETTERS)
    return kept.casefold().translate(_ALIKE_IN_ASCII)


@cache
def _plain(letter: str) -> str:
    if letter.isascii() or not letter.isalnum():
        return letter
    from confusable_homoglyphs.confusables import confusables_data  # only names beyond ASCII pay for this

    twins = (str(twin["c"]) for twin in confusables_data.get(letter, ()))
    if plain := next((each for each in twins if each.isascii()), None):
        return plain
    # Unicode's list leaves out most small capitals, whose names give them away.
    small = re.fullmatch(r"LATIN LETTER SMALL CAPITAL (\w)", unicodedata.name(letter, ""))
    return small[1] if small else letter
