"""Seats and the outside users who sit in them."""

from fatelog.domain.core import Malformed, NotAllowed, Refused, Seat, Unknown, limits
from fatelog.domain.core.seat import GM
from fatelog.domain.table.seats import seat_of
from fatelog.domain.table.state import Table

from .storage.repository import CampaignRepository


def seat_of_user(repository: CampaignRepository, user: str) -> Seat:
    _require_id(user)
    for seat, each in _seated(repository.users.current(), repository.catch_up().table):
        if each == user:
            return seat
    raise Unknown("unknown_user", "That user has no seat at this table.", "The GM can give them one.")


def users(repository: CampaignRepository, viewer: Seat) -> dict[str, str]:
    """By player. Only a GM is told of the others'."""
    seated = _seated(repository.users.current(), repository.catch_up().table)
    return {seat.player: user for seat, user in seated if viewer.gm or seat.identity == viewer.identity}


def set_user(repository: CampaignRepository, by: Seat, player: str, user: str | None) -> None:
    if not by.gm:
        raise NotAllowed("gm_only", "Only the GM may say whose a seat is.", "Ask the GM.")
    if user is not None:
        _require_id(user)

    def changed(users: dict[str, str]) -> dict[str, str]:
        table = repository.catch_up().table
        own = seat_of(table, player).identity
        others = {each: seat for seat, each in _seated(users, table) if seat.identity != own}
        if user in others:
            raise Refused("user_taken", f"That user already has a seat, as {others[user].player}.")
        return {seat.identity: each for each, seat in others.items()} | ({own: user} if user else {})

    repository.users.change(changed)


def _seated(users: dict[str, str], table: Table) -> list[tuple[Seat, str]]:
    return [(seat, users[seat.identity]) for seat in (GM, *table.seats.values()) if seat.identity in users]


def _require_id(user: object) -> None:
    if not (isinstance(user, str) and user.strip() and user.isprintable()):
        raise Malformed("bad_user", 'A user\'s id is some printable text, such as "discord:8035".')
    limits.within(len(user), limits.NAME, "characters in a user's id")
