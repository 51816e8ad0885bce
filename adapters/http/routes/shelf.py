"""Routes that read the GM's shelf. Its verbs are commands like any other."""

from typing import Annotated

from msgspec import Meta, Struct

from fatelog.engine.api import Campaign, Prep, PrepView

from ..routing import CAMPAIGN, route
from .reading import At


@route("GET", f"{CAMPAIGN}/shelf")
def shelf(campaign: Campaign, query: At) -> list[Prep]:
    """For the GM alone, what is prepared."""
    return campaign.shelf(at=query.at)


class WhichPrep(Struct, frozen=True):
    name: Annotated[str, Meta(description="Its name on the shelf.")]


@route("GET", f"{CAMPAIGN}/prep")
def prep(campaign: Campaign, query: WhichPrep) -> PrepView:
    """For the GM alone, one thing on the shelf as it would look if it were brought on now."""
    return campaign.prep(query.name)


ROUTES = [shelf, prep]
