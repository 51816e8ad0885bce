"""A view's paths and values, worded for a reader."""

import re
from typing import Any

_CODE = re.compile(r"[a-z]+(_[a-z]+)+")
"""One of the engine's own values, such as `taken_out`."""


_INITIALS = frozenset({"dv", "gm", "hp", "mp", "npc", "sp", "xp"})


def name_words(name: str) -> str:
    """A word of the rules as a heading: `mild_physical` is "Mild physical"."""
    words = " ".join(word.upper() if word in _INITIALS else word for word in re.split("[_.]", name))
    return words[:1].upper() + words[1:]


def field_words(path: str) -> str:
    return path.replace("_", " ").replace(".", " › ")


def value_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        items = (" or ".join(map(value_words, v)) if isinstance(v, list) else value_words(v) for v in value)
        return "; ".join(items) or "none"
    if isinstance(value, dict):
        return _record_words(value)
    if isinstance(value, str) and _CODE.fullmatch(value):
        return value.replace("_", " ")
    return "none" if value in (None, "") else str(value)


def _record_words(record: dict[str, Any]) -> str:
    """Its name, if it has one, and whatever else in it is set."""
    name = record.get("name")
    details = ", ".join(
        field_words(key) if value is True else f"{field_words(key)} {_nested_words(value)}"
        for key, value in record.items()
        if value and key not in ("id", "name")
    )
    return f"{name} ({details})" if name and details else name or details or "none"


def _nested_words(value: Any) -> str:
    several = isinstance(value, dict | list) and len(value) > 1
    return f"({value_words(value)})" if several else value_words(value)
