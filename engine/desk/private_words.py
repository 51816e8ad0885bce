"""Whispers, and who can read a page."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from fatelog.domain.core import Unknown
from fatelog.domain.table.talk import Whispered
from fatelog.projections.notebook.pages import NotebookPage

from ..view import CampaignView

_PAGE = 50
_SCANNED = 2_000
"""Entries at a time, so that recent whispers cost the same in a campaign of any length."""


class WhisperedWords(Struct, frozen=True):
    entry: int
    author: str
    to: tuple[str, ...]
    text: str
    time: str


class Whispers(Struct, frozen=True):
    whispers: list[WhisperedWords]
    """Newest first."""
    more: bool


def whispers(view: CampaignView, before: int | None) -> Whispers:
    last = view.log.head if before is None else min(view.log.head, before - 1)
    found = list(islice(_heard(view, last), _PAGE + 1))
    return Whispers(found[:_PAGE], len(found) > _PAGE)


def _heard(view: CampaignView, last: int) -> Iterator[WhisperedWords]:
    for end in range(last, 0, -_SCANNED):
        for number in reversed(view.log.holding(Whispered, max(1, end - _SCANNED + 1), end)):
            entry = view.log.entry(number)
            for event, audience in entry.events:
                if isinstance(event, Whispered) and view.viewer.hears(audience):
                    yield WhisperedWords(number, entry.author, event.to, event.text, entry.time)


def page_and_readers(view: CampaignView, entry: int) -> tuple[NotebookPage, tuple[str, ...]]:
    """The page that an entry put in the notebook, and the players who can read it, as far as the viewer knows."""
    known = [each for each in view.log.revisions() if view.viewer.hears(each.audience)]
    if (revision := next((each for each in known if each.entry == entry), None)) is None:
        raise Unknown("unknown_page", f"Entry {entry} holds no page that you can read.")
    audiences = [each.audience for each in known if each.origin == revision.origin]
    players = (seat for seat in view.log.table.seats.values() if not seat.gm)
    readers = tuple(seat.player for seat in players if any(map(seat.hears, audiences)))
    return view.notebook.read(revision), readers
