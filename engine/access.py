"""Which seat a token opens."""

from typing import Literal

from fatelog.domain.core import FatelogError, NotAllowed, Seat, Unknown
from fatelog.domain.core.seat import ONLOOKER
from fatelog.domain.table.seats import seat_known_as, seat_of
from fatelog.domain.table.state import Table

from .storage.tokens import Grant

Access = Literal["gm", "player", "spectator", "relay"]
"""A seat's role, or `relay` for a bot that has no seat and acts for seated players."""


class Unauthenticated(FatelogError):
    """There is no token, or it opens nothing here."""


def seat_for(grant: Grant | None, player: str | None, table: Table) -> Seat:
    """The seat that a grant opens at this table. `player` is whom a relay acts for."""
    if grant is None:
        raise bad_token()
    if player is not None and not grant.relay:
        raise NotAllowed("not_a_relay", "Only a relay's token may act for a player.", "Drop the header.")
    if not grant.relay:
        if (seat := seat_known_as(table, grant.identity)) is None:
            raise Unauthenticated("unseated", "This token's seat is gone.", "Ask the GM for a link.")
        return seat
    if player is None:
        return ONLOOKER
    try:
        seat = seat_of(table, player)
    except Unknown as error:
        raise NotAllowed(error.code, error.message, error.hint) from None
    if seat.gm and not grant.for_gm:
        hint = "A GM needs their own token, unless the host gives the relay one that may."
        raise NotAllowed("gm_only", "This relay may not act for a GM.", hint)
    return seat


def bad_token() -> Unauthenticated:
    return Unauthenticated("bad_token", "That token does not open this campaign.", "Ask the GM for a link.")
