"""The types of a sheet's fields. Each has its bounds, and refuses a value outside them."""

import json
from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct

from . import limits
from .errors import Refused
from .text import listing


class Number(Struct, frozen=True):
    least: int = 0
    most: int = limits.NUMBER
    nullable: bool = False
    """Whether the view has null for a sheet that lacks it."""

    def annotation(self) -> Any:
        return int | None if self.nullable else int

    def checked(self, path: str, value: int) -> int:
        if not self.least <= value <= self.most:
            raise Refused(
                "out_of_range", f"{path} would be {value:,}, outside {self.least:,} to {self.most:,}."
            )
        return value


class Choice(Struct, frozen=True):
    options: tuple[str, ...]
    code: str = "not_a_choice"

    def annotation(self) -> Any:
        return Literal[self.options]

    def checked(self, path: str, value: Any) -> Any:
        if value not in self.options:
            raise Refused(self.code, f"{path} is {listing(self.options, 'or')}.")
        return value


class Flag(Struct, frozen=True):
    def annotation(self) -> Any:
        return bool

    def checked(self, path: str, value: Any) -> bool:
        if not isinstance(value, bool):
            raise Refused("not_a_flag", f"{path} is `true` or `false`.")
        return value


class Text(Struct, frozen=True):
    """A short text, or none."""

    code: str = "not_a_text"

    def annotation(self) -> Any:
        return str | None

    def checked(self, path: str, value: Any) -> str | None:
        if value is not None and not (isinstance(value, str) and 0 < len(value.strip()) <= limits.NAME):
            raise Refused(self.code, f"{path} holds a name, or `null` for none.")
        return value


class ListOf(Struct, frozen=True):
    """Any number of the options, which are all words or all numbers."""

    item: type
    options: Sequence[Any] = ()
    code: str = "not_a_list"
    normalise: Callable[[Any], Any] = lambda item: item

    def annotation(self) -> Any:
        return tuple[self.item, ...]  # type: ignore[name-defined]

    def checked(self, path: str, value: Any) -> list[Any]:
        items = list(map(self.normalise, value)) if isinstance(value, list) else None
        if items is None or not all(type(each) is self.item and each in self.options for each in items):
            options, example = listing(map(str, self.options), "or"), json.dumps(list(self.options[:1]))
            message = f"{path} is a list, in which each item is {options}."
            raise Refused(self.code, message, f"Give `{example}`, or `[]` for none.")
        return items


FieldType = Number | Choice | Flag | Text | ListOf
