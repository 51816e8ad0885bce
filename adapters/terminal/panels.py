"""Panels, drawn with rich. Users' text goes in as `Text`, so none of it is read as markup."""

import os
from collections.abc import Iterable

from rich import box
from rich.console import Console, Group, RenderableType
from rich.panel import Panel as Frame
from rich.table import Table
from rich.text import Text

from fatelog.engine.api.text import shown
from fatelog.projections.core.panels import Bar, Boxes, Faces, Item, Items, Map, Panel, Stats, Widget

from .text import safe

_BAR = 20
_COLOURS = {"pc": "cyan", "npc": "red", "table": "yellow"}


def draw(panels: Iterable[Panel]) -> None:
    console = Console(highlight=False, emoji=False, markup=False)
    plain = not console.is_terminal or bool(os.environ.get("NO_COLOR"))
    for panel in panels:
        if plain:
            _print_plain(panel)
        else:
            console.print(_framed(panel), width=min(console.width, 100))


def _heading(panel: Panel) -> str:
    return " - ".join(
        filter(
            None, (panel.title, panel.subtitle, "hidden" if panel.hidden and panel.kind == "table" else "")
        )
    )


def _print_plain(panel: Panel) -> None:
    rows = _rows(panel)
    width = max((len(label) for label, _ in rows), default=0)
    print(safe(_heading(panel)))
    for label, body in rows:
        print(f"  {label:<{width}}  {body.plain}".rstrip())
    print()


def _framed(panel: Panel) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, body in _rows(panel):
        grid.add_row(Text(label), body)
    title = Text(safe(_heading(panel)), "bold")
    return Frame(Group(grid), box.ROUNDED, title=title, title_align="left", border_style=_COLOURS[panel.kind])


def _rows(panel: Panel) -> list[tuple[str, Text]]:
    return [
        (safe(widget.label) if index == 0 else "", line)
        for widget in panel.widgets
        for index, line in enumerate(_lines(widget))
    ]


def _text(*parts: tuple[str, str]) -> Text:
    return Text.assemble(*((safe(text), style) for text, style in parts if text))


def _lines(widget: Widget) -> list[Text]:
    match widget:
        case Stats(stats=stats):
            each = [
                _text((f"{s.label} ", ""), (s.value, "bold"), (s.note and f" ({s.note})", "dim"))
                for s in stats
            ]
            return [Text(", ").join(each)] if each else []
        case Boxes(boxes=boxes):
            return [_text(*(("[X]", "red") if b.marked else (f"[{b.label or ' '}]", "") for b in boxes))]
        case Bar(current=current, maximum=maximum):
            filled = min(_BAR, max(0, round(_BAR * current / maximum))) if maximum > 0 else 0
            return [
                _text(
                    ("#" * filled, "green"), ("." * (_BAR - filled), "dim"), (f" {current}/{maximum}", "bold")
                )
            ]
        case Items(items=items):
            return [_item(item) for item in items]
        case Faces():
            return [
                _text((shown(widget.faces, widget.sides), "bold"), (widget.note and f" {widget.note}", ""))
            ]
        case Map():
            return _zones(widget)


def _item(item: Item) -> Text:
    return _text(
        ("> " if item.mark == "current" else "", "bold yellow"),
        (item.label and f"{item.label}: ", "dim"),
        (item.text or "-", {"current": "bold", "done": "dim"}.get(item.mark, "")),
        (" (done)" if item.mark == "done" else "", "dim"),
        (f" [{item.pips} free]" if item.pips else "", "green"),
        (item.note and f"  {item.note}", "dim"),
        (" (hidden)" if item.hidden else "", "magenta"),
    )


def _zones(widget: Map) -> list[Text]:
    names = {zone.id: zone.name for zone in widget.zones}
    lines = []
    for zone in widget.zones:
        ways = [
            names[other] + (f" (barrier {border.barrier})" if border.barrier else "")
            for border in widget.borders
            if zone.id in border.between
            for other in border.between
            if other != zone.id
        ]
        here = ", ".join(each.text for each in zone.occupants)
        lines.append(
            _text(
                (zone.name, "bold"),
                (here and f": {here}", ""),
                (f"  to {', '.join(ways)}" if ways else "", "dim"),
            )
        )
    return lines
