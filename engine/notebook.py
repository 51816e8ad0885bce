"""Reading the notebook from one seat."""

from collections.abc import Iterator
from functools import cached_property

from fatelog.domain.core import AnyGame, Seat, Unknown, nearest
from fatelog.projections.notebook.confidences import Confidence
from fatelog.projections.notebook.pages import NotebookPage, Revision, current, page_of
from fatelog.projections.notebook.words import simplified

from .storage.log import CampaignLog


class Notebook:
    def __init__(self, log: CampaignLog, viewer: Seat) -> None:
        self._log = log
        self._viewer = viewer

    @cached_property
    def _revisions(self) -> list[Revision]:
        return [each for each in self._log.revisions() if self._viewer.hears(each.audience)]

    @cached_property
    def current(self) -> list[Revision]:
        return current(self._revisions)

    @cached_property
    def confided(self) -> tuple[Confidence, ...]:
        """A GM has none, since they see the secrets themselves."""
        viewer = self._viewer
        return (
            ()
            if viewer.gm
            else tuple(each for each in self._log.confidences() if viewer.hears(each.audience))
        )

    def read(self, revision: Revision) -> NotebookPage:
        entry = self._log.entry(revision.entry)

        def games() -> Iterator[AnyGame]:
            yield self._log.game(self._viewer)
            yield self._log.game(self._viewer, entry.base)  # They may have retired since.

        return page_of(revision, entry, games())

    def about(self, character: str) -> list[NotebookPage]:
        """A character's description and notes, oldest first."""
        return list(map(self.read, self._by_character.get(character, ())))

    @cached_property
    def _by_character(self) -> dict[str, list[Revision]]:
        found: dict[str, list[Revision]] = {}
        for each in self.current:
            if each.of_character:
                found.setdefault(each.subject, []).append(each)
        return found

    def pages(self, title: str | None = None, revisions: bool = False) -> list[NotebookPage]:
        """Every page as it now reads, or those of one title or section. With `revisions`, as they ever read."""
        chosen = self._revisions if revisions else self.current
        if title is not None:
            chosen = self._titled(title, chosen)
        return list(map(self.read, chosen))

    def _titled(self, title: str, among: list[Revision]) -> list[Revision]:
        """By whole title, or else by section, or else by a part of the title."""
        titles = {each: self.read(each).title if each.of_character else each.subject for each in among}
        key = simplified(title)
        found = (
            [each for each in among if simplified(titles[each]) == key]
            or [each for each in among if simplified(each.section or "") == key]
            or [each for each in among if key in simplified(titles[each])]
        )
        if not found:
            raise Unknown(
                "unknown_page", f'The notebook has no page "{title}".', nearest(title, titles.values())
            )
        return found
