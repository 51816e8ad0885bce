"""One open campaign: where its log ends, and appending to it."""

import time
from collections.abc import Mapping
from contextlib import suppress
from threading import RLock
from typing import Any

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec import Struct

from fatelog.domain.campaign.entry import Decision, StoredEntry
from fatelog.domain.campaign.errata import rules_version
from fatelog.domain.campaign.vocabulary import vocabulary
from fatelog.domain.core import AnyGame
from fatelog.domain.shared.house import CampaignStarted
from fatelog.domain.table.state import Table

from ..diagnostics import Log
from ..registry import registry
from .catalogue import Claim
from .database import Damaged, Database, RolledBack
from .entries import SHIFT, EntryStore, Head
from .indexes import Indexes, Receipt
from .recent import Recent
from .records import GENESIS, Header
from .snapshots import Snapshots
from .states import StateCache
from .tokens import Grant, TokenStore
from .users import UserStore

_KEPT_PROJECTIONS = 128


class Checkpoint(Struct, frozen=True):
    """Where a campaign stood at one entry."""

    head: Head
    table: Table


class CampaignRepository:
    """All of one campaign's streams. A process has one for each open campaign, shared between its threads."""

    def __init__(self, database: Database, claim: Claim, started: CampaignStarted) -> None:
        self.database = database
        self.id, self.name = claim.id, claim.name
        self.started = started
        self.plugin = registry.plugin(started.mechanics)
        self.rules = self.plugin.rules
        self.grammar = vocabulary(self.rules).grammar
        self.entries = EntryStore(database, self.id, vocabulary(self.rules).stored)
        self.indexes = Indexes(database, self.entries)
        self.snapshots = Snapshots(database, self.id, self.rules.state, self.rules.state_version)
        self.inner_snapshots = Snapshots(database, self.id, self.rules.state, self.rules.state_version, True)
        self.states = StateCache(
            self.entries, self.indexes, self.snapshots, self.inner_snapshots, self._opening()
        )
        self.tokens = TokenStore(database, self.id)
        self.users = UserStore(database, self.id)
        self.streams = (self.entries.log_stream, self.tokens.stream)
        """The streams that a follower must watch."""
        self.latest = Checkpoint(Head(0, 0, GENESIS), Table())
        """The latest that this process knows of."""
        self.last_appended: StoredEntry | None = None
        """Spares subscribers from reading back what this process has just written."""
        self.derived: dict[object, Any] = {}
        """Results worked out from entries, which never change. See `CampaignLog.derived`."""
        self.projections = Recent(_KEPT_PROJECTIONS)
        """The rows of ledgers and of `why`. See `story.rows`."""
        self.rolled_back = False
        """Once set, what this remembers is of no use, and the campaign must be opened afresh."""
        self._last_row: StoredEvent | None = None
        """How the log ended when it was last found to agree with `latest`. Rows are salted, so none recurs."""
        self.writing = RLock()
        self.log = Log(campaign=self.id)

    @classmethod
    def open(cls, database: Database, claim: Claim) -> "CampaignRepository":
        first = EntryStore(database, claim.id, {"CampaignStarted": CampaignStarted}).events(1, 1)
        if (record := next(first, None)) is None:
            raise Damaged("entry 1 is missing")
        repository = cls(database, claim, record.data)
        repository.catch_up()
        return repository

    def _opening(self) -> AnyGame:
        try:
            settings = msgspec.convert(self.started.settings, self.rules.settings)
        except msgspec.ValidationError as error:
            raise Damaged(f"the campaign's settings cannot be read ({error})") from None
        game: AnyGame = self.rules.state(settings=settings)
        return game

    def catch_up(self) -> Checkpoint:
        """Take in the entries that other processes have written."""
        if self.rolled_back:
            raise RolledBack
        known, seen = self.latest.head, self._last_row
        found = self.database.latest(self.entries.log_stream)
        if found is not None and found == seen:
            return self.latest
        last = found.originator_version >> SHIFT if found else 0
        if last < known.number or (known.number and self.entries.head_at(known.number) != known):
            raise self._roll_back()
        checkpoint = self.checkpoint_at(last)
        with self.writing:
            if last >= self.latest.head.number:
                self.latest = checkpoint if last > self.latest.head.number else self.latest
                self._last_row = found
        return self.latest

    def is_current(self) -> bool:
        """Whether the store still holds all that this has seen."""
        with suppress(RolledBack):
            self.catch_up()
        return not self.rolled_back

    def _roll_back(self) -> RolledBack:
        self.rolled_back = True
        return RolledBack()

    def refresh(self) -> tuple[Checkpoint, dict[str, Grant]]:
        """Catch up with the log and then the tokens, so that one revoked before an entry was made never sees it."""
        checkpoint, tokens_version = self.latest, self.tokens.version
        ends = self.ends(self.database.versions(self.streams))
        if self.rolled_back or ends[1] < tokens_version:
            raise self._roll_back()
        if ends == (checkpoint.head.number, tokens_version):
            return checkpoint, self.tokens.known
        return self.catch_up(), self.tokens.current()

    def ends(self, versions: Mapping[str, int | None]) -> tuple[int, int]:
        """The latest entry's number and the tokens' version, given where the database says that `streams` end."""
        log, tokens = (versions.get(stream) or 0 for stream in self.streams)
        return log >> SHIFT, tokens

    def checkpoint_at(self, number: int) -> Checkpoint:
        latest = self.latest
        if number == latest.head.number:
            return latest
        known = (latest.head.number, latest.table) if number > latest.head.number else ()
        return Checkpoint(self.entries.head_at(number), self.indexes.tables.at(number, *known))

    def append(
        self,
        decision: Decision,
        onto: Checkpoint,
        receipt: tuple[str, str] | None = None,
        along: tuple[StoredEvent, ...] = (),
    ) -> StoredEntry:
        """Commit a decision as the entry after `onto`, or raise `WriteCollision`.

        `receipt` is a command id and its request's fingerprint, and `along` more rows for the same transaction.
        """
        number, author = onto.head.number + 1, decision.steps[0].by.player
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        command_id, version = receipt[0] if receipt else None, rules_version(self.rules)
        header = Header(number, decision.base, decision.moves, author, now, command_id, version)
        rows, hash = self.entries.write(decision, header, onto.head.hash)
        indexed, table = self.indexes.rows(number, decision, onto.table)
        if receipt:
            indexed.append(self.indexes.receipt_row(receipt[0], Receipt(number, receipt[1])))
        stored = StoredEntry(decision.base, decision.moves, decision.steps, number, author, now, hash)
        with self.writing:
            try:
                self.database.insert_events([*rows, *indexed, *along], after=self.entries.anchor(onto.head))
            except RolledBack:
                self.rolled_back = True
                raise
            self.last_appended = stored
            try:
                if decision.moves and number > 1:
                    self.states.advance(number, decision, decision.game)
            finally:
                self.latest = Checkpoint(Head(number, header.position, hash), table)
                self._last_row = rows[len(decision.steps)]
        self.log.info("entry_appended", number=number, records=len(rows))
        return stored
