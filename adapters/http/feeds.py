"""New entries, on their way to those who are listening.

A listener has no queue, only the number of the last entry that it was sent. Those who keep up share one rendering
for each seat, and the others read the log at their own pace. So none can miss an entry, hold up the table or
grow the server.
"""

import asyncio
import logging
from collections.abc import AsyncGenerator, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

import msgspec
from litestar.concurrency import sync_to_thread
from msgspec import Struct

from fatelog.domain.core import NotAllowed, Seat, StorageError
from fatelog.engine import diagnostics
from fatelog.engine.storage.database import Database
from fatelog.engine.view import CampaignView

from . import limits
from .campaigns import Guest, Room, seat_for
from .problems import TooMany, Unauthenticated

POLL_SECONDS = 0.05
_RETRY_SECONDS = 0.5
_PAGE = 50
_KEEP_ALIVE = b": keep-alive\n\n"


class Frames(Struct, frozen=True):
    """Entries `after` + 1 to `last`, as server-sent events."""

    after: int
    last: int
    data: bytes


@dataclass(eq=False)
class Listener:
    guest: Guest
    after: int
    news: asyncio.Event = field(default_factory=asyncio.Event)
    offered: Frames | None = None
    dismissed: bool = False

    def dismiss(self) -> None:
        self.dismissed = True
        self.news.set()


class Sight(Struct, frozen=True):
    head: int
    tokens_version: int
    frames: dict[Listener, Frames | None]
    """For each listener who is still welcome."""


class Feed:
    """One campaign's listeners. Only the event loop changes it."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.listeners: frozenset[Listener] = frozenset()
        self._loop = asyncio.get_running_loop()
        self._told = room.repository.now.head.number
        self._tokens_version = 0

    def join(self, listener: Listener) -> None:
        self.listeners |= {listener}
        self._tokens_version = (
            0  # Its token may have been revoked since it was let in, so the poll must look.
        )

    async def events(self, listener: Listener) -> AsyncGenerator[bytes, None]:
        yield b"retry: 1000\n\n"
        while not listener.dismissed:
            listener.news.clear()
            frames, listener.offered = listener.offered, None
            if frames is None or frames.after != listener.after:
                frames = await self._catch_up(listener)
            if frames:
                listener.after = frames.last
                yield frames.data
            elif not await _within(limits.KEEP_ALIVE_SECONDS, listener.news):
                yield _KEEP_ALIVE

    def is_behind(self, versions: Mapping[str, int | None]) -> bool:
        head, tokens_version = self.room.ends(versions)
        return head > self._told or tokens_version > self._tokens_version

    def spread(self) -> None:
        """On a worker thread, offer every listener what is new. It never fails, since the entry is made by now."""
        listeners = self.listeners
        try:
            sight = _look(self.room, listeners, self._told)
        except StorageError:
            return  # The poll tries again.
        except Exception:
            logging.getLogger("fatelog").exception("An entry could not be shown.")
            sight = Sight(self._told, self._tokens_version, {})
        self._loop.call_soon_threadsafe(self._offer, listeners, sight)

    def _offer(self, listeners: Iterable[Listener], sight: Sight) -> None:
        self._told = max(self._told, sight.head)
        self._tokens_version = sight.tokens_version
        for listener in listeners:
            listener.offered = sight.frames.get(listener) or listener.offered
            listener.dismissed |= listener not in sight.frames
        for listener in self.listeners:
            listener.news.set()

    async def _catch_up(self, listener: Listener) -> Frames | None:
        if listener.after >= self._told:
            return None
        with suppress(StorageError):  # Its client reconnects, and is told then.
            sight = await sync_to_thread(_look, self.room, [listener], listener.after)
            if listener in sight.frames:
                return sight.frames[listener]
        listener.dismiss()
        return None


class Feeds:
    """A server's feeds, and the one poll that tells them all what other processes have written."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._feeds: dict[tuple[str, str], Feed] = {}
        self._closed = False

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[Feed]:
        guest = listener.guest
        feed = self._feeds.get(guest.room.streams) or Feed(guest.room)
        if sum(each.guest.key == guest.key for each in feed.listeners) >= limits.STREAMS:
            message = f"The limit is {limits.STREAMS} open streams for one token."
            raise TooMany("too_many_streams", message, "Close one, or ask the GM for another token.")
        listener.dismissed = self._closed
        feed.join(listener)
        self._feeds[guest.room.streams] = feed
        try:
            yield feed
        finally:
            feed.listeners -= {listener}
            if not feed.listeners:
                del self._feeds[guest.room.streams]

    def spread(self, room: Room) -> None:
        """For a request that may have made an entry, so that listeners here need not wait for the poll."""
        if feed := self._feeds.get(room.streams):
            feed.spread()

    async def poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self._spread_those_behind()
            except StorageError as error:
                diagnostics.warning("poll_failed", code=error.code, cause=error.message)
                await asyncio.sleep(_RETRY_SECONDS)

    async def _spread_those_behind(self) -> None:
        if feeds := dict(self._feeds):
            versions = await sync_to_thread(self._database.versions, [*chain.from_iterable(feeds)])
            await asyncio.gather(
                *(sync_to_thread(each.spread) for each in feeds.values() if each.is_behind(versions))
            )

    def close(self) -> None:
        """End every stream. Clients resume with another process, or when this one is back."""
        self._closed = True
        for feed in self._feeds.values():
            for listener in feed.listeners:
                listener.dismiss()


def _look(room: Room, listeners: Iterable[Listener], after: int) -> Sight:
    """Check each listener's token and seat afresh, and render for them a page of what follows entry `after`."""
    version = room.tokens.version
    standing, grants = room.now()
    repository, head = room.repository, standing.head.number
    last, newest = min(head, after + _PAGE), None
    if after + 1 == head:
        appended = repository.last_appended
        newest = appended if appended and appended.number == head else repository.entries.entry(head)

    @cache
    def render(seat: Seat) -> Frames:
        reader = CampaignView(repository, standing, seat)
        entries = [reader.reply(newest)] if newest else reader.entries(after + 1, last)
        events = (b"id: %d\ndata: %b\n\n" % (entry.number, msgspec.json.encode(entry)) for entry in entries)
        return Frames(after, last, b"".join(events))

    frames: dict[Listener, Frames | None] = {}
    for listener in listeners:
        guest = listener.guest
        with suppress(Unauthenticated, NotAllowed):
            seat = seat_for(grants.get(guest.grant.digest), guest.player, standing.table)
            frames[listener] = render(seat) if after < head else None
    return Sight(head, version, frames)


async def _within(seconds: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            return await event.wait()
    return False
