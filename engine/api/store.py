"""Opening a store of campaigns."""

import os
import random
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from fatelog.domain.core import Malformed, StorageError
from fatelog.domain.core.dice import Roller, faces_of
from fatelog.domain.core.seat import GM
from fatelog.projections.log.entry import Entry

from .. import rule_files
from ..commands.open_asks import seat_view
from ..commands.script import Transcript, run
from ..feed import Feed
from ..runtime import Runtime
from ..storage.backends import sqlite
from ..storage.backends.memory import MemoryRecorder
from ..storage.database import CAMPAIGN_ID, Database
from ..storage.entries import lengths
from ..transfer.verify import Verdict, export_stored, verify_stored
from .arguments import explain_types, explaining_types
from .campaign import At, Campaign


class Listing(Struct, frozen=True):
    name: str
    rules: str
    entries: int
    put_away: bool = False
    id: str = ""


@explain_types
def open(location: str | os.PathLike[str] | None = None, *, seed: int | None = None) -> "Store":
    """Open a store, making it if need be: a SQLite path, a `postgresql://` URL or ":memory:".

    The default is the command line's. Dice come from the operating system, unless `seed` makes them repeatable.
    """
    dice = random.SystemRandom() if seed is None else random.Random(seed)
    return Store(
        _connect(os.fspath(location or default_location())), lambda sides: dice.choice(faces_of(sides))
    )


def default_location() -> str:
    if location := os.environ.get("FATELOG_STORE"):
        return location
    from platformdirs import user_data_path

    return str(user_data_path("fatelog", appauthor=False) / "fatelog.sqlite")


def _connect(location: str) -> Database:
    if location == ":memory:":
        return Database(MemoryRecorder())
    scheme, is_url, _ = location.partition("://")
    if not is_url:
        return sqlite.connect(Path(location))
    if scheme not in ("postgresql", "postgres"):
        raise Malformed("bad_store", f"A store is a SQLite path or a postgresql:// URL, not {scheme}://.")
    try:
        from ..storage.backends import postgres
    except ImportError:
        hint = "Install fatelog with its `postgres` extra."
        raise StorageError("no_driver", "PostgreSQL needs psycopg, which is not installed.", hint) from None
    return postgres.connect(location)


def _back_up(database: Database, campaign_id: str) -> None:
    from ..backups.folder import after_session

    after_session(database, campaign_id)


@explaining_types
class Store:
    """Get one from `fatelog.open`. It may be shared between threads."""

    def __init__(self, database: Database, roller: Roller) -> None:
        self._runtime = Runtime(database, roller, seat_view, _back_up)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._runtime.watcher.close()
        self._runtime.database.close()

    def campaigns(self, *, all: bool = False) -> list[Listing]:
        """Oldest first. Those that are put away are listed only with `all`."""
        claims = {each.id: each for each in self._runtime.catalogue.all() if all or not each.put_away}
        entries = lengths(self._runtime.database, claims)
        return [Listing(c.name, c.rules, entries[c.id], c.put_away, c.id) for c in claims.values()]

    def start(self, name: str, rules: str | Path, *, house: Mapping[str, Any] | None = None) -> Campaign:
        """Start a campaign. `rules` is a rule set's name, or as a Path, a rule file.

        `house` changes its settings, by the keys of a rule file: `{"refresh": 5, "stunts.free": 2}`.
        """
        started = rule_files.with_house_rules(rule_files.resolve(rules), house or {})
        return Campaign(self._runtime, self._runtime.start(name, started))

    def rename(self, name: str, new_name: str) -> Campaign:
        """Give a campaign another name. Its links go on working."""
        catalogue = self._runtime.catalogue
        return Campaign(self._runtime, self._runtime.open(catalogue.change(catalogue.find(name), new_name)))

    def put_away(self, name: str, away: bool = True) -> None:
        """Leave a campaign out of `campaigns()`, or list it again. It still loads by its name."""
        self._runtime.catalogue.change(self._runtime.catalogue.find(name), put_away=away)

    def delete(self, name: str, archive: str | os.PathLike[str]) -> Verdict:
        """Write a campaign's archive to a new file and verify it, and only then remove the campaign."""
        from ..transfer.deleting import delete

        return delete(self._runtime, name, Path(archive))

    def load(self, name: str | None = None, *, id: str | None = None) -> Campaign:
        """A campaign, from the GM's seat: by its name, or by its `id`, which no renaming changes."""
        if name is not None and id is None:
            return Campaign(self._runtime, self._runtime.load(name))
        if id is not None and name is None:
            return Campaign(self._runtime, self._runtime.open(self._runtime.catalogue.with_id(id)))
        raise Malformed("wrong_type", "`load` takes either a campaign's `name` or its `id`.")

    def follow(
        self, after: Mapping[str, int] | None = None, *, timeout: float | None = None
    ) -> Iterator[tuple[Campaign, Entry]]:
        """Each entry of every campaign as it is made, here or in another process, from the GM's seat.

        It begins now, unless `after` has the last entry already handled of each campaign, by id. One that is
        missing there is given from its first entry. It ends once `timeout` seconds pass without an entry.
        """
        places = self._places(after)

        def entries() -> Iterator[tuple[Campaign, Entry]]:
            with Feed(self._runtime, places) as feed:
                for repository, entry in feed.until_quiet(timeout):
                    yield Campaign(self._runtime, repository), entry

        return entries()

    def follow_async(
        self, after: Mapping[str, int] | None = None, *, timeout: float | None = None
    ) -> AsyncIterator[tuple[Campaign, Entry]]:
        """As `follow`, for `async for`. It waits without a thread."""
        places = self._places(after)

        async def entries() -> AsyncIterator[tuple[Campaign, Entry]]:
            with Feed(self._runtime, places) as feed:
                async for repository, entry in feed.until_quiet_async(timeout):
                    yield Campaign(self._runtime, repository), entry

        return entries()

    def _places(self, after: Mapping[str, int] | None) -> dict[str, int]:
        if after is None:
            return {each.id: each.entries for each in self.campaigns(all=True)}
        for id, number in after.items():
            if not (
                isinstance(id, str) and CAMPAIGN_ID.fullmatch(id) and type(number) is int and number >= 0
            ):
                message = "`after` takes each campaign's `id`, with the number of the last entry handled."
                raise Malformed("bad_place", message, "A name will not do, since it can change.")
        return dict(after)

    def run(self, name: str, script: str, *, folder: Path | None = None) -> Transcript:
        """Play a script, all or nothing. Its `rules` line starts the campaign if there is none of this name.

        That line may name a rule file only if `folder` says where to look for it.
        """
        return run(self._runtime, name, script, GM.player, folder)

    def restore(self, archive: Iterable[bytes], name: str | None = None) -> Campaign:
        """Import an archive's lines as a new campaign, by default under the name that it had."""
        from ..transfer.restore import restore

        return self.load(restore(self._runtime.database, archive, name))

    def fork(self, origin: str, at: At, name: str) -> Campaign:
        """A what-if campaign that begins as a copy of another, up to an entry."""
        from ..transfer.restore import fork

        return self.load(fork(self._runtime.database, self.load(origin)._view(at).log, name))

    def export(self, name: str) -> Iterator[bytes]:
        """As the GM's `Campaign.export`, for a campaign whose rules may not be installed."""
        return export_stored(self._runtime.database, self._runtime.catalogue.find(name))

    def verify(self, name: str, head: str | None = None) -> Verdict:
        """As `Campaign.verify`, for a campaign that may be too damaged to load."""
        return verify_stored(self._runtime.database, self._runtime.catalogue.find(name), head)
