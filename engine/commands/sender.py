"""A command's whole path: get the campaign, decide, save, and tell the subscribers."""

import random
import time
from collections.abc import Callable, Mapping
from functools import partial
from textwrap import shorten
from typing import Any, TypeVar

from msgspec.structs import replace

from fatelog.domain.campaign.entry import Decision
from fatelog.domain.core import FatelogError, Malformed, Refused, Seat, Stale, folded
from fatelog.domain.core.seat import ONLOOKER
from fatelog.domain.core.text import clean
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.table.questions import Question
from fatelog.domain.table.seats import seat_known_as, seat_of
from fatelog.domain.table.state import Table
from fatelog.projections.log.entry import Entry

from ..context import CommandContext
from ..prompts import Prompts
from ..runtime import Runtime
from ..storage.database import Damaged, WriteCollision, hashed_key
from ..storage.log import CampaignLog
from ..storage.repository import CampaignRepository
from ..view import CampaignView
from . import questions, typed
from .handler import handle, parse
from .open_asks import seat_view

Request = str | Mapping[str, Any]
"""A line, or a typed command such as {"type": "Attack", "actor": "Mira", "target": "Oni", ...}."""

T = TypeVar("T")

_QUOTED = 200
_BUSY_SECONDS = 30


class Sender:
    """Sends one player's requests to one campaign. With no player, it is a spectator's."""

    def __init__(
        self,
        runtime: Runtime,
        repository: CampaignRepository,
        player: str | None,
        identity: str | None = None,
    ) -> None:
        self._runtime = runtime
        self._repository = repository
        self.player = player
        self._identity = identity
        """Finds the seat again after it is renamed."""

    def seat_at(self, table: Table) -> Seat:
        if self.player is None:
            return ONLOOKER
        return seat_known_as(table, self._identity) or seat_of(table, self.player)

    def view(self) -> CampaignView:
        log = CampaignLog(self._repository, self._repository.catch_up())
        return seat_view(log, self.seat_at(log.table))

    def parse(self, request: Request) -> list[ParsedLine]:
        grammar = self._repository.grammar
        return parse(grammar, request) if isinstance(request, str) else typed.read(grammar, request)

    def read(self, request: Request, use: Callable[[list[ParsedLine]], T]) -> T:
        """Use a request as it stands, or if it is a line that fails so, as the forgiving reading has it."""
        return self._read(request, use, lambda view: None)

    def _read(
        self,
        request: Request,
        use: Callable[[list[ParsedLine]], T],
        answered: Callable[[CampaignView], T | None],
    ) -> T:
        lines: list[ParsedLine] = []
        try:
            return use(lines := self.parse(request))
        except FatelogError as error:
            if not isinstance(request, str) or not isinstance(error, Malformed | Refused):
                raise
            from . import understanding  # Only a line that has failed pays for this import.

            if not understanding.is_misreading(error, self._repository.plugin.rules):
                raise
            if (reply := answered(view := self.view())) is not None:
                return reply
            strict = understanding.strict_line(view, request, lines, error)
        try:
            return use(self.parse(strict))
        except FatelogError as error:
            error.hint = (
                f"{error.hint} It was read as `{shorten(strict, _QUOTED, placeholder='...')}`.".strip()
            )
            raise

    def do(
        self, request: Request, key: str | None = None, last_seen: int | None = None
    ) -> Entry | questions.Answer:
        def use(lines: list[ParsedLine]) -> Entry | questions.Answer:
            if isinstance(question := lines[0].command, Question):
                return replace(
                    questions.answer(self.view(), question, self._runtime.roller), line=lines[0].line
                )
            return self._send(request, lines, key, last_seen)

        return self._read(request, use, partial(self._sent_before, request, key, last_seen))

    def send(self, request: Request, key: str | None, last_seen: int | None) -> Entry:
        use = partial(self._send, request, key=key, last_seen=last_seen)
        return self._read(request, use, partial(self._sent_before, request, key, last_seen))

    def choose(self, choice: str, answers: Mapping[str, str], key: str | None) -> Entry:
        """The choice is looked up under the writer's lock, so that nothing can come between that and its entry."""

        def decide(context: CommandContext) -> Decision:
            command = Prompts(CampaignView(context.log, context.by)).command(choice, answers)
            return handle(context, typed.with_names(context, self.parse(command)))

        return self.commit(decide, repr((choice, sorted(answers.items()))), key)

    def _send(
        self, request: Request, lines: list[ParsedLine], key: str | None, last_seen: int | None
    ) -> Entry:
        def decide(context: CommandContext) -> Decision:
            _require_fresh(last_seen, context.log.head)
            return handle(context, lines if isinstance(request, str) else typed.with_names(context, lines))

        return self.commit(decide, "" if key is None else self._as_keyed(request), key)

    def _as_keyed(self, request: Request) -> str:
        """What a key stands for: the words that were sent, since their reading changes as the game goes on."""
        try:
            return self.parse(request)[0].line
        except Malformed:
            return clean(str(request))

    def _sent_before(
        self, request: Request, key: str | None, last_seen: int | None, view: CampaignView
    ) -> Entry | None:
        """A line that was carried out already may no longer have any reading, so its key is looked up first."""
        if key is not None and (entry := self._answered(*self._receipt(key, self._as_keyed(request)))):
            return entry
        _require_fresh(last_seen, view.log.head)
        return None

    def _receipt(self, key: str, request: str) -> tuple[str, str]:
        return hashed_key(f"{folded(self.player or '')}\n{key}"), hashed_key(request)

    def commit(
        self, decide: Callable[[CommandContext], Decision], request: str, key: str | None = None
    ) -> Entry:
        """Decide on the latest state that this process knows. If another writer got there first, decide afresh."""
        repository = self._repository
        receipt = None if key is None else self._receipt(key, request)
        deadline = time.monotonic() + _BUSY_SECONDS
        while time.monotonic() < deadline:
            with repository.writing:
                onto = repository.latest
                if receipt and (entry := self._answered(*receipt)):
                    return entry
                try:
                    seat = self.seat_at(onto.table)
                    decision = decide(
                        CommandContext(CampaignLog(repository, onto), seat, self._runtime.roller)
                    )
                except FatelogError:
                    if repository.catch_up() is onto:
                        raise
                    continue
                try:
                    repository.append(decision, onto, receipt)
                    entry = seat_view(CampaignLog(repository, repository.latest), seat).latest()
                    break
                except WriteCollision:
                    repository.log.info("write_conflict")
            time.sleep(random.random() / 1000)
            if repository.catch_up() is onto:
                raise Damaged(f"something is in the way of entry {onto.head.number + 1}")
        else:
            raise Stale("busy", "Other writers kept getting in first.", "Try again.")
        self._runtime.committed(repository.id, [entry])
        return entry

    def _answered(self, command_id: str, request: str) -> Entry | None:
        """The entry that this idempotency key made, if it has been used."""
        if (receipt := self._repository.indexes.receipt(command_id)) is None:
            return None
        if receipt.request != request:
            message = f"That key was used for another request, entry {receipt.entry}."
            raise Refused("key_reused", message, "Give each request a key of its own.")
        return self.view().at(receipt.entry).latest()


def _require_fresh(last_seen: int | None, head: int) -> None:
    if last_seen not in (None, head):
        message = f"The table has moved on to entry {head} since entry {last_seen}."
        raise Stale("stale", message, "Look again, then resend.")
