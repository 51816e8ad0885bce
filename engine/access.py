"""Tokens that open one campaign. Only their hashes are kept, in a stream outside the chain and the exports."""

import secrets
import time
from collections.abc import Callable
from hashlib import sha256
from threading import Lock
from typing import Literal

from msgspec import Struct

from fatelog.domain.core import Malformed, NotAllowed, Seat, Unknown, folded, limits, nearest
from fatelog.domain.core.seat import GM
from fatelog.domain.core.text import clean
from fatelog.domain.language.binding import spell
from fatelog.domain.table.seats import SeatPlayer

from .api.campaign import Campaign
from .storage.database import Database, Topic, WriteCollision, read, row

Access = Literal["gm", "player", "spectator", "relay"]
"""A seat's role, or `relay` for a bot that has no seat and acts for seated players."""

STANDING = 1_000
"""The most unrevoked tokens that a campaign may have."""


class Grant(Struct, frozen=True):
    """What a token opens. It follows its seat, whatever becomes of that."""

    id: str
    digest: str
    player: str
    relay: bool
    issued: str


class Revocation(Struct, frozen=True):
    ids: tuple[str, ...]


class Invitation(Struct, frozen=True):
    """A token that has not been revoked. With no `role`, its seat is gone and it opens nothing."""

    id: str
    player: str
    role: Access | None
    issued: str


def new_token() -> str:
    return f"fl_{secrets.token_urlsafe(32)}"


def digest_of(token: str) -> str:
    """A fast hash will do, since 256 random bits cannot be guessed."""
    return sha256(token.encode(errors="surrogatepass")).hexdigest()


class Tokens:
    """One campaign's. Each call takes in what other processes have issued and revoked."""

    def __init__(self, database: Database, campaign_id: str) -> None:
        self._database = database
        self._lock = Lock()
        self.known: dict[str, Grant] = {}
        """As `standing` last found them. It is replaced, never changed."""
        self.stream = f"{campaign_id}:tokens"
        self.version = 0

    @classmethod
    def of(cls, campaign: Campaign) -> "Tokens":
        journal = campaign._repository.entries
        return cls(journal.database, journal.id)

    def standing(self) -> dict[str, Grant]:
        """By digest, oldest first."""
        news = list(self._database.scan(self.stream, self.version))
        with self._lock:
            if news := [each for each in news if each.originator_version > self.version]:
                grants = dict(self.known)
                for stored in news:
                    if stored.topic == "Grant":
                        grant = read(stored, Grant)
                        grants[grant.digest] = grant
                    else:
                        gone = read(stored, Revocation).ids
                        grants = {key: each for key, each in grants.items() if each.id not in gone}
                self.known, self.version = grants, news[-1].originator_version
            return self.known

    def issue(self, player: str, relay: bool = False) -> tuple[Grant, str]:
        """A grant and its token, which can never be had again."""
        limits.within(len(self.standing()) + 1, STANDING, "unrevoked tokens in a campaign")
        token, now = new_token(), time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        grant = Grant(secrets.token_hex(5), digest_of(token), player, relay, now)
        self._append("Grant", grant)
        return grant, token

    def revoke(self, chosen: Callable[[Grant], bool]) -> list[Grant]:
        if gone := [grant for grant in self.standing().values() if chosen(grant)]:
            self._append("Revocation", Revocation(tuple(grant.id for grant in gone)))
        return gone

    def _append(self, topic: Topic, record: Grant | Revocation) -> None:
        while True:
            self.standing()
            try:
                return self._database.insert_events([row(self.stream, self.version + 1, topic, record)])
            except WriteCollision:
                continue


def invite(
    campaign: Campaign, player: str, plays: tuple[str, ...] | None = None, role: Access | None = None
) -> tuple[Grant, str]:
    """Seat somebody if need be, and give them a token. A seat keeps whatever is not given."""
    _require_gm(campaign)
    tokens, player = Tokens.of(campaign), clean(player)
    limits.within(len(player), limits.NAME, "characters in a name")
    if not player:
        raise Malformed("empty", "An invitation needs the name of whom it is for.")
    if role == "relay":
        if plays:
            raise Malformed("relay_plays", "A relay plays nobody.", "Invite each player that it acts for.")
        return tokens.issue(player, relay=True)
    seat = _seats(campaign).get(folded(player))
    if seat is None or plays is not None or role not in (None, seat.role):
        if seat is None:
            # Whoever had this name before was unseated, and must not come back with the newcomer.
            tokens.revoke(lambda grant: not grant.relay and folded(grant.player) == folded(player))
        seat = _take_seat(campaign, seat or Seat(player, "player"), plays, role)
    return tokens.issue(seat.player)


def invitations(campaign: Campaign) -> list[Invitation]:
    _require_gm(campaign)
    roles = {key: seat.role for key, seat in _seats(campaign).items()}
    return [
        Invitation(
            each.id, each.player, "relay" if each.relay else roles.get(folded(each.player)), each.issued
        )
        for each in Tokens.of(campaign).standing().values()
    ]


def revoke(campaign: Campaign, which: str) -> list[Grant]:
    """Revoke the token with this id, or every token of the player with this name."""
    _require_gm(campaign)
    tokens = Tokens.of(campaign)
    gone = tokens.revoke(lambda grant: grant.id == which) or tokens.revoke(
        lambda grant: folded(grant.player) == folded(which)
    )
    if not gone:
        known = [word for grant in tokens.standing().values() for word in (grant.id, grant.player)]
        raise Unknown("unknown_token", "No standing token has that id or player.", nearest(which, known))
    return gone


def _take_seat(campaign: Campaign, seat: Seat, plays: tuple[str, ...] | None, role: Access | None) -> Seat:
    role, scope = role or seat.role, campaign._reader().scope
    if plays is None:
        plays = () if role == "spectator" else tuple(id for id in seat.plays if id in scope.state.characters)
    command = SeatPlayer(seat.player, plays, gm=role == "gm", spectator=role == "spectator")
    entry = campaign.send(spell(command, scope))
    return campaign.as_player(entry.events[0]["seat"]["player"]).seat


def _seats(campaign: Campaign) -> dict[str, Seat]:
    return {folded(GM.player): GM, **campaign._repository.catch_up().table.seats}


def _require_gm(campaign: Campaign) -> None:
    if not campaign.seat.gm:
        raise NotAllowed("gm_only", "Only the GM may give out, list or revoke tokens.", "Ask the GM.")
