"""One open campaign: where its log stands, and appending to it."""

import time
from collections.abc import Callable, Iterator
from threading import RLock

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec import Struct

from fatelog.domain.campaign.entry import EntryDraft, StoredEntry
from fatelog.domain.campaign.vocabulary import vocabulary
from fatelog.domain.core import AnyGame, Seat, Unknown
from fatelog.domain.shared.house import CampaignStarted
from fatelog.domain.table.state import Table

from .. import diagnostics
from ..registry import registry
from .database import Database, damaged
from .entries import EntryStore, Head
from .indexes import Indexes, Receipt
from .records import GENESIS, Header
from .snapshots import Snapshots
from .states import StateCache


class Checkpoint(Struct, frozen=True):
    """The campaign as of one entry."""

    head: Head
    table: Table


BEGINNING = Checkpoint(Head(0, 0, GENESIS), Table())


class CampaignRepository:
    def __init__(self, database: Database, id: str, started: CampaignStarted) -> None:
        self.started = started
        self.plugin = registry.plugin(started.mechanics)
        self.rules = self.plugin.rules
        self.vocabulary = vocabulary(self.rules)
        self.entries = EntryStore(database, id, self.vocabulary.stored)
        self.indexes = Indexes(database, id)
        self.snapshots = Snapshots(database, id, self.rules.state, self.rules.state_version)
        self.states = StateCache(self.entries, self.indexes, self.snapshots, self._opening())
        self.now = BEGINNING
        self.last_appended: StoredEntry | None = None
        """Spares listeners from reading back what this process has just written."""
        self.writing = RLock()
        self.listeners: tuple[Callable[[], None], ...] = ()

    @classmethod
    def open(cls, database: Database, id: str) -> "CampaignRepository":
        first = EntryStore(database, id, {"CampaignStarted": CampaignStarted}).events(1, 1)
        if (record := next(first, None)) is None:
            raise damaged("entry 1 is missing")
        repository = cls(database, id, record.data)
        repository.catch_up()
        return repository

    def _opening(self) -> AnyGame:
        try:
            settings = msgspec.convert(self.started.settings, self.rules.settings)
        except msgspec.ValidationError as error:
            raise damaged(f"the campaign's settings cannot be read ({error})") from None
        game: AnyGame = self.rules.state(settings=settings)
        return game

    def catch_up(self) -> Checkpoint:
        """Take in what other processes have written."""
        known = self.now
        last = self.entries.last_number(known.head.number)
        if last > known.head.number:
            checkpoint = self.checkpoint_at(last)
            with self.writing:
                if last > self.now.head.number:
                    self._publish(checkpoint)
        return self.now

    def checkpoint_at(self, number: int) -> Checkpoint:
        now = self.now
        if number == now.head.number:
            return now
        return Checkpoint(self.entries.head_at(number), self.indexes.table(number))

    def game(self, checkpoint: Checkpoint, viewer: Seat) -> AnyGame:
        return self.states.at(checkpoint.head.position, viewer)

    def append(
        self,
        draft: EntryDraft,
        game: AnyGame,
        onto: Checkpoint,
        receipt: tuple[str, str] | None = None,
        along: tuple[StoredEvent, ...] = (),
    ) -> StoredEntry:
        """Commit a draft as the entry after `onto`, or raise `WriteCollision`. `game` is the GM's, after it.

        `receipt` is a command id and its request's fingerprint, and `along` more rows for the same transaction.
        """
        number = onto.head.number + 1
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        author = draft.steps[0].by.player
        header = Header(number, draft.base, draft.moves, author, now, receipt[0] if receipt else None)
        rows, hash = self.entries.write(draft, header, onto.head.hash)
        indexed, table = self.indexes.rows(number, draft, onto.table)
        if receipt:
            indexed.append(self.indexes.receipt_row(receipt[0], Receipt(number, receipt[1])))
        written = StoredEntry(draft.base, draft.moves, draft.steps, number, author, now, hash)
        with self.writing:
            self.entries.database.insert_events([*rows, *indexed, *along])
            self.last_appended = written
            try:
                if draft.moves and number > 1:
                    self.states.advance(number, draft, game)
            finally:
                self._publish(Checkpoint(Head(number, header.position, hash), table))
        diagnostics.info("entry_appended", campaign=self.entries.id, number=number, records=len(rows))
        return written

    def _publish(self, checkpoint: Checkpoint) -> None:
        self.now = checkpoint
        for listener in self.listeners:
            listener()

    def lineage(self, number: int, since: int = 1) -> Iterator[StoredEntry]:
        """The entries that the game at entry `number` is built of, latest first, back to entry `since`."""
        for first, last in self.indexes.lineage(number):
            if last < since:
                return
            yield from self.entries.entries_backwards(max(first, since), last)

    def story(self, number: int) -> Iterator[StoredEntry]:
        """The entries that the game at entry `number` is built of, from the first."""
        for first, last in reversed(list(self.indexes.lineage(number))):
            yield from self.entries.entries(first, last)

    def step_of(self, ref: str, viewer: Seat, checkpoint: Checkpoint) -> tuple[str, str | None]:
        """The step that a REF names, and the audience of the label if it is one."""
        head = checkpoint.head.number
        if ref.startswith("@"):
            if use := self.indexes.label(ref[1:].lower(), viewer, head):
                return use.step, use.audience
            raise Unknown("unknown_entry", f"No entry is labelled {ref}.", "`fatelog log` lists them.")
        number, dot, part = ref.partition(".")
        if not (ref.isascii() and number.isdigit() and len(ref) < 24 and (part.isdigit() or not dot)):
            raise Unknown("unknown_entry", f'"{ref}" is neither an entry number nor a @label.')
        if not 1 <= int(number) <= head:
            raise Unknown("unknown_entry", f"There is no entry {ref}.", f"The log ends at {head}.")
        step = f"{int(number)}{dot}{part}"
        if dot and all(each.number != step for each in self.entries.entry(int(number)).steps):
            raise Unknown("unknown_entry", f"Entry {int(number)} has no step {step}.")
        return step, None
