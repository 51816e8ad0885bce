"""A campaign, from one seat: the public face of the engine."""

import random
import time
from collections.abc import Callable, Iterator, Mapping
from threading import Event
from typing import TYPE_CHECKING, Any

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.core import FatelogError, Refused, Seat, Stale, folded
from fatelog.domain.core.seat import ONLOOKER
from fatelog.domain.language.completion import Completions, complete
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.words import Words, split
from fatelog.domain.table.questions import Question
from fatelog.domain.table.seats import seat_of
from fatelog.projections.core import subjects
from fatelog.projections.core.debts import Debt
from fatelog.projections.core.menu import Menu, menu
from fatelog.projections.core.odds import Odds
from fatelog.projections.core.panels import Panel
from fatelog.projections.log.difference import Difference
from fatelog.projections.log.entry import Entry
from fatelog.projections.log.why import Cause

from .. import diagnostics
from ..commands import questions, typed
from ..commands.handler import judge, parse
from ..commands.questions import Answer
from ..context import CommandContext, Decision
from ..storage.database import WriteCollision, damaged, keyed
from ..storage.repository import CampaignRepository, Checkpoint
from ..view import CampaignView

if TYPE_CHECKING:
    from ..commands.script import Transcript
    from ..transfer.verify import Verdict
    from .store import Store

Request = str | Mapping[str, Any]
"""A line, or a typed command such as {"type": "Attack", "actor": "Mira", "target": "Oni", ...}."""
At = int | str | None
"""An entry's number or "@label", for the table as it was then. None is now."""

POLL_SECONDS = 0.1
_BUSY_SECONDS = 30


class Campaign:
    """Get one from `Store.start` or `Store.load`. It may be shared between threads."""

    def __init__(
        self, store: "Store", name: str, repository: CampaignRepository, player: str | None = "GM"
    ) -> None:
        self.name = name
        self._store = store
        self._repository = repository
        self._player = player

    def as_player(self, player: str) -> "Campaign":
        """The campaign from a seated player's place: their permissions, and only what they may see."""
        return Campaign(
            self._store,
            self.name,
            self._repository,
            seat_of(self._repository.catch_up().table, player).player,
        )

    def as_spectator(self) -> "Campaign":
        return Campaign(self._store, self.name, self._repository, None)

    @property
    def rules(self) -> str:
        return self._repository.started.rules

    @property
    def head(self) -> int:
        """The latest entry's number."""
        return self._repository.catch_up().head.number

    @property
    def seat(self) -> Seat:
        return self._seat(self._repository.catch_up())

    def send(self, request: Request, *, key: str | None = None, last_seen: int | None = None) -> Entry:
        """Make an entry, durably, or raise and store nothing.

        A request sent again with the same `key` gets the first answer. With `last_seen`, it is `Stale` unless
        that entry is still the latest.
        """
        return self._send(request, self._orders(request), key, last_seen)

    def do(self, request: Request, *, key: str | None = None, last_seen: int | None = None) -> Entry | Answer:
        """As `send`, but also answers the lines that store nothing, such as `help`, `odds` and `expect`."""
        orders = self._orders(request)
        if isinstance(question := orders[0].command, Question):
            return questions.answer(self._reader(), question, self._store._roller)
        return self._send(request, orders, key, last_seen)

    def run(self, script: str) -> "Transcript":
        """Play a script, all or nothing."""
        return self._store._run(self.name, script, self._player)

    def preview(self, request: Request) -> Difference:
        """What a request would change. It stores nothing and never rolls."""
        return questions.preview(self._reader(), self._orders(request))

    def odds(self, request: Request) -> Odds:
        return questions.odds(self._reader(), self._orders(request)[0])

    def show(self, subject: str = "table", name: str | None = None, *, at: At = None) -> Any:
        """A view as JSON data: `show("Mira")`, `show("conflict")`, `show("aspect", "On Fire")`."""
        reader = self._reader(at)
        return reader.view(self._subject(reader, subject, name))

    def panels(self, character: str | None = None, *, at: At = None) -> list[Panel]:
        """What to draw: the table and the scene's sheets, or one character's."""
        reader = self._reader(at)
        if character is None:
            return reader.panels()
        found = reader.game.characters[reader.scope.find(subjects.CHARACTER, character).id]
        return [reader.plugin.sheet(reader.game, found)]

    def owed(self, *, at: At = None) -> tuple[Debt, ...]:
        return self._reader(at).owed()

    def why(self, subject: str, path: str, *, at: At = None) -> list[Cause]:
        """The standing steps that changed a value, such as `why("Mira", "fate_points")`."""
        reader = self._reader(at)
        keys = subjects.read_path(Words(*split(path))) if '"' in path else path.split(".")
        return reader.why(self._subject(reader, subject, None), keys)

    def commands(self) -> Menu:
        """The commands open to this seat now, described for forms."""
        reader = self._reader()
        return menu(self._repository.vocabulary.grammar, reader.scope, reader.viewer)

    def complete(self, line: str) -> Completions:
        reader = self._reader()
        return complete(line, self._repository.vocabulary.grammar, reader.scope, reader.viewer)

    def log(self, after: int = 0, limit: int | None = None, *, at: At = None) -> Iterator[Entry]:
        """The entries after entry `after`, oldest first."""
        reader = self._reader(at)
        after, head = max(after, 0), reader.checkpoint.head.number
        return reader.entries(after + 1, head if limit is None else min(head, after + limit))

    def follow(self, after: int | None = None, *, timeout: float | None = None) -> Iterator[Entry]:
        """Each entry after `after` (by default, from now on) as it is made, here or in another process.

        It ends once `timeout` seconds pass without one.
        """
        return self._follow(self.head if after is None else after, timeout)

    def _follow(self, after: int, timeout: float | None) -> Iterator[Entry]:
        news = Event()
        stop = self._listen(news.set)
        quiet_since = time.monotonic()
        try:
            while True:
                news.clear()
                for entry in self.log(after):
                    yield entry
                    after, quiet_since = entry.number, time.monotonic()
                if timeout is not None and time.monotonic() - quiet_since >= timeout:
                    return
                news.wait(POLL_SECONDS)
        finally:
            stop()

    def export(self) -> Iterator[bytes]:
        """The lines of an archive. A player's has only digests of what is hidden from them."""
        from ..transfer.archive import export

        return export(self.name, self._reader())

    def verify(self, head: str | None = None) -> "Verdict":
        """Check the stored log against its hashes, and that it holds the hash `head`. Raises `CheckFailed`."""
        return self._store.verify(self.name, head)

    # What follows is for fatelog's own adapters, and may change.

    def _reader(self, at: At = None) -> CampaignView:
        repository = self._repository
        checkpoint = repository.catch_up()
        seat = self._seat(checkpoint)
        if at is not None:
            checkpoint = repository.checkpoint_at(entry_of(repository.step_of(str(at), seat, checkpoint)[0]))
        return CampaignView(repository, checkpoint, seat)

    def _listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener`, on the writer's thread, when this process learns of an entry. Gives the way to stop."""
        repository = self._repository
        with repository.writing:
            repository.listeners += (listener,)

        def stop() -> None:
            with repository.writing:
                repository.listeners = tuple(each for each in repository.listeners if each is not listener)

        return stop

    def _seat(self, checkpoint: Checkpoint) -> Seat:
        return ONLOOKER if self._player is None else seat_of(checkpoint.table, self._player)

    def _subject(self, reader: CampaignView, subject: str, name: str | None) -> subjects.Subject:
        kind, _, rest = subject.partition(" ")
        spelled = (rest and kind.lower() in reader.plugin.named_views) or subject[:1] == subject[-1:] == '"'
        if name is None and spelled:
            words = Words(*split(subject))
            found = subjects.read(reader.plugin, reader.scope, words)
            subjects.require_end(words)
            return found
        return subjects.find(reader.plugin, reader.scope, subject, name)

    def _orders(self, request: Request) -> list[ParsedLine]:
        grammar = self._repository.vocabulary.grammar
        return parse(grammar, request) if isinstance(request, str) else typed.read(grammar, request)

    def _send(
        self, request: Request, orders: list[ParsedLine], key: str | None, last_seen: int | None
    ) -> Entry:
        def decide(context: CommandContext) -> Decision:
            named = (
                orders
                if isinstance(request, str)
                else typed.with_names(orders, context.scope(context.seen), context.by)
            )
            return judge(context, named)

        return self._commit(decide, orders[0].line, key, last_seen)

    def _commit(
        self,
        decide: Callable[[CommandContext], Decision],
        request: str,
        key: str | None,
        last_seen: int | None,
    ) -> Entry:
        """Decide on the latest state that this process knows. If that proves stale, decide afresh."""
        repository = self._repository
        receipt = None if key is None else (keyed(f"{folded(self._player or '')}\n{key}"), keyed(request))
        deadline = time.monotonic() + _BUSY_SECONDS
        while time.monotonic() < deadline:
            with repository.writing:
                checkpoint = repository.now
                if receipt and (entry := self._answered(*receipt)):
                    return entry
                try:
                    seat = self._seat(checkpoint)
                    _require_unmoved(checkpoint, last_seen)
                    decision = decide(CommandContext(repository, checkpoint, seat, self._store._roller))
                except FatelogError:
                    if repository.catch_up() is checkpoint:
                        raise
                    continue
                try:
                    written = repository.append(decision, decision.game, checkpoint, receipt)
                    return CampaignView(repository, repository.now, seat).reply(written)
                except WriteCollision:
                    diagnostics.info("write_conflict", campaign=repository.entries.id)
            time.sleep(random.random() / 1000)
            if repository.catch_up() is checkpoint:
                raise damaged(f"something is in the way of entry {checkpoint.head.number + 1}")
        raise Stale("busy", "Other writers kept getting in first.", "Try again.")

    def _answered(self, command_id: str, request: str) -> Entry | None:
        repository = self._repository
        if (receipt := repository.indexes.receipt(command_id)) is None:
            return None
        if receipt.request != request:
            message = f"That key was used for another request, entry {receipt.entry}."
            raise Refused("key_reused", message, "Give each request a key of its own.")
        return self._reader(receipt.entry).reply(repository.entries.entry(receipt.entry))


def _require_unmoved(checkpoint: Checkpoint, last_seen: int | None) -> None:
    if last_seen is not None and last_seen != checkpoint.head.number:
        message = f"The table has moved on to entry {checkpoint.head.number} since entry {last_seen}."
        raise Stale("stale", message, "Look again, then resend.")
