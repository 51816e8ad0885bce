"""Tokens that open one campaign. Only their hashes are kept, in a stream outside the chain and the exports."""

import secrets
import time
from collections.abc import Callable
from hashlib import sha256
from threading import Lock

from msgspec import Struct

from fatelog.domain.core import Seat, limits

from .database import Database, Topic, WriteCollision, read, row

MOST_TOKENS = 1_000
"""The most unrevoked tokens that a campaign may have."""


class Grant(Struct, frozen=True):
    """What a token opens. It follows its seat through new names and roles, and ends with it."""

    id: str
    digest: str
    player: str
    relay: bool
    issued: str
    seat: str = ""
    """Its seat's identity. Release 0.1.0 wrote none, and knew a seat by its name."""
    for_gm: bool = False
    """Whether the host has let this relay act for a GM too."""

    @property
    def identity(self) -> str:
        return self.seat or Seat(self.player, "player").identity


class Revocation(Struct, frozen=True):
    ids: tuple[str, ...]


def new_token() -> str:
    return f"fl_{secrets.token_urlsafe(32)}"


def digest_of(token: str) -> str:
    """A fast hash will do, since 256 random bits cannot be guessed."""
    return sha256(token.encode(errors="surrogatepass")).hexdigest()


class TokenStore:
    """One campaign's tokens. Each call takes in what other processes have issued and revoked."""

    def __init__(self, database: Database, campaign_id: str) -> None:
        self._database = database
        self._lock = Lock()
        self.known: dict[str, Grant] = {}
        """As `current` last found them. It is replaced, never changed."""
        self.stream = f"{campaign_id}:tokens"
        self.version = 0

    def current(self) -> dict[str, Grant]:
        """The unrevoked tokens' grants, by digest, oldest first."""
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

    def issue(
        self, player: str, relay: bool = False, seat: str = "", for_gm: bool = False
    ) -> tuple[Grant, str]:
        """A grant and its token, which can never be had again."""
        limits.within(len(self.current()) + 1, MOST_TOKENS, "unrevoked tokens in a campaign")
        token, now = new_token(), time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        grant = Grant(secrets.token_hex(5), digest_of(token), player, relay, now, seat, for_gm)
        self._append("Grant", grant)
        return grant, token

    def revoke(self, chosen: Callable[[Grant], bool]) -> list[Grant]:
        if gone := [grant for grant in self.current().values() if chosen(grant)]:
            self._append("Revocation", Revocation(tuple(grant.id for grant in gone)))
        return gone

    def _append(self, topic: Topic, record: Grant | Revocation) -> None:
        while True:
            self.current()
            try:
                return self._database.insert_events([row(self.stream, self.version + 1, topic, record)])
            except WriteCollision:
                continue
