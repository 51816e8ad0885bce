"""Telling subscribers of new entries, whether they wait on a thread or in asyncio.

A subscription has no queue, only the number of the last entry that it took. Those who keep up share one rendering
for each seat, and the others read the log at their own pace. So none can miss an entry, hold up the table or use
more memory by falling behind.
"""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from threading import Event, Lock, Thread
from typing import Self

from fatelog.domain.core import FatelogError, Seat, StorageError
from fatelog.domain.table.state import Table
from fatelog.projections.log.entry import Entry

from .diagnostics import Log
from .storage.database import Database, RolledBack
from .storage.log import CampaignLog
from .storage.repository import CampaignRepository
from .storage.tokens import Grant
from .view import CampaignView

POLL_SECONDS = 0.05
_RETRY_SECONDS = 0.5
_PAGE = 50

SeatCheck = Callable[[Table, Mapping[str, Grant]], Seat]
"""Gives a subscriber's seat as the table and its tokens now are, or raises. It is asked before every delivery."""
ViewMaker = Callable[[CampaignLog, Seat], CampaignView]


class Subscription:
    """One seat's place in a campaign's log. Close it, or use it in a `with` block."""

    def __init__(
        self, channel: "_Channel", check: SeatCheck, after: int, leave: Callable[["Subscription"], None]
    ) -> None:
        self.after = after
        self.closed = False
        self.check = check
        self.offer: list[Entry] = []
        self.refusal: FatelogError | None = None
        self.wake: Callable[[], object] = lambda: None
        self._channel = channel
        self._leave = leave

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Any thread may call this. Whoever is waiting gets no entries, and finds `closed` set."""
        self.closed = True
        self._leave(self)
        self.wake()

    def take(self, timeout: float | None = None) -> list[Entry]:
        """The next entries, or none once `timeout` seconds have passed. Raises if the seat or token is gone."""
        news, deadline = Event(), None if timeout is None else time.monotonic() + timeout
        self.wake = news.set
        while not self.closed:
            if entries := self._offered() or (self._read() if self._is_behind() else []):
                return entries
            if not news.wait(None if deadline is None else deadline - time.monotonic()):
                return self._read()  # Another process may have written since the last poll.
            news.clear()
        return []

    async def take_async(self, timeout: float | None = None) -> list[Entry]:
        """As `take`, without blocking the event loop."""
        import asyncio  # The command line never needs it, and it is slow to import.

        news, loop = asyncio.Event(), asyncio.get_running_loop()
        self.wake = lambda: loop.is_closed() or loop.call_soon_threadsafe(news.set)
        while not self.closed:
            if entries := self._offered() or (
                await asyncio.to_thread(self._read) if self._is_behind() else []
            ):
                return entries
            try:
                async with asyncio.timeout(timeout):
                    await news.wait()
            except TimeoutError:
                break
            news.clear()
        return []

    def _is_behind(self) -> bool:
        return self.after < self._channel.head

    def _offered(self) -> list[Entry]:
        if self.refusal:
            raise self.refusal
        offer = self.offer
        return self._taken(offer) if offer and offer[0].number == self.after + 1 else []

    def _read(self) -> list[Entry]:
        log, grants = self._channel.look()
        return self._taken(_page(self._channel.view(log, self.check(log.table, grants)), self.after))

    def _taken(self, entries: list[Entry]) -> list[Entry]:
        self.after += len(entries)
        return entries


class _Channel:
    """One campaign's subscriptions."""

    def __init__(self, repository: CampaignRepository, view: ViewMaker) -> None:
        self.view = view
        self.repository = repository
        self.subscriptions: tuple[Subscription, ...] = ()
        self.head = repository.latest.head.number
        """The latest entry that the subscribers have been told of."""
        self.tokens_version = -1
        self._publishing = Lock()

    def look(self) -> tuple[CampaignLog, Mapping[str, Grant]]:
        checkpoint, grants = self.repository.refresh()
        return CampaignLog(self.repository, checkpoint), grants

    def is_behind(self, versions: Mapping[str, int | None]) -> bool:
        head, tokens_version = self.repository.ends(versions)
        return (head, tokens_version) != (self.head, self.tokens_version) or self.repository.rolled_back

    def publish(self) -> None:
        """Offer the subscribers what is new. It never fails, since a writer's entry is committed by now."""
        with self._publishing, suppress(StorageError):  # The poll tries again.
            version = self.repository.tokens.version
            log, grants = self.look()
            try:
                self._offer(log, grants)
            except Exception as error:  # Each subscriber now reads for itself, and meets the error there.
                self.repository.log.error("entry_not_shown", error)
            self.head, self.tokens_version = log.head, version
        if self.repository.rolled_back:
            self.refuse_all()
        for subscription in self.subscriptions:
            subscription.wake()

    def refuse_all(self) -> None:
        for subscription in self.subscriptions:
            subscription.refusal = RolledBack()
            subscription.wake()

    def _offer(self, log: CampaignLog, grants: Mapping[str, Grant]) -> None:
        render = cache(lambda seat: _page(self.view(log, seat), self.head))
        for subscription in self.subscriptions:
            try:
                seat = subscription.check(log.table, grants)
            except FatelogError as refusal:
                subscription.refusal = refusal
                continue
            if subscription.after == self.head < log.head:
                subscription.offer = render(seat)
            elif self.head < log.head:
                subscription.offer = []  # The newer entries may have retracted what it held.


def _page(view: CampaignView, after: int) -> list[Entry]:
    head = view.log.head
    return [view.latest()] if after + 1 == head else list(view.entries(after + 1, min(head, after + _PAGE)))


class Subscriptions:
    """A store's subscriptions. While there are any, one thread polls for what other processes write."""

    def __init__(self, database: Database, view: ViewMaker) -> None:
        self._view = view
        self._database = database
        self._lock = Lock()
        self._channels: dict[str, _Channel] = {}
        self._poller: Thread | None = None

    def subscribe(self, repository: CampaignRepository, check: SeatCheck, after: int) -> Subscription:
        """It reads nothing from the store, so an event loop may call it."""
        with self._lock:
            channel = self._channels.get(repository.id)
            if channel is None or channel.repository is not repository:
                if channel:  # One of the two was opened before a backup was restored.
                    channel.refuse_all()
                channel = self._channels[repository.id] = _Channel(repository, self._view)
            subscription = Subscription(channel, check, after, lambda each: self._leave(repository.id, each))
            channel.subscriptions += (subscription,)
            channel.tokens_version = -1  # Its token may have been revoked since it was let in.
            if self._poller is None:
                self._poller = Thread(target=self._poll, name="fatelog-subscriptions", daemon=True)
                self._poller.start()
        return subscription

    def announce(self, campaign_id: str) -> None:
        """For a writer in this process, so that subscribers need not wait for the poll."""
        if channel := self._channels.get(campaign_id):
            channel.publish()

    def close(self) -> None:
        poller = self._poller
        for channel in list(self._channels.values()):
            for subscription in channel.subscriptions:
                subscription.close()
        if poller:
            poller.join(_RETRY_SECONDS)

    def _leave(self, campaign_id: str, subscription: Subscription) -> None:
        with self._lock:
            if channel := self._channels.get(campaign_id):
                channel.subscriptions = tuple(
                    each for each in channel.subscriptions if each is not subscription
                )
                if not channel.subscriptions:
                    del self._channels[campaign_id]

    def _poll(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            try:
                if not self._publish_those_behind():
                    return
            except StorageError as error:
                Log().warning("poll_failed", code=error.code, cause=error.message)
                time.sleep(_RETRY_SECONDS)

    def _publish_those_behind(self) -> bool:
        """One query covers every campaign. Gives False once nobody is subscribed."""
        with self._lock:
            if not (channels := list(self._channels.values())):
                self._poller = None
                return False
        versions = self._database.versions([name for each in channels for name in each.repository.streams])
        for channel in channels:
            if channel.is_behind(versions):
                channel.publish()
        return True
