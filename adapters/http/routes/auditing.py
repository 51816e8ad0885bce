"""Routes that say whether the game was played straight."""

from typing import Annotated

from litestar import Response
from msgspec import Meta, Struct

from fatelog.adapters.web.checker import checker_page
from fatelog.engine.api import Campaign
from fatelog.engine.api.auditing import Audit, ChainPage, Discretion, chain_page

from ..attachments import disposition
from ..routing import CAMPAIGN, route
from .commands import Number

MOST_LINKS = 500


class OfSession(Struct, frozen=True):
    session: Annotated[Number, Meta(description="For the discretion of one game session.")] | None = None


class Audited(OfSession, frozen=True):
    head: (
        Annotated[str, Meta(max_length=100, description="A hash that was kept, which must be in the log.")]
        | None
    ) = None


@route("GET", f"{CAMPAIGN}/audit")
def audit(campaign: Campaign, query: Audited) -> Audit:
    """Decide every entry again, as far as this viewer can see, and name each that does not follow."""
    return campaign.audit(query.session, head=query.head)


@route("GET", f"{CAMPAIGN}/discretion")
def discretion(campaign: Campaign, query: OfSession) -> Discretion:
    """Where somebody's word settled something, and how each seat's dice fell."""
    return campaign.discretion(query.session)


class Linked(Struct, frozen=True):
    after: Annotated[int, Meta(ge=0, le=10**9, description="The entry to go on from.")] = 0
    limit: Annotated[int, Meta(ge=1, le=MOST_LINKS)] = MOST_LINKS


@route("GET", f"{CAMPAIGN}/chain")
def chain(campaign: Campaign, query: Linked) -> ChainPage:
    """The links of the hash chain, with which a client can check that the log grew from a hash that it kept."""
    return chain_page(campaign, query.after, query.limit)


@route("GET", "/api/checker", needs="nothing", media_types=("text/html",))
def checker() -> Response[str]:
    """A page to save, which checks an archive's hashes with no fatelog and no network."""
    headers = disposition("fatelog archive checker", extension="html")
    return Response(checker_page(), media_type="text/html", headers=headers)


ROUTES = [audit, discretion, chain, checker]
