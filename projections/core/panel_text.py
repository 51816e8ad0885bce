"""Panels as lines of text, for a terminal or a chat. Each piece has a tone, which a terminal turns into a colour."""

from typing import Literal

from fatelog.domain.core.dice import shown

from .panels import Bar, Boxes, Faces, Item, Items, Map, Panel, Stats, Widget

Tone = Literal["", "strong", "faint", "good", "bad", "current", "secret"]
Line = list[tuple[str, Tone]]

_BAR = 20


def heading(panel: Panel) -> str:
    hidden = "hidden" if panel.hidden and panel.kind == "table" else ""
    return " - ".join(filter(None, (panel.title, panel.subtitle, hidden)))


def rows(panel: Panel) -> list[tuple[str, Line]]:
    """Each line of a panel, with the label that goes beside it."""
    return [
        (widget.label if index == 0 else "", line)
        for widget in panel.widgets
        for index, line in enumerate(_lines(widget))
    ]


def as_text(panel: Panel) -> str:
    lines = rows(panel)
    width = max((len(label) for label, _ in lines), default=0)
    body = (f"  {label:<{width}}  {''.join(text for text, _ in line)}".rstrip() for label, line in lines)
    return "\n".join([heading(panel), *body])


def _lines(widget: Widget) -> list[Line]:
    match widget:
        case Stats(stats=stats):
            line: Line = []
            for stat in stats:
                line += [(", " if line else "", ""), (f"{stat.label} ", ""), (stat.value, "strong")]
                line += [(stat.note and f" ({stat.note})", "faint")]
            return [line] if line else []
        case Boxes(boxes=boxes):
            return [[("[X]", "bad") if box.marked else (f"[{box.label or ' '}]", "") for box in boxes]]
        case Bar(current=current, maximum=maximum):
            filled = min(_BAR, max(0, round(_BAR * current / maximum))) if maximum > 0 else 0
            return [
                [
                    ("#" * filled, "good"),
                    ("." * (_BAR - filled), "faint"),
                    (f" {current}/{maximum}", "strong"),
                ]
            ]
        case Items(items=items):
            return [_item(item) for item in items]
        case Faces():
            return [[(shown(widget.faces, widget.sides), "strong"), (widget.note and f" {widget.note}", "")]]
        case Map():
            return _zones(widget)


def _item(item: Item) -> Line:
    tone: Tone = "strong" if item.mark == "current" else "faint" if item.mark == "done" else ""
    return [
        ("> " if item.mark == "current" else "", "current"),
        (item.label and f"{item.label}: ", "faint"),
        (item.text or "-", tone),
        (" (done)" if item.mark == "done" else "", "faint"),
        (f" [{item.pips} free]" if item.pips else "", "good"),
        (item.note and f"  {item.note}", "faint"),
        (" (hidden)" if item.hidden else "", "secret"),
    ]


def _zones(widget: Map) -> list[Line]:
    names = {zone.id: zone.name for zone in widget.zones}
    lines: list[Line] = []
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
            [
                (zone.name, "strong"),
                (here and f": {here}", ""),
                (f"  to {', '.join(ways)}" if ways else "", "faint"),
            ]
        )
    return lines
