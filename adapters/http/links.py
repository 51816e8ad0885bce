"""The links that people are sent. A token is in the fragment, which a browser shows to no server or proxy."""

from urllib.parse import quote

from msgspec import Struct

from fatelog.engine.api import Campaign, access, stores
from fatelog.engine.api.access import Access


class Invited(Struct, frozen=True):
    """A token, which is shown this once, and a link to the web table that carries it. `id` revokes it."""

    id: str
    token: str
    url: str


def invited(
    address: str,
    campaign: Campaign,
    player: str,
    plays: tuple[str, ...] | None = None,
    role: Access | None = None,
    for_gm: bool = False,
) -> Invited:
    grant, token = access.invite(campaign, player, plays, role, for_gm)
    return Invited(
        grant.id, token, f"{address}/join/{quote(stores.current_name(campaign), safe='')}#token={token}"
    )


def host_link(address: str, token: str) -> str:
    return f"{address}/host#token={quote(token, safe='')}"
