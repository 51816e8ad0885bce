"""Sheets and the scene as embeds."""

from collections.abc import Iterator

import discord
from msgspec.structs import replace

from fatelog.engine.api import Panel
from fatelog.engine.api.text import panel_text
from fatelog.projections.core.panels import Bar, Boxes, Faces, Stats, Widget

from .message import ALL_EMBEDS, FIELD, FIELDS, TITLE, lines_of, size_of
from .text import blocks, dice, safe, size

_COLOURS = {"pc": 0x3B82F6, "npc": 0xDC2626, "table": 0x16A34A}
_BAR = 10
_NARROW = 60
"""Discord sets up to three fields side by side, which suits one of this size."""
_NO_NAME = "\u200b"


def panel_embeds(panel: Panel) -> list[discord.Embed]:
    """One, unless the panel is too long for it."""
    title, colour = safe(panel.title, TITLE), _COLOURS[panel.kind]
    embeds = [discord.Embed(title=title, description=safe(panel.subtitle, FIELD) or None, colour=colour)]
    if panel.hidden:
        embeds[0].set_footer(text="Hidden from the players")
    for widget in panel.widgets:
        for index, value in enumerate(blocks(_lines(panel, widget), FIELD)):
            name = (index == 0 and safe(widget.label, TITLE)) or _NO_NAME
            if len(embeds[-1].fields) == FIELDS or size_of(embeds[-1:]) + size(name + value) > ALL_EMBEDS:
                embeds.append(discord.Embed(title=title, colour=colour))
            narrow = isinstance(widget, Boxes | Bar) and size(value) <= _NARROW
            embeds[-1].add_field(name=name, value=value, inline=narrow)
    return embeds


def _lines(panel: Panel, widget: Widget) -> Iterator[str]:
    match widget:
        case Stats(stats=stats):
            shown = [
                f"{safe(each.label, 200)} **{safe(each.value, 200) or '-'}**{_note(each.note)}"
                for each in stats
            ]
            yield from (block.replace("\n", " · ") for block in blocks(shown, FIELD // 2))
        case Boxes(boxes=boxes):
            marks = (f"{'☒' if box.marked else '☐'}{safe(box.label, 100)}" for box in boxes)
            yield from (block.replace("\n", " ") for block in blocks(marks, FIELD))
        case Bar(current=current, maximum=maximum):
            full = min(_BAR, max(0, round(_BAR * current / maximum))) if maximum > 0 else 0
            yield f"{'▰' * full}{'▱' * (_BAR - full)} **{current}/{maximum}**"
        case Faces():
            yield f"{dice(widget.faces, widget.sides) if widget.faces else ''} {safe(widget.note, FIELD // 2)}"
        case _:
            for _, line in panel_text.rows(replace(panel, widgets=(widget,))):
                plain = "".join("▸ " if text and tone == "current" else text for text, tone in line)
                yield from lines_of(plain, FIELD)


def _note(note: str) -> str:
    return f" ({safe(note, 100)})" if note else ""
