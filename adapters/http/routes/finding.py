"""Routes that find things again: search, the notebook and the recap."""

from typing import Annotated

from msgspec import Meta, Struct

from fatelog.engine.api import Campaign, NotebookPage, Recap, SearchResults, limits

from ..routing import CAMPAIGN, route
from .commands import Number
from .reading import At


class Sought(Struct, frozen=True):
    words: Annotated[str, Meta(description="Words, or their beginnings, that a hit must all have.")]
    limit: Annotated[int, Meta(ge=1, le=limits.MOST_HITS, description="For each kind of hit.")] = limits.HITS
    before: Annotated[Number, Meta(description="For only the log, before this entry.")] | None = None


@route("GET", f"{CAMPAIGN}/search")
def search(campaign: Campaign, query: Sought) -> SearchResults:
    """The sheets, pages and standing entries that have some words, whatever their case or accents."""
    return campaign.search(query.words, limit=query.limit, before=query.before)


class Titled(At, frozen=True):
    title: Annotated[str, Meta(description="For the pages of one title or section.")] | None = None
    revisions: Annotated[bool, Meta(description="For earlier revisions too.")] = False


@route("GET", f"{CAMPAIGN}/notebook")
def notebook(campaign: Campaign, query: Titled) -> list[NotebookPage]:
    """The pages, handouts, descriptions and notes that this viewer may read, oldest first."""
    return campaign.notebook(query.title, revisions=query.revisions, at=query.at)


class Recapped(Struct, frozen=True):
    session: Annotated[Number, Meta(description="By default, the latest with any play in it.")] | None = None


@route("GET", f"{CAMPAIGN}/recap")
def recap(campaign: Campaign, query: Recapped) -> Recap:
    """A game session on one page."""
    return campaign.recap(query.session)


ROUTES = [search, notebook, recap]
