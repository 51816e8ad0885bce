"""What a table calls the keys of its rule file.

A label's key is the setting's, with `*` for any entry of a table or item of a list, and a number for a place in a row.
`KEY=VALUE` labels one of a setting's choices. A setting with no label is called by its key.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct


class Among(Struct, frozen=True):
    """The label of a word that names something which another setting lists. For a table, its keys do."""

    label: str
    names: Callable[[Any], Iterable[str]]
    """Given the settings."""


Labels = Mapping[str, str | Among]

LABELS: Labels = {
    "title": "Name of these rules",
    "players_type_dice": "Players may use real dice, and type the faces",
    "players_undo": "Players may undo their own latest move",
}


def choices(key: str, **labels: str) -> dict[str, str]:
    return {f"{key}={value}": label for value, label in labels.items()}
