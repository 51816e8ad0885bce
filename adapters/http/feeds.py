"""New entries, on their way to those who are listening.

A listener has no queue, only the number of the last entry that it was sent. Those who keep up share one rendering
for each seat, and the others read the log at their own pace. So none can miss an entry, hold up the table or
grow the server.
"""

import asyncio
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import msgspec
from litestar.concurrency import sync_to_thread
from msgspec import Struct

from ...domain.errors import FatelogError, StorageError
from ...domain.seat import Seat
from ...engine import diagnostics
from ...engine.reader import Reader
from ...engine.storage.database import Database
from ...engine.storage.journal import SHIFT
from . import limits
from .problems import TooMany
from .rooms import Guest, Room, seat_for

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
    """One campaign's listeners."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.listeners: set[Listener] = set()
        self.stirred = asyncio.Event()
        self.streams = (room.campaign._chronicle.journal.log_stream, room.tokens.stream)
        self.head = room.campaign._chronicle.now.head.number
        self.over = False
        self._tokens_version = 0

    async def events(self, listener: Listener) -> AsyncGenerator[bytes, None]:
        yield b"retry: 1000\n\n"
        while not listener.dismissed:
            listener.news.clear()
            frames, listener.offered = listener.offered, None
            if frames is None or frames.after != listener.after:
                frames = await self._catch_up(listener) if listener.after < self.head else None
            if frames:
                listener.after = frames.last
                yield frames.data
            elif not await _within(limits.KEEP_ALIVE_SECONDS, listener.news):
                yield _KEEP_ALIVE

    async def run(self) -> None:
        """Spread the news each time that it is stirred, until nobody listens."""
        loop = asyncio.get_running_loop()

        def stir() -> None:
            loop.call_soon_threadsafe(self.stirred.set)

        # Listening waits for the campaign's writer, so it is done off the event loop.
        stop = await sync_to_thread(self.room.campaign._listen, stir)
        try:
            while self.listeners:
                self.stirred.clear()
                with suppress(StorageError):  # The poll stirs it again once the store is back.
                    await self._spread()
                await self.stirred.wait()
        finally:
            for listener in self.listeners:
                listener.dismiss()
            self.over = True
            await sync_to_thread(stop)

    def is_behind(self, versions: Mapping[str, int | None]) -> bool:
        log, tokens = (versions.get(stream) or 0 for stream in self.streams)
        return log >> SHIFT > self.head or tokens > self._tokens_version

    async def _catch_up(self, listener: Listener) -> Frames | None:
        with suppress(StorageError):  # Its client reconnects, and is told then.
            sight = await sync_to_thread(_look, self.room, {listener: listener.after})
            if listener in sight.frames:
                return sight.frames[listener]
        listener.dismiss()
        return None

    async def _spread(self) -> None:
        places = {each: each.after if each.after == self.head else None for each in self.listeners}
        sight = await sync_to_thread(_look, self.room, places)
        self.head, self._tokens_version = sight.head, sight.tokens_version
        for listener in self.listeners:
            listener.offered = sight.frames.get(listener)
            listener.dismissed |= listener in places and listener not in sight.frames
            listener.news.set()


class Feeds:
    """A server's feeds, and the one poll that tells them all what other processes have written."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._feeds: dict[str, Feed] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._wanted = asyncio.Event()
        self._closed = False

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[Feed]:
        guest = listener.guest
        feed = self._feeds.get(guest.room.tokens.stream)
        if feed is None or feed.over:
            feed = self._open(guest.room)
        if sum(each.guest.key == guest.key for each in feed.listeners) >= limits.STREAMS:
            message = f"The limit is {limits.STREAMS} open streams for one token."
            raise TooMany("too_many_streams", message, "Close one, or ask the GM for another token.")
        listener.dismissed = self._closed
        feed.listeners.add(listener)
        feed.stirred.set()
        try:
            yield feed
        finally:
            feed.listeners.discard(listener)
            feed.stirred.set()

    async def poll(self) -> None:
        while await self._wanted.wait():
            await asyncio.sleep(POLL_SECONDS)
            feeds = list(self._feeds.values())
            streams = [stream for feed in feeds for stream in feed.streams]
            try:
                versions = await sync_to_thread(self._database.versions, streams)
            except StorageError as error:
                diagnostics.warning("poll_failed", code=error.code, cause=error.message)
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            for feed in feeds:
                if feed.is_behind(versions):
                    feed.stirred.set()

    def close(self) -> None:
        """End every stream. Clients resume with another process, or when this one is back."""
        self._closed = True
        for feed in self._feeds.values():
            for listener in feed.listeners:
                listener.dismiss()

    def _open(self, room: Room) -> Feed:
        key, feed = room.tokens.stream, Feed(room)

        def forget(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if self._feeds.get(key) is feed:
                del self._feeds[key]
            if not self._feeds:
                self._wanted.clear()

        task = asyncio.create_task(feed.run())
        task.add_done_callback(forget)
        self._tasks.add(task)
        self._feeds[key] = feed
        self._wanted.set()
        return feed


def _look(room: Room, places: Mapping[Listener, int | None]) -> Sight:
    """Check each listener's token and seat afresh, and render what follows their place, if they have one."""
    chronicle = room.campaign._chronicle
    # In this order, so that a token revoked before an entry was made is never sent it.
    standing = chronicle.catch_up()
    version, grants = room.tokens.version, room.tokens.standing()
    frames: dict[Listener, Frames | None] = {}
    rendered: dict[tuple[Seat, int], Frames] = {}
    for listener, after in places.items():
        try:
            seat = seat_for(grants.get(listener.guest.grant.digest), listener.guest.player, standing.table)
        except FatelogError:
            continue
        frames[listener] = None
        if after is not None and after < standing.head.number:
            if (seat, after) not in rendered:
                rendered[seat, after] = _render(Reader(chronicle, standing, seat), after)
            frames[listener] = rendered[seat, after]
    return Sight(standing.head.number, version, frames)


def _render(reader: Reader, after: int) -> Frames:
    last = min(reader.standing.head.number, after + _PAGE)
    entries = reader.entries(after + 1, last)
    data = b"".join(b"id: %d\ndata: %b\n\n" % (each.number, msgspec.json.encode(each)) for each in entries)
    return Frames(after, last, data)


async def _within(seconds: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            return await event.wait()
    return False
