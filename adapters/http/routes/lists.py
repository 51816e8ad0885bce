"""Routes that list the characters, the settings and the ledger, in one shape for every rule set."""

from typing import Any

from fatelog.engine.api import Campaign, CharacterListing

from ..context import RequestContext
from ..routing import CAMPAIGN, route
from .reading import At, thing_named


@route("GET", f"{CAMPAIGN}/characters")
def list_characters(campaign: Campaign, query: At) -> list[CharacterListing]:
    """The characters in play that this viewer knows of."""
    return campaign.characters(at=query.at)


# The router never backtracks, so the route above hides the general one for named views.
@route("GET", f"{CAMPAIGN}/characters/{{thing:path}}")
def character(campaign: Campaign, context: RequestContext, query: At) -> Any:
    return campaign.show("character", thing_named(context), at=query.at)


@route("GET", f"{CAMPAIGN}/settings")
def settings(campaign: Campaign, query: At) -> dict[str, Any]:
    """The rule set's settings with the house rules, by the keys of a rule file."""
    return campaign.settings(at=query.at)


@route("GET", f"{CAMPAIGN}/ledger-lines")
def ledger_lines(campaign: Campaign, query: At) -> list[dict[str, Any]]:
    """Every change in fate points, XP or HP, oldest first, under the columns of the exported ledger."""
    return campaign.ledger(at=query.at)


ROUTES = [list_characters, character, settings, ledger_lines]
