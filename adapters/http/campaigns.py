"""The campaigns that a server has in memory, and who may enter one."""

import time
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass
from threading import Lock

from fatelog.domain.core import NotAllowed, Seat, StorageError, Unknown, folded
from fatelog.domain.core.seat import ONLOOKER
from fatelog.domain.table.seats import seat_of
from fatelog.domain.table.state import Table
from fatelog.engine.access import Grant, Tokens, digest_of
from fatelog.engine.api.campaign import Campaign
from fatelog.engine.api.store import Store
from fatelog.engine.storage.entries import SHIFT
from fatelog.engine.storage.repository import Checkpoint

from . import limits
from .problems import Unauthenticated


class Room:
    def __init__(self, campaign: Campaign, tokens: Tokens, rate: int) -> None:
        self.campaign = campaign
        self.tokens = tokens
        self.allowance = limits.Allowance(rate)
        self.used = time.monotonic()
        self.repository = campaign._repository
        self.streams = (self.repository.entries.log_stream, tokens.stream)

    def ends(self, versions: Mapping[str, int | None]) -> tuple[int, int]:
        """The latest entry's number and the tokens' version, from the database's `versions`."""
        log, tokens = (versions.get(stream) or 0 for stream in self.streams)
        return log >> SHIFT, tokens

    def now(self) -> tuple[Checkpoint, dict[str, Grant]]:
        """The campaign and then its tokens, so that one revoked before an entry was made never sees it."""
        standing = self.repository.now
        ends = self.ends(self.repository.entries.database.versions(self.streams))
        if ends == (standing.head.number, self.tokens.version):
            return standing, self.tokens.known
        if ends[0] < standing.head.number:
            # Writing on would leave a gap in the log.
            message = "The store has lost entries that this server has seen. Was a backup restored? Restart the server."
            raise StorageError("rolled_back", message)
        return self.repository.catch_up(), self.tokens.standing()


@dataclass(frozen=True)
class Guest:
    """Somebody whom a token has let in."""

    room: Room
    grant: Grant
    player: str | None
    """Whom a relay acts for."""
    campaign: Campaign

    @property
    def key(self) -> tuple[str, str]:
        """Whose limits their requests count against. Each of a relay's players has their own."""
        return self.grant.id, folded(self.player or "")


class Rooms:
    """Those used lately. A room that is dropped loses nothing, and is loaded again when it is wanted."""

    def __init__(self, store: Store, rate: int) -> None:
        self._store = store
        self._rate = rate
        self._lock = Lock()
        self._rooms: OrderedDict[str, Room] = OrderedDict()

    def enter(self, name: str, token: str, player: str | None) -> Guest:
        digest = digest_of(token)
        room = self._rooms.get(folded(name)) or self._load(name, digest)
        standing, grants = room.now()
        seat = seat_for(grants.get(digest), player, standing.table)
        campaign = Campaign(self._store, room.campaign.name, room.repository, seat.player or None)
        guest = Guest(self._keep(folded(name), room), grants[digest], player, campaign)
        guest.room.allowance.spend(guest.key)
        return guest

    def _load(self, name: str, digest: str) -> Room:
        """A stranger can neither make the server load a campaign, nor learn that it exists."""
        claim = self._store._catalogue.get(name)
        if claim is None or digest not in (tokens := Tokens(self._store._database, claim.id)).standing():
            raise _no_entry()
        return Room(self._store.load(name), tokens, self._rate)

    def _keep(self, key: str, room: Room) -> Room:
        with self._lock:
            room = self._rooms.setdefault(key, room)
            room.used = time.monotonic()
            self._rooms.move_to_end(key)
            if len(self._rooms) > limits.IDLE_CAMPAIGNS:
                self._rooms.popitem(last=False)
        return room

    def sweep(self) -> None:
        since = time.monotonic() - limits.IDLE_SECONDS
        with self._lock:
            while self._rooms and next(iter(self._rooms.values())).used < since:
                self._rooms.popitem(last=False)


def seat_for(grant: Grant | None, player: str | None, table: Table) -> Seat:
    """The seat that a grant opens at this table. `player` is whom a relay acts for."""
    if grant is None:
        raise _no_entry()
    if player is not None and not grant.relay:
        raise NotAllowed("not_a_relay", "Only a relay's token may act for a player.", "Drop the header.")
    if grant.relay and player is None:
        return ONLOOKER
    try:
        seat = seat_of(table, grant.player if player is None else player)
    except Unknown as error:
        if grant.relay:
            raise NotAllowed(error.code, error.message, error.hint) from None
        raise Unauthenticated("unseated", "This token's seat is gone.", "Ask the GM for a link.") from None
    if grant.relay and seat.gm:
        raise NotAllowed("gm_only", "A relay may never act for a GM.", "A GM needs their own token.")
    return seat


def _no_entry() -> Unauthenticated:
    return Unauthenticated("bad_token", "That token does not open this campaign.", "Ask the GM for a link.")
