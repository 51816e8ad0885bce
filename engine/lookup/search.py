"""Search. The index only says where to look: every hit is read afresh from the asker's seat, and matched there."""

from collections.abc import Iterator
from itertools import islice

from fatelog.domain.core import Malformed, limits
from fatelog.domain.core.seat import EVERYONE
from fatelog.projections.log.entry import Entry
from fatelog.projections.log.present import PresentStep
from fatelog.projections.notebook.hits import SearchHit, SearchResults, sheet_hit
from fatelog.projections.notebook.words import Query

from ..storage.word_index import descending
from ..view import CampaignView
from .indexing import LOG, NOTEBOOK, Candidates


def search(
    view: CampaignView, words: str, limit: int = limits.HITS, before: int | None = None
) -> SearchResults:
    """Up to `limit` each of sheets, pages and entries. With `before`, only the entries before that one."""
    if limit < 1:
        raise Malformed("out_of_range", "A search's limit is 1 or more.")
    limits.within(limit, limits.MOST_HITS, "hits of a kind")
    query = Query.of(words)
    candidates = Candidates(view.log, view.viewer)
    entries = candidates.of(LOG, query)
    if before is None:
        sources = [_sheets(view, query), _pages(view, query, candidates.of(NOTEBOOK, query))]
    else:
        sources, entries = [], entries & ((1 << min(max(before, 0), view.log.head + 1)) - 1)
    found = [list(islice(hits, limit + 1)) for hits in (*sources, _entries(view, query, entries))]
    return SearchResults(
        tuple(hit for hits in found for hit in hits[:limit]), any(len(hits) > limit for hits in found)
    )


def _sheets(view: CampaignView, query: Query) -> Iterator[SearchHit]:
    game = view.game
    for character in game.characters.values():
        if hit := sheet_hit(view.plugin.sheet(game, character), query):
            yield hit


def _pages(view: CampaignView, query: Query, candidates: int) -> Iterator[SearchHit]:
    for revision in reversed(view.notebook.current) if candidates else ():
        if candidates >> revision.entry & 1:
            page = view.notebook.read(revision)
            if query.matches(f"{page.title} {page.text}"):
                yield SearchHit("page", page.heading, query.excerpt(page.text), page.entry, page.hidden)


def _entries(view: CampaignView, query: Query, candidates: int) -> Iterator[SearchHit]:
    numbers = descending(candidates)
    while batch := list(islice(numbers, limits.HITS + 1)):
        # Oldest first, so that each entry's game is folded on from the one before.
        entries = [next(view.entries(number, number)) for number in reversed(batch)]
        for entry in reversed(entries):
            yield from _hits_in(view, query, entry)


def _hits_in(view: CampaignView, query: Query, entry: Entry) -> Iterator[SearchHit]:
    """In what stands in an entry's place: itself, as any ruling left it, and the steps put after it."""
    for step in reversed(entry.inserted):
        if query.matches(step.text):
            secret = step.line is not None and _is_hidden(view, step)
            yield SearchHit("entry", None, query.excerpt(step.text), entry.number, secret, step.step)
    gone = (entry.struck and not entry.now) or entry.retracted_by
    if not gone and query.matches(text := (entry.now or entry).text):
        yield SearchHit("entry", None, query.excerpt(text), entry.number, entry.hidden)


def _is_hidden(view: CampaignView, inserted: PresentStep) -> bool:
    steps = view.log.entry(inserted.ruling).steps
    return any(step.number == inserted.step and step.audience != EVERYONE for step in steps)
