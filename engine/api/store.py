"""A store of campaigns. Everything is wired together here."""

import os
import random
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Self
from weakref import WeakValueDictionary

from msgspec import Struct

from fatelog.domain.campaign.entry import EntryDraft
from fatelog.domain.campaign.step import Step
from fatelog.domain.core import FatelogError, Malformed, Stale, StorageError
from fatelog.domain.core.dice import Roller, faces_of
from fatelog.domain.core.seat import EVERYONE, GM
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.words import quoted
from fatelog.domain.shared.house import CampaignStarted
from fatelog.domain.table.questions import Rules

from .. import rule_files
from ..commands import script
from ..commands.script import Transcript
from ..storage.backends import sqlite
from ..storage.backends.memory import MemoryRecorder, Overlay
from ..storage.catalogue import Catalogue, taken
from ..storage.database import Database, WriteCollision
from ..storage.entries import EntryStore
from ..storage.repository import BEGINNING, CampaignRepository
from ..transfer import rules_line
from .campaign import At, Campaign

if TYPE_CHECKING:
    from ..transfer.verify import Verdict

_SCRIPT_TRIES = 25


class Listing(Struct, frozen=True):
    name: str
    rules: str
    entries: int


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


class Store:
    """Get one from `fatelog.open`. It may be shared between threads."""

    def __init__(self, database: Database, roller: Roller) -> None:
        self._database = database
        self._roller = roller
        self._catalogue = Catalogue(database)
        # A campaign stays in memory only while somebody holds it.
        self._open: WeakValueDictionary[str, CampaignRepository] = WeakValueDictionary()
        self._opening = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def campaigns(self) -> list[Listing]:
        return [
            Listing(claim.name, claim.rules, EntryStore(self._database, claim.id, {}).last_number())
            for claim in self._catalogue.all()
        ]

    def start(self, name: str, rules: str | Path) -> Campaign:
        """Start a campaign. `rules` is a rule set's name, or as a Path, a rule file."""
        return self._start(name, rule_files.resolve(rules))

    def _start(self, name: str, started: CampaignStarted) -> Campaign:
        claim = self._catalogue.fresh(name, started.rules)
        repository = CampaignRepository(self._database, claim.id, started)
        order = ParsedLine(f"rules {quoted(started.rules)}", Rules(started.rules))
        first = EntryDraft(0, True, (Step("1", 1, GM, order, EVERYONE, (), ((started, EVERYONE),)),))
        try:
            repository.append(first, repository.states.opening, BEGINNING, along=self._catalogue.rows(claim))
        except WriteCollision:
            raise taken(claim.name) from None
        return Campaign(self, claim.name, self._open.setdefault(claim.id, repository))

    def load(self, name: str) -> Campaign:
        """A campaign, from the GM's seat."""
        claim = self._catalogue.find(name)
        with self._opening:
            repository = self._open.get(claim.id) or CampaignRepository.open(self._database, claim.id)
            self._open[claim.id] = repository
        return Campaign(self, claim.name, repository)

    def run(self, name: str, script: str, *, folder: Path | None = None) -> Transcript:
        """Play a script, all or nothing. Its `rules` line starts the campaign if there is none of this name.

        That line may name a rule file only if `folder` says where to look for it.
        """
        return self._run(name, script, GM.player, folder)

    def restore(self, archive: Iterable[bytes], name: str | None = None) -> Campaign:
        """Import an archive's lines as a new campaign, by default under the name that it had."""
        from ..transfer.restore import restore

        return self.load(restore(self._database, archive, name))

    def fork(self, origin: str, at: At, name: str) -> Campaign:
        """A what-if campaign that begins as a copy of another, up to an entry."""
        from ..transfer.restore import fork

        source = self.load(origin)
        return self.load(fork(self._database, source.name, source._reader(at), name))

    def verify(self, name: str, head: str | None = None) -> "Verdict":
        """As `Campaign.verify`, for a campaign that may be too damaged to load."""
        from ..transfer.verify import verify_stored

        return verify_stored(self._database, self._catalogue.find(name).id, head)

    def _staged(self) -> tuple["Store", Overlay]:
        """A store whose writes wait in an overlay on this one."""
        overlay = Overlay(self._database)
        return Store(Database(overlay), self._roller), overlay

    def _run(self, name: str, text: str, player: str | None, folder: Path | None = None) -> Transcript:
        for _ in range(_SCRIPT_TRIES):
            before = self._last_number(name)
            stage, overlay = self._staged()
            try:
                transcript = stage._play(name, text, player, folder)
            except Exception:
                if self._last_number(name) == before:
                    raise
                continue  # the overlay showed it another writer's entries among its own
            try:
                # A newcomer's entry has the version of the script's first, so this is the check as well.
                if overlay.waiting:
                    self._database.insert_events(overlay.waiting)
            except WriteCollision:
                continue
            self._wake(name)
            return transcript
        raise Stale("busy", "The table kept moving while the script ran.", "Run it when play pauses.")

    def _wake(self, name: str) -> None:
        """Tell this process's followers of entries that are committed, and so must not seem to have failed."""
        with suppress(StorageError):
            if repository := self._open.get(self._catalogue.find(name).id):
                repository.catch_up()

    def _last_number(self, name: str) -> int:
        claim = self._catalogue.get(name)
        return EntryStore(self._database, claim.id, {}).last_number() if claim else 0

    def _play(self, name: str, text: str, player: str | None, folder: Path | None) -> Transcript:
        opening = []
        if self._catalogue.get(name) is None:
            if (rules := script.rules_of(text)) is None:
                hint = "Begin the script with `rules NAME`, or name a campaign."
                raise Malformed("no_rules", "The script does not say which rules it plays.", hint)
            try:
                opening = list(self._start(name, rules_line.read(rules[1], folder)).log())
            except FatelogError as error:
                raise error.at(f"{rules[0]}: {error.place}" if error.place else rules[0]) from None
        loaded = self.load(name)
        campaign = loaded.as_player(player) if player else loaded.as_spectator()
        return Transcript((*opening, *script.play(campaign, text)))
