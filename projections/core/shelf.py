"""Something on the shelf, as it will look."""

from typing import Any

from msgspec import Struct

from fatelog.domain.core import AnyGame

from .panels import Panel
from .plugin import RuleSetPlugin


class PreparedLine(Struct, frozen=True):
    number: int
    line: str
    fault: str | None
    """Why it would be refused as things stand."""
    text: str = ""
    """The line, in words."""


class PrepView(Struct, frozen=True):
    name: str
    lines: tuple[PreparedLine, ...]
    sentences: tuple[str, ...]
    """What the players would read in their log. Any dice are average ones."""
    panels: tuple[Panel, ...]
    """What it would add to the GM's table, or change there."""

    def listing(self) -> list[str]:
        told = [self.name]
        for each in self.lines:
            told.append(f"{each.number:>4}  {each.line}")
            told += [f"      This would be refused: {each.fault}"] if each.fault else []
        return [*told, "", f"The players will read: {' '.join(self.sentences) or 'nothing.'}"]


def new_panels(plugin: RuleSetPlugin[Any], before: AnyGame, after: AnyGame) -> tuple[Panel, ...]:
    old = list(plugin.panels(before))
    made = (each for id, each in after.characters.items() if id not in before.characters)
    return (
        *(each for each in plugin.panels(after) if each not in old),
        *(plugin.sheet(after, c) for c in made),
    )
