"""The editor of Fate's Edge, and the links to its pages."""

from collections.abc import Iterator

from fatelog.domain.core import plural
from fatelog.domain.rulesets.edge.characters.sheet import Sheet
from fatelog.domain.rulesets.edge.state import Edge
from fatelog.projections.core.panels import Shortcut
from fatelog.projections.editor.drafts import Editor

from .awards import awards_page
from .downtime import downtime_page
from .sheet import kinds, sheet_page

EDITOR = Editor(
    kinds=kinds,
    sheet=sheet_page,
    character_pages={"downtime": downtime_page},
    gm_pages={"awards": awards_page},
)


def links(state: Edge, sheet: Sheet) -> Iterator[Shortcut]:
    if sheet.creating:
        yield Shortcut(f"Finish creation: {sheet.available} XP left", waiting=True)
    if sheet.pc and state.downtime.running:
        days = plural(state.days_left(sheet), "day")
        waiting = bool(state.unpaid(sheet)) or not sheet.days_used
        yield Shortcut(f"Downtime: {days} and {sheet.available} XP left", "downtime", waiting=waiting)
    if sheet.pc:
        yield Shortcut("XP ledger", subject="ledger")
