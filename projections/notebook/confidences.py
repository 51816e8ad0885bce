"""What a player has been told in confidence of another character, kept on that character's card."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.entry import EntryDraft
from fatelog.domain.table.sharing import ThingConfided

from ..core.panels import Item, Items, Panel


class Confidence(Struct, frozen=True):
    owner: str
    name: str
    audience: str


def confidences_in(entry: EntryDraft) -> tuple[Confidence, ...]:
    return tuple(
        Confidence(event.owner, event.name, audience)
        for event, audience in entry.events
        if isinstance(event, ThingConfided) and event.owner
    )


def with_confidences(sheet: Panel, heard: Iterable[Confidence]) -> Panel:
    """One that has since been revealed to all is on the sheet already."""
    names = dict.fromkeys(each.name for each in heard if each.owner == sheet.subject)
    shown = {item.text for each in sheet.widgets if isinstance(each, Items) for item in each.items}
    items = tuple(Item(name, hidden=True) for name in names if name not in shown)
    return replace(sheet, widgets=(*sheet.widgets, Items("Confided to you", items))) if items else sheet
