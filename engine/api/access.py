"""Tokens: giving them out, taking them back, and letting their holders in."""

from collections.abc import Mapping

from msgspec import Struct

from fatelog.domain.core import Malformed, NotAllowed, Seat, Unknown, folded, limits, nearest
from fatelog.domain.core.seat import GM
from fatelog.domain.core.text import clean
from fatelog.domain.language.binding import spell
from fatelog.domain.table.seats import SeatPlayer
from fatelog.domain.table.state import Table

from ..access import Access, Unauthenticated, bad_token, seat_for
from ..following.subscriptions import Subscription
from ..storage.tokens import Grant, TokenStore, digest_of, new_token
from ..users import seat_of_user
from .campaign import Campaign
from .store import Store


class Invitation(Struct, frozen=True):
    """A token that has not been revoked. With no `role`, its seat is gone and it opens nothing."""

    id: str
    player: str
    role: Access | None
    issued: str
    for_gm: bool = False
    """Whether it is a relay's that may act for a GM too."""


class Guest(Struct, frozen=True):
    """Somebody whom a token has let in."""

    campaign: Campaign
    grant: Grant
    player: str | None
    """Whom a relay acts for."""

    def subscribe(self, after: int) -> Subscription:
        """The subscription ends as soon as the token is revoked or its seat is gone."""

        def check(table: Table, grants: Mapping[str, Grant]) -> Seat:
            return seat_for(grants.get(self.grant.digest), self.player, table)

        return self.campaign._runtime.subscriptions.subscribe(self.campaign._repository, check, after)


def load_for(store: Store, name: str, token: str) -> Campaign:
    """Load a campaign to `admit` somebody. A stranger can neither cause that, nor learn that it exists.

    A link keeps the name that it was made with, which another campaign may have taken since.
    """
    runtime = store._runtime
    for claim in runtime.catalogue.ever_called(name):
        if digest_of(token) in TokenStore(runtime.database, claim.id).current():
            return Campaign(runtime, runtime.open(claim))
    raise bad_token()


def admit(campaign: Campaign, token: str, player: str | None = None, user: str | None = None) -> Guest:
    """The campaign from the seat that a token opens. A relay acts for a `player`, or for an outside `user`."""
    checkpoint, grants = campaign._repository.refresh()
    grant = grants.get(digest := digest_of(token))
    if user is not None:
        # Any other token is refused below, and must not learn who has a seat.
        player = _player_of(campaign, user) if grant and grant.relay else user
    return Guest(campaign._as(seat_for(grant, player, checkpoint.table)), grants[digest], player)


def _player_of(campaign: Campaign, user: str) -> str:
    try:
        return seat_of_user(campaign._repository, user).player
    except Unknown as error:
        raise NotAllowed(error.code, error.message, error.hint) from None


def invite(
    campaign: Campaign,
    player: str,
    plays: tuple[str, ...] | None = None,
    role: Access | None = None,
    for_gm: bool = False,
) -> tuple[Grant, str]:
    """Seat somebody if need be, and give them a token. A seat keeps whatever is not given.

    `for_gm` lets a relay act for a GM too. The caller must see that only the host asks for that.
    """
    tokens, player = _tokens(campaign), clean(player)
    limits.within(len(player), limits.NAME, "characters in a name")
    if not player:
        raise Malformed("empty", "An invitation needs the name of whom it is for.")
    if for_gm and role != "relay":
        raise Malformed("not_a_relay", "Only a relay can be allowed to act for the GM.")
    if role == "relay":
        if plays:
            raise Malformed("relay_plays", "A relay plays nobody.", "Invite each player that it acts for.")
        return tokens.issue(player, relay=True, for_gm=for_gm)
    seat = _seats(campaign).get(folded(player))
    if seat is None or plays is not None or role not in (None, seat.role):
        if seat is None:
            # Whoever had this name before was unseated, and their dead tokens would only crowd the list.
            seated = {each.identity for each in _seats(campaign).values()}
            tokens.revoke(
                lambda g: not g.relay and g.identity not in seated and folded(g.player) == folded(player)
            )
        seat = _take_seat(campaign, seat or Seat(player, "player"), plays, role)
    return tokens.issue(seat.player, seat=seat.identity)


def invitations(campaign: Campaign) -> list[Invitation]:
    """Each is listed under the name that its seat has now."""
    grants, seats = _tokens(campaign).current(), {seat.identity: seat for seat in _seats(campaign).values()}
    return [_invitation(grant, seats.get(grant.identity)) for grant in grants.values()]


def _invitation(grant: Grant, seat: Seat | None) -> Invitation:
    if grant.relay or seat is None:
        return Invitation(
            grant.id, grant.player, "relay" if grant.relay else None, grant.issued, grant.for_gm
        )
    return Invitation(grant.id, seat.player, seat.role, grant.issued)


def revoke(campaign: Campaign, which: str) -> list[Invitation]:
    """Revoke the token with this id, or every token of the player with this name."""
    standing = invitations(campaign)
    gone = [each for each in standing if each.id == which]
    gone = gone or [each for each in standing if folded(each.player) == folded(which)]
    if not gone:
        known = [word for each in standing for word in (each.id, each.player)]
        raise Unknown("unknown_token", "No standing token has that id or player.", nearest(which, known))
    ids = {each.id for each in gone}
    _tokens(campaign).revoke(lambda grant: grant.id in ids)
    return gone


def _take_seat(campaign: Campaign, seat: Seat, plays: tuple[str, ...] | None, role: Access | None) -> Seat:
    role, scope = role or seat.role, campaign._view().scope
    if plays is None:
        plays = () if role == "spectator" else tuple(id for id in seat.plays if id in scope.state.characters)
    command = SeatPlayer(seat.player, plays, gm=role == "gm", spectator=role == "spectator")
    entry = campaign.send(spell(command, scope))
    return campaign.as_player(entry.events[0]["seat"]["player"]).seat


def _seats(campaign: Campaign) -> dict[str, Seat]:
    return {folded(GM.player): GM, **campaign._view().log.table.seats}


def _tokens(campaign: Campaign) -> TokenStore:
    if not campaign.seat.gm:
        raise NotAllowed("gm_only", "Only the GM may give out, list or revoke tokens.", "Ask the GM.")
    return campaign._repository.tokens
