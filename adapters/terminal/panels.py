"""Panels, drawn with rich. Users' text goes in as `Text`, so none of it is read as markup."""

import os
from collections.abc import Iterable

from rich import box
from rich.console import Console, Group, RenderableType
from rich.panel import Panel as Frame
from rich.table import Table
from rich.text import Text

from fatelog.engine.api.text import panel_text
from fatelog.projections.core.panels import Panel

from .text import safe

_COLOURS = {"pc": "cyan", "npc": "red", "table": "yellow"}
_STYLES = {
    "": "",
    "strong": "bold",
    "faint": "dim",
    "good": "green",
    "bad": "red",
    "current": "bold yellow",
    "secret": "magenta",
}


def draw(panels: Iterable[Panel]) -> None:
    console = Console(highlight=False, emoji=False, markup=False)
    plain = not console.is_terminal or bool(os.environ.get("NO_COLOR"))
    for panel in panels:
        if plain:
            print(safe(panel_text.as_text(panel)), end="\n\n")
        else:
            console.print(_framed(panel), width=min(console.width, 100))


def _framed(panel: Panel) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, line in panel_text.rows(panel):
        pieces = ((safe(text), _STYLES[tone]) for text, tone in line if text)
        grid.add_row(Text(safe(label)), Text.assemble(*pieces))
    title = Text(safe(panel_text.heading(panel)), "bold")
    return Frame(Group(grid), box.ROUNDED, title=title, title_align="left", border_style=_COLOURS[panel.kind])
