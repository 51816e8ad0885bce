"""Waiting for news, on a thread or in asyncio."""

import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterator
from threading import Event
from typing import Generic, Self, TypeVar

T = TypeVar("T")
PAGE = 50
"""The most entries of a campaign that are read at a time."""


class Follower(ABC, Generic[T]):
    """A place in what is followed, with no queue. Close it, or use it in a `with` block."""

    def __init__(self) -> None:
        self.closed = False
        self.wake: Callable[[], object] = lambda: None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Any thread may call this. Whoever is waiting gets nothing, and finds `closed` set."""
        self.closed = True
        self.wake()

    def take(self, timeout: float | None = None) -> list[T]:
        """What comes next, or nothing once `timeout` seconds have passed."""
        news, left = Event(), _countdown(timeout)
        self.wake = news.set
        while not self.closed:
            if found := self._offered() or (self._read() if self._is_behind() else []):
                return found
            if not news.wait(left()):
                return self._last_look()
            news.clear()
        return []

    async def take_async(self, timeout: float | None = None) -> list[T]:
        """As `take`, without blocking the event loop. It takes no last look at the store."""
        import asyncio  # The command line never needs it, and it is slow to import.

        news, loop, left = asyncio.Event(), asyncio.get_running_loop(), _countdown(timeout)
        self.wake = lambda: loop.is_closed() or loop.call_soon_threadsafe(news.set)
        while not self.closed:
            if found := self._offered() or (await asyncio.to_thread(self._read) if self._is_behind() else []):
                return found
            try:
                async with asyncio.timeout(left()):
                    await news.wait()
            except TimeoutError:
                break
            news.clear()
        return []

    def until_quiet(self, timeout: float | None) -> Iterator[T]:
        while found := self.take(timeout):
            yield from found

    async def until_quiet_async(self, timeout: float | None) -> AsyncIterator[T]:
        import asyncio

        while found := await self.take_async(timeout) or await asyncio.to_thread(self._last_look):
            for each in found:
                yield each

    def _offered(self) -> list[T]:
        """What can be had without reading the store."""
        return []

    @abstractmethod
    def _is_behind(self) -> bool:
        """Whether reading the store is known to be worth it."""

    @abstractmethod
    def _read(self) -> list[T]: ...

    def _last_look(self) -> list[T]:
        """Another process may have written since the last poll."""
        return [] if self.closed else self._read()


def _countdown(seconds: float | None) -> Callable[[], float | None]:
    """A function that gives how many of these seconds are left."""
    start = time.monotonic()
    return lambda: None if seconds is None else start + seconds - time.monotonic()
