"""The lookups, answered in words."""

from collections import defaultdict
from collections.abc import Iterator

from fatelog.domain.core.text import barred
from fatelog.domain.table import lookups
from fatelog.projections.notebook.pages import NotebookPage
from fatelog.projections.notebook.words import simplified

from ..view import CampaignView
from .recap import recap
from .search import search

_SECTIONS = {"page": "Pages", "handout": "Handouts", "description": "Characters", "notes": "Characters"}


def look_up(view: CampaignView, question: lookups.Lookup) -> str:
    match question:
        case lookups.Search(words=words):
            return "\n".join(search(view, words).lines())
        case lookups.AskRecap(session=session):
            return "\n".join(recap(view, session).lines())
        case lookups.ReadRevisions(title=title):
            return "\n\n".join(map(_in_full, view.notebook.pages(title, revisions=True)))
        case lookups.ReadPage(title=str(title)) | lookups.ReadNotebook(title=str(title)):
            return "\n\n".join(map(_in_full, view.notebook.pages(title)))
    return "\n".join(_contents(view.notebook.pages())) or "The notebook is empty."


def _in_full(page: NotebookPage) -> str:
    """Each line of the text is behind a bar, so that none can pass for the heading of another page."""
    heading = f"{_title(page)}, by {page.author} on {page.time[:10]} (entry {page.entry})"
    return barred(f"{heading}\n{page.text}")


def _title(page: NotebookPage) -> str:
    return f"{page.heading} (hidden)" if page.hidden else page.heading


def _contents(pages: list[NotebookPage]) -> Iterator[str]:
    sections: dict[str, list[NotebookPage]] = defaultdict(list)
    for page in sorted(pages, key=lambda each: simplified(each.heading)):
        sections[simplified(page.section or _SECTIONS[page.kind])].append(page)
    for _, listed in sorted(sections.items()):
        yield listed[0].section or _SECTIONS[listed[0].kind]
        yield from (f"{page.entry:>5}  {_title(page)}" for page in listed)
