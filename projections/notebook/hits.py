"""What a search finds."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ..core.panels import Items, Panel, Stats
from .words import Query


class SearchHit(Struct, frozen=True):
    kind: Literal["sheet", "page", "entry"]
    title: str | None
    """A sheet's character, or a page's title."""
    text: str
    """On one line, and cut down to what stands around the match."""
    entry: int | None
    """The entry that matched, or that last wrote the page."""
    hidden: bool
    step: str | None = None
    """For a step that a ruling put after `entry`, its own number."""


class SearchResults(Struct, frozen=True):
    hits: tuple[SearchHit, ...]
    """Sheets, then pages, then entries. Pages and entries come newest first."""
    more: bool
    """Whether the limit left some out."""

    def lines(self) -> list[str]:
        lines = []
        for kind, heading in (("sheet", "Sheets"), ("page", "Notebook"), ("entry", "Log")):
            if hits := [each for each in self.hits if each.kind == kind]:
                lines += [heading, *map(_line, hits)]
        lines += ["There are more. Add a word to narrow the search."] if self.more else []
        return lines or ["Nothing was found."]


def _line(hit: SearchHit) -> str:
    title = f"{hit.title}: " if hit.title else ""
    return f"{hit.step or hit.entry or '':>5}  {title}{hit.text}{' (hidden)' if hit.hidden else ''}"


def sheet_hit(sheet: Panel, query: Query) -> SearchHit | None:
    """A sheet matches as a whole, and is quoted by those of its lines that have any of the words."""
    lines = list(_lines_of(sheet))
    if not query.matches("\n".join([sheet.title, *(text for text, _ in lines)])):
        return None
    quoted = [(text, hidden) for text, hidden in lines if query.touches(text)]
    text = "; ".join(text for text, _ in quoted) or ("a player character" if sheet.kind == "pc" else "an NPC")
    hidden = sheet.hidden or any(hidden for _, hidden in quoted)
    return SearchHit("sheet", sheet.title, query.excerpt(text), None, hidden)


def _lines_of(sheet: Panel) -> Iterator[tuple[str, bool]]:
    yield sheet.subtitle, False
    for widget in sheet.widgets:
        if isinstance(widget, Stats):
            yield from ((f"{stat.label} {stat.value}", False) for stat in widget.stats)
        elif isinstance(widget, Items):
            for item in widget.items:
                if item.text:
                    yield f"{item.text} ({item.note})" if item.note else item.text, item.hidden
