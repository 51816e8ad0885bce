"""Routes for the ids that players have elsewhere, such as in a chat."""

from msgspec import Struct

from fatelog.engine.api import Campaign

from ..routing import CAMPAIGN, route


class SeatUser(Struct, frozen=True, forbid_unknown_fields=True):
    """A `user` of null clears the seat's."""

    player: str
    user: str | None


@route("GET", f"{CAMPAIGN}/users", needs="gm")
def list_users(campaign: Campaign) -> dict[str, str]:
    """The outside user's id of each player who has one. A player is told only their own."""
    return campaign.users()


@route("POST", f"{CAMPAIGN}/users", needs="gm", status=204)
def set_user(campaign: Campaign, body: SeatUser) -> None:
    """Have a seat carry an outside user's id, by which a relay can then name it."""
    campaign.set_user(body.player, body.user)


ROUTES = [list_users, set_user]
