"""Backing a store up, restoring it, and saving what is left of a damaged one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from fatelog.domain.core import CheckFailed, Malformed, StorageError, folded

from ..backups import folder, restoring, salvage
from ..backups.writing import write_backup
from ..storage.backends import sqlite
from ..storage.catalogue import Catalogue, Claim
from ..storage.database import Database
from ..storage.entries import EntryStore
from ..transfer.archive import export
from ..transfer.verify import Chain, checked_rows, verify_stored
from .campaign import Campaign
from .store import Listing, Store, open


class Change(Struct, frozen=True):
    """What a restore does to one campaign."""

    name: str
    entries: int
    replaces: int | None = None
    """How many entries the campaign in its place has, if there is one."""
    kept: Path | None = None
    """The backup of that one."""


class Restored(Struct, frozen=True):
    changes: list[Change]
    set_aside: Path | None = None
    """Where a damaged store was moved to."""
    rescued: list[Change] = []
    """Its other campaigns, each as far as it could be read."""


def back_up(store: Store, path: Path | None, name: str | None = None) -> Path:
    """Back up one campaign or all. With no `path`, into the store's folder of backups, where it is never dropped."""
    database = store._runtime.database
    claims = _chosen(database, name)
    write_backup(database, claims, path := path or folder.new_path(database, "backup-{}"))
    return path


def backups_of(location: str) -> Iterator[tuple[Path, list[Listing]]]:
    """The readable backups in a store's folder, newest first. A SQLite store need not open for this."""
    if "://" in location:
        with open(location) as store:
            return readable(files_of(store))
    found = folder.folder_for(Path(location).expanduser())
    return readable(folder.newest_first(found) if found else ())


def files_of(store: Store) -> list[Path]:
    """The files in an open store's folder of backups, newest first."""
    recorder = store._runtime.database.recorder
    found = folder.folder_for(recorder.path, recorder.address)
    return folder.newest_first(found) if found else []


def readable(paths: Iterable[Path]) -> Iterator[tuple[Path, list[Listing]]]:
    for path in paths:
        with suppress(StorageError):
            yield path, contents(path)


def contents(path: Path) -> list[Listing]:
    with _opened(path) as backup:
        return [
            Listing(each.name, each.rules, _length(backup, each), id=each.id)
            for each in Catalogue(backup).all()
        ]


def restore(location: str, path: Path, name: str | None, approve: Callable[[list[Change]], None]) -> Restored:
    """Put back a backup's campaigns, or one of them. The store's others stay. `approve` may raise to prevent it."""
    with _opened(path) as backup:
        claims = _verified(backup, path, name)
        if (store := _unless_damaged(location)) is None:
            approve([Change(claim.name, _length(backup, claim)) for claim in claims])
            return _start_afresh(location, backup, claims)
        with store:
            database = store._runtime.database
            approve([_change(database, backup, claim) for claim in claims])
            return Restored([_put_back(database, backup, claim) for claim in claims])


def restore_into(store: Store, path: Path, name: str) -> Change:
    """Put one of a backup's campaigns back into a store that is open."""
    with _opened(path) as backup:
        (claim,) = _verified(backup, path, name)
        return _put_back(store._runtime.database, backup, claim)


def is_damaged(store: Store) -> bool:
    """Whether it was found to be on opening."""
    return bool(store._runtime.database.recorder.damage)


def checked_export(campaign: Campaign) -> Iterator[bytes]:
    """As `Campaign.export`, but it raises `CheckFailed` at the first entry that fails its hash."""
    view = campaign._view()
    return export(view, checked_rows(view.log.rows(), Chain()))


def rescue(location: str) -> Store:
    """A store in memory, with all that comes before the damage. This process must have closed the damaged one."""
    if "://" in location:
        remains = open(location)._runtime.database
        claims = Catalogue(remains).all()
    else:
        remains, claims = salvage.remains_of(Path(location).expanduser())
    rescued = open(":memory:")
    with closing(remains):
        for claim in claims:
            salvage.rebuild(remains, claim, rescued._runtime.database)
    return rescued


@contextmanager
def _opened(path: Path) -> Iterator[Database]:
    try:
        backup = sqlite.connect(path, read_only=True)
    except StorageError as error:
        if error.code == "foreign":
            hint = "`fatelog import` takes an archive."
            raise Malformed("not_a_backup", "This is not a fatelog backup.", hint).at(str(path)) from None
        raise
    with closing(backup):
        yield backup


def _verified(backup: Database, path: Path, name: str | None) -> list[Claim]:
    claims = _chosen(backup, name)
    for claim in claims:
        try:
            verify_stored(backup, claim, None)
        except CheckFailed as error:
            raise error.at(str(path)) from None
    return claims


def _unless_damaged(location: str) -> Store | None:
    try:
        store = open(location)
    except StorageError as error:
        if error.code != "damaged":
            raise
        return None
    if is_damaged(store):
        store.close()
        return None
    return store


def _start_afresh(location: str, backup: Database, claims: list[Claim]) -> Restored:
    """SQLite cannot be trusted to change a damaged file, so a new one takes its place."""
    remains, found = salvage.remains_of(path := Path(location).expanduser())
    aside = salvage.set_aside(path)
    with open(location) as store:
        database = store._runtime.database
        changes = [_put_back(database, backup, claim) for claim in claims]
        restored = {key for claim in claims for key in (claim.id, folded(claim.name))}
        others = [each for each in found if not {each.id, folded(each.name)} & restored]
        return Restored(
            changes, aside, [Change(e.name, salvage.rebuild(remains, e, database)) for e in others]
        )


def _put_back(database: Database, backup: Database, claim: Claim) -> Change:
    change = _change(database, backup, claim)
    return Change(change.name, change.entries, change.replaces, restoring.put_back(database, backup, claim))


def _change(database: Database, backup: Database, claim: Claim) -> Change:
    present = restoring.replaced_by(database, claim)
    replaces = _length(database, present) if present else None
    return Change((present or claim).name, _length(backup, claim), replaces)


def _chosen(database: Database, name: str | None) -> list[Claim]:
    catalogue = Catalogue(database)
    return catalogue.all() if name is None else [catalogue.find(name)]


def _length(database: Database, claim: Claim) -> int:
    return EntryStore(database, claim.id, {}).last_number()
