"""Every way in which fatelog says no."""

from collections.abc import Iterable


class FatelogError(Exception):
    """A stable `code`, a `message` that names the cause, and a `hint` at what would work."""

    def __init__(self, code: str, message: str, hint: str = "") -> None:
        super().__init__(code, message, hint)
        self.code = code
        self.message = message
        self.hint = hint
        self.place = ""

    def at(self, place: str) -> "FatelogError":
        """Say where in a file the error lies."""
        self.place = place
        return self

    def __str__(self) -> str:
        text = f"{self.message} {self.hint}".rstrip()
        return f"{self.place}: {text}" if self.place else text


class Malformed(FatelogError):
    """The input cannot be read."""


class TooLarge(Malformed):
    """The input is past a stated limit."""


class Ambiguous(FatelogError):
    """A name fits several things."""


class Refused(FatelogError):
    """The input is well formed, and the rules do not allow it."""


class Unknown(Refused):
    """Nothing that the viewer can see has this name."""


class NotAllowed(Refused):
    """The rules would allow it, but not from this seat."""


class Stale(Refused):
    """The table has moved on from the entry that the sender last saw."""


class CheckFailed(FatelogError):
    """An `expect`, a `refuse` or a verification found something else."""


class StorageError(FatelogError):
    """The database cannot be read or written."""


def listing(words: Iterable[str], last: str = "and") -> str:
    """Join words as a sentence does: a, b and c."""
    *rest, final = list(words) or ["nothing"]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def nearest(word: str, known: Iterable[str]) -> str:
    """A hint that names the closest of the known words, or all of a short list."""
    from difflib import get_close_matches  # only errors pay for this import

    spelling = {each.casefold(): each for each in known}
    if close := get_close_matches(word.casefold(), spelling, cutoff=0.6):
        return f"Did you mean {listing((spelling[each] for each in close), 'or')}?"
    return f"Try {listing(spelling.values(), 'or')}." if 0 < len(spelling) <= 20 else ""
