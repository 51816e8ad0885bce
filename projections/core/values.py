"""A view's paths and values, worded for a reader."""

import re
from typing import Any

_CODE = re.compile(r"[a-z]+(_[a-z]+)+")
"""One of the engine's own values, such as `taken_out`."""


def field_words(path: str) -> str:
    return path.replace("_", " ").replace(".", " › ")


def value_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        items = (" or ".join(map(value_words, v)) if isinstance(v, list) else value_words(v) for v in value)
        return "; ".join(items) or "none"
    if isinstance(value, str) and _CODE.fullmatch(value):
        return value.replace("_", " ")
    return "none" if value in (None, "") else str(value)
