"""Showing a subject: as a panel where the rule set draws one, and otherwise as its view's paths."""

import json

from fatelog.engine.api import At, Campaign, reading
from fatelog.engine.api.text import leaves

from .panels import draw
from .text import say, say_owed


def show(campaign: Campaign, subject: str | None, name: str | None = None, at: At = None) -> None:
    if subject is None:
        panels = campaign.panels(at=at)
        draw(panels)
        if not panels:
            say("Nothing is in play yet. `help pc` says how to make a character.")
        say_owed(campaign.owed(at=at))
        return
    if panels := reading.panels_of(campaign, subject, name, at):
        draw(panels)
    elif (view := campaign.show(subject, name, at=at)) is None:
        say(f"There has been no {subject.lower()} yet.")
    else:
        _say_view(view)


def _say_view(view: dict[str, object]) -> None:
    for key, value in view.items():
        if isinstance(value, list) and value and all(_is_row(item) for item in value):
            _say_rows(value)
        else:
            for path, leaf in leaves(value, key):
                say(f"{path}: {_cell(leaf)}")


def _is_row(item: object) -> bool:
    return isinstance(item, dict) and not any(isinstance(value, dict | list) for value in item.values())


def _say_rows(rows: list[dict[str, object]]) -> None:
    keys = [key for key in rows[0] if not f"_{key}".endswith("_id")]
    lines = [keys, *([_cell(row[key]) for key in keys] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


def _cell(value: object) -> str:
    return (
        value if isinstance(value, str) else "-" if value is None else json.dumps(value, ensure_ascii=False)
    )
