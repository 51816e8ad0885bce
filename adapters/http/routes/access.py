"""Routes that start campaigns, and that hand out tokens and cookies."""

from typing import Annotated, Any

from litestar import Response
from msgspec import Meta, Struct

from fatelog.engine.api import GM, Campaign, Listing, NotAllowed, Refused, access, rulesets
from fatelog.engine.api.access import Access, Invitation
from fatelog.engine.api.text import folded

from ..context import HOST_COOKIE, SEAT_COOKIE, RequestContext
from ..links import Invited, invited
from ..routing import CAMPAIGN, route


class Invite(Struct, frozen=True, forbid_unknown_fields=True):
    """Whom to seat. A seat keeps whatever is left out, and a new one is a player's.

    With `new`, a name that has a seat already is refused.
    """

    player: str
    plays: tuple[str, ...] | None = None
    role: Access | None = None
    new: bool = False
    for_gm: Annotated[bool, Meta(description="The host lets a relay act for a GM too.")] = False


@route("POST", f"{CAMPAIGN}/invites", needs="gm", status=201)
def invite(campaign: Campaign, context: RequestContext, body: Invite) -> Invited:
    """Seat somebody if need be, and give them a token."""
    if body.new:
        for player in (GM.player, *(seat["player"] for seat in campaign.show("table")["seats"])):
            if folded(player) == folded(body.player.strip()):
                raise Refused("seat_taken", f"{player} has a seat already.", "Choose another name.")
    if body.for_gm and not context.is_host():
        raise NotAllowed("host_only", "Only the host may let a relay act for the GM.", "Ask the host.")
    return invited(context.address, campaign, body.player, body.plays, body.role, body.for_gm)


@route("GET", f"{CAMPAIGN}/invites", needs="gm")
def list_invites(campaign: Campaign) -> list[Invitation]:
    """The tokens that have not been revoked, by id. A token itself is never shown again."""
    return access.invitations(campaign)


@route("DELETE", f"{CAMPAIGN}/invites/{{id:str}}", needs="gm", status=204)
def revoke(campaign: Campaign, context: RequestContext) -> None:
    """Revoke a token, or given a player's name, all of theirs. Its streams close."""
    access.revoke(campaign, context.request.path_params["id"])


@route("POST", f"{CAMPAIGN}/session", status=204)
def start_session(context: RequestContext) -> Response[None]:
    """Keep the token as an HttpOnly cookie, for a page that this server serves."""
    return Response(None, status_code=204, cookies=context.cookies(SEAT_COOKIE))


@route("POST", "/api/session", needs="host", status=204)
def start_host_session(context: RequestContext) -> Response[None]:
    """Keep the host's token as an HttpOnly cookie, for a page that this server serves."""
    return Response(None, status_code=204, cookies=context.cookies(HOST_COOKIE))


class NewCampaign(Struct, frozen=True, forbid_unknown_fields=True):
    """`rules` names a rule set, never a file. `house` changes its settings, by the keys of a rule file."""

    name: str
    rules: str
    house: dict[str, Any] = {}


class Started(Invited, frozen=True):
    """A new campaign, and its GM's token."""

    name: str
    rules: str


@route("POST", "/api/campaigns", needs="host", status=201)
def start_campaign(context: RequestContext, body: NewCampaign) -> Started:
    """Start a campaign."""
    campaign = context.server.store.start(body.name, body.rules, house=body.house)
    gm = invited(context.address, campaign, GM.player)
    return Started(gm.id, gm.token, gm.url, campaign.name, campaign.rules)


class Listed(Struct, frozen=True):
    all: Annotated[bool, Meta(description="Also those that are put away.")] = False


@route("GET", "/api/campaigns", needs="host")
def list_campaigns(context: RequestContext, query: Listed) -> list[Listing]:
    """The store's campaigns, oldest first."""
    return context.server.store.campaigns(all=query.all)


class RuleSet(Struct, frozen=True):
    name: str
    title: str


@route("GET", "/api/rules", needs="host")
def list_rules() -> list[RuleSet]:
    """The rule sets that a campaign can start with."""
    return [RuleSet(name, title) for name, title in rulesets.titles().items()]


ROUTES = [
    invite,
    list_invites,
    revoke,
    start_session,
    start_host_session,
    start_campaign,
    list_campaigns,
    list_rules,
]
