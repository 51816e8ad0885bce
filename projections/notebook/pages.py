"""The notebook as one viewer has it: a fold of the revisions that they may read."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.entry import EntryDraft, StoredEntry, entry_of
from fatelog.domain.core import AnyGame, folded
from fatelog.domain.core.seat import EVERYONE
from fatelog.domain.table.notebook import CharacterWrittenUp, HandoutGiven, Writing
from fatelog.domain.table.sharing import Restated

from ..core.panels import Item, Items, Panel

PageKind = Literal["page", "handout", "description", "notes"]


class Revision(Struct, frozen=True):
    """What an entry wrote in the notebook, without the text."""

    entry: int
    kind: PageKind
    subject: str
    """A title, or for a description or notes, a character's id."""
    section: str | None
    audience: str
    origin: int
    """The entry that first held this text. It is an earlier one if this is a reveal."""

    @property
    def of_character(self) -> bool:
        return self.kind in ("description", "notes")


class NotebookPage(Struct, frozen=True):
    """One revision of a page, a handout, or a character's description or notes."""

    kind: PageKind
    title: str
    """For a description or notes, the character's name."""
    section: str | None
    text: str
    """Paragraphs, in simple Markdown."""
    hidden: bool
    """Whether the table as a whole cannot read it."""
    entry: int
    author: str
    time: str

    @property
    def heading(self) -> str:
        return f"{self.title}'s {self.kind}" if self.kind in ("description", "notes") else self.title


def writing_in(entry: EntryDraft) -> tuple[Writing, str, str | None] | None:
    """What an entry puts in the notebook, with its audience and any earlier entry that it restates."""
    for event, audience in entry.events:
        written, origin = (event.secret, event.entry) if isinstance(event, Restated) else (event, None)
        if isinstance(written, Writing):
            return written, audience, origin
    return None


def revision_in(number: int, entry: EntryDraft) -> Revision | None:
    if (found := writing_in(entry)) is None:
        return None
    written, audience, restates = found
    origin = entry_of(restates) if restates else number
    if isinstance(written, CharacterWrittenUp):
        return Revision(number, written.part, written.character, None, audience, origin)
    if isinstance(written, HandoutGiven):
        return Revision(number, "handout", written.title, None, audience, origin)
    return Revision(number, "page", written.title, written.section, audience, origin)


def current(revisions: Iterable[Revision]) -> list[Revision]:
    """The latest revision of each page for each audience, so that a public page never buries a hidden one."""
    latest: dict[tuple[str, str, str], Revision] = {}
    sections: dict[tuple[str, str], str] = {}
    for each in revisions:
        page = (each.kind, folded(each.subject))
        latest[*page, each.audience] = each
        if each.section:
            sections[page] = each.section
    # A text that was revealed is given once, and as public if any copy of it is.
    copies = sorted(latest.items(), key=lambda item: (item[1].audience == EVERYONE, item[1].entry))
    once = {each.origin: replace(each, section=sections.get(key[:2])) for key, each in copies}
    return sorted(once.values(), key=lambda each: each.entry)


def page_of(revision: Revision, entry: StoredEntry, games: Iterable[AnyGame]) -> NotebookPage:
    """A character is called as in the first of `games` that has them."""
    found = writing_in(entry)
    title = revision.subject
    if revision.of_character:
        title = next((game.characters[title].name for game in games if title in game.characters), "someone")
    text, hidden = found[0].text if found else "", revision.audience != EVERYONE
    return NotebookPage(
        revision.kind, title, revision.section, text, hidden, entry.number, entry.author, entry.time
    )


def with_write_ups(sheet: Panel, pages: list[NotebookPage]) -> Panel:
    """A character's panel, with their description and notes at its foot. An item is one line, as everywhere."""
    items: dict[str, list[Item]] = {"description": [], "notes": []}
    for page in pages:
        items[page.kind] += (Item(line, hidden=page.hidden) for line in page.text.split("\n") if line)
    added = [Items(kind.title(), tuple(lines)) for kind, lines in items.items() if lines]
    return replace(sheet, widgets=(*sheet.widgets, *added)) if added else sheet
