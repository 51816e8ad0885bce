"""Errors. Each is data first, so that every front end can word it for its own users."""

from typing import Any, Self

from msgspec import Struct


class Suggestion:
    """A command to suggest by its type's name: one that lacks some arguments, or that cannot be imported."""

    def __init__(self, type: str, /, **fields: Any) -> None:
        self.type = type
        self.fields = fields


class Remedy(Struct, frozen=True):
    """A command that deals with the cause of a refusal."""

    line: str
    command: dict[str, Any]
    """The same, as a typed command."""
    complete: bool
    """False if whoever sends it must first fill in more arguments."""
    yours: bool
    """Whether the seat that was refused may send it."""


class FatelogError(Exception):
    """A stable `code`, a `message` that names the cause, and a `hint` for somebody who types lines.

    A rule may suggest commands after the hint. They become `remedies`, and their lines replace {0} and {1} in it.
    """

    waivable = False
    """Whether the GM can send the same command with `anyway`."""
    remedies: tuple[Remedy, ...] = ()

    def __init__(self, code: str, message: str, hint: str = "", *suggestions: Struct | Suggestion) -> None:
        super().__init__(code, message, hint)
        self.code = code
        self.message = message
        self.hint = hint
        self.suggestions = suggestions
        self.place = ""

    def at(self, place: str) -> Self:
        """Say where in a file the error lies."""
        self.place = place
        return self

    def __str__(self) -> str:
        text = ("\n" if "\n" in self.message else " ").join([self.message, self.hint]).rstrip()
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
