"""Putting a backup's campaigns back into a store."""

from pathlib import Path

from fatelog.domain.core import StorageError

from ..storage.catalogue import Catalogue, Claim
from ..storage.database import Database, WriteCollision
from ..storage.tokens import TokenStore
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
            # Its tokens stay as they are now, so that no revoked link comes back, and no new one stops working.
            tokens = TokenStore(database, claim.id).stream
            rows = [row for row in rows if row.originator_id != tokens]
            database.erase(claim.id, adding=[*rows, *database.scan(tokens)])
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
