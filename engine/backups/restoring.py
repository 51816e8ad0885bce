"""Putting a backup's campaigns back into a store."""

from bisect import bisect_left
from pathlib import Path

from eventsourcing.persistence import StoredEvent

from fatelog.domain.core import StorageError
from fatelog.domain.core.seat import GM

from ..packages.errors import RulesUnavailable
from ..storage.catalogue import Catalogue, Claim
from ..storage.database import Damaged, Database, WriteCollision, row
from ..storage.repository import CampaignRepository
from ..storage.tokens import Revocation, TokenStore
from ..storage.users import UserStore
from . import folder


def replaced_by(database: Database, claim: Claim) -> Claim | None:
    """The campaign whose place this one would take: itself, whatever it is called now, or else its namesake."""
    catalogue = Catalogue(database)
    return next((each for each in catalogue.all() if each.id == claim.id), None) or catalogue.get(claim.name)


def put_back(database: Database, backup: Database, claim: Claim) -> Path | None:
    """Restore one campaign, in one transaction. Gives the backup of what it replaced.

    Whoever has the campaign open is told `rolled_back`, since the entry that they would build on is gone.
    """
    rows, present = list(backup.dump(claim.id)), replaced_by(database, claim)
    kept = folder.keep(database, present, "before-restore") if present else None
    try:
        if present and present.id == claim.id:
            streams, access = _access_carried_over(database, backup, claim)
            database.erase(
                claim.id, adding=[*(each for each in rows if each.originator_id not in streams), *access]
            )
        elif present:
            listed = Catalogue(database).stored_rows(present)
            database.erase(present.id, listed, [*rows, *Catalogue(backup).stored_rows(claim)])
        else:
            database.erase(claim.id, adding=[*rows, *Catalogue(backup).stored_rows(claim)])
    except WriteCollision:
        raise StorageError(
            "busy", "The campaign changed while it was being restored.", "Try again."
        ) from None
    return kept


def _access_carried_over(
    database: Database, backup: Database, claim: Claim
) -> tuple[set[str], list[StoredEvent]]:
    """The streams of tokens and of users as they are now, so that no revoked link comes back and no new one is lost.

    A token whose seat the restore takes away or brings back is revoked. A seat is known by the entry that made it,
    so that token would otherwise open whichever seat is next made at that number. Its user is forgotten too.
    """
    tokens, lasting = TokenStore(database, claim.id), _lasting_seats(database, backup, claim)
    ended = tuple(
        each.id for each in tokens.current().values() if not (each.relay or each.identity in lasting)
    )
    rows = list(database.scan(tokens.stream, lte=tokens.version))
    if ended:
        rows.append(row(tokens.stream, tokens.version + 1, "Revocation", Revocation(ended)))
    users = UserStore(database, claim.id)
    return {tokens.stream, users.stream}, [*rows, users.row_of_only(lasting)]


def _lasting_seats(database: Database, backup: Database, claim: Claim) -> set[str]:
    """The identities of those who were seated where the two logs part, and still are at the end of each."""
    try:
        then = CampaignRepository.open(backup, claim)
    except RulesUnavailable:
        return {GM.identity}
    try:
        now = CampaignRepository.open(database, claim)
        numbers = range(1, min(now.latest.head.number, then.latest.head.number) + 1)
        shared = bisect_left(numbers, True, key=lambda n: now.entries.head_at(n) != then.entries.head_at(n))
    except Damaged:
        return {GM.identity}
    tables = (now.latest.table, then.latest.table, then.indexes.table(shared))
    return set.intersection(*({seat.identity for seat in (GM, *each.seats.values())} for each in tables))
