"""JSON from other tools, in which anything may be missing or of another type."""

import json
import re
from collections.abc import Container, Iterator
from html import unescape

from msgspec import Struct, field

from fatelog.engine.api import FatelogError, Malformed, TooLarge, limits

from .. import bounds

_SURROGATE = re.compile("[\ud800-\udfff]")
_BREAK = re.compile(r"<(?:br|/?(?:p|div|li|tr|h[1-6]))\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)


class Node(Struct, frozen=True):
    """A JSON value and its path. A missing value reads as empty; a wrong type is an error at that path."""

    value: object
    path: str = ""
    seen: set[str] = field(default_factory=set)
    """The paths whose values were asked for. All nodes of one document share it."""

    def __getitem__(self, key: str) -> "Node":
        if self.value is not None and not isinstance(self.value, dict):
            raise self.wrong("an object")
        return Node((self.value or {}).get(key), f"{self.path}.{key}".lstrip("."), self.seen)

    def has(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def either(self, key: str, older: str) -> "Node":
        return self[key if self.has(key) else older]

    def skip(self) -> None:
        """Count all of it as dealt with."""
        self.seen.add(self.path)

    def unread(self, whole: Container[str], key: str = "") -> Iterator[tuple[str, "Node"]]:
        """Each value that nobody asked for, with its key. It does not look inside those with a key in `whole`."""
        if self.path in self.seen or not self.value or self.value in ("0", "false"):
            return
        begun = self.has("value") and self["value"].path in self.seen
        if (key in whole and not begun) or not isinstance(self.value, dict | list):
            yield key, self
        elif isinstance(self.value, list):
            for item in self.each():
                yield from item.unread(whole, key)
        else:
            for inner in self.value:
                yield from self[inner].unread(whole, key if inner == "value" and key else inner)

    @property
    def ticked(self) -> bool:
        if isinstance(self.value, bool):
            self.skip()
        return self.value is True

    @property
    def whole(self) -> int:
        """A whole number, which a form may have saved as text. Nothing counts as 0."""
        if not re.fullmatch(r"(?:[-+]?[0-9]{1,18})?", text := self.text):
            raise self.wrong("a whole number")
        return int(text or 0)

    @property
    def count(self) -> int:
        limits.within(self.whole, limits.LIST, "boxes in a track")
        return self.whole

    def each(self) -> list["Node"]:
        """A list's items, or an object's values."""
        if isinstance(self.value, dict):
            return [self[key] for key in self.value]
        if self.value is not None and not isinstance(self.value, list):
            raise self.wrong("a list")
        return [Node(item, f"{self.path}[{index}]", self.seen) for index, item in enumerate(self.value or ())]

    @property
    def text(self) -> str:
        if isinstance(self.value, dict | list):
            raise self.wrong("text")
        self.skip()
        if isinstance(self.value, float) and self.value.is_integer():
            return str(int(self.value))
        return "" if self.value is None else _SURROGATE.sub("\ufffd", str(self.value)).strip()

    @property
    def prose(self) -> str:
        """The text of an HTML fragment, a line to each paragraph."""
        lines = unescape(_TAG.sub("", _BREAK.sub("\n", self.text))).splitlines()
        return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))

    def wrong(self, wanted: str) -> FatelogError:
        error = Malformed("bad_shape", f"This should be {wanted}.", "Export the character again.")
        return error.at(_SURROGATE.sub("\ufffd", self.path[-200:]))


def read(text: str) -> list[Node]:
    """The objects in a file: one, a list of them, or one to a line."""
    limits.within(text.count("{") + text.count("["), bounds.VALUES, "objects and lists in a file")
    decoder, values, at = json.JSONDecoder(strict=False), [], 0
    gap = re.compile(r"\s*")
    try:
        while (space := gap.match(text, at)) and space.end() < len(text):
            value, at = decoder.raw_decode(text, space.end())
            values += value if isinstance(value, list) else [value]
            limits.within(len(values), limits.CHARACTERS, "characters in a file")
    except json.JSONDecodeError as error:
        failure = Malformed("bad_json", f"This is not valid JSON: {error.msg}.", "Export it again.")
        raise failure.at(f"line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise Malformed("bad_json", "The JSON holds a number with thousands of digits.") from None
    _check_depth(values)
    return [Node(value, f"[{index}]" if len(values) > 1 else "") for index, value in enumerate(values)]


def _check_depth(level: list[object]) -> None:
    for _ in range(bounds.NESTING + 1):
        holders = [
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        ]
        if not holders:
            return
        level = [item for holder in holders for item in holder]
    raise _too_deep()


def _too_deep() -> TooLarge:
    return TooLarge("too_large", f"The limit is {bounds.NESTING} levels of nesting, and this has more.")
