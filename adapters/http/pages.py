"""What a stream adds for a page of the web table: how its screen has changed."""

import asyncio

import msgspec
from litestar.concurrency import sync_to_thread

from fatelog.engine.api import Campaign, FatelogError, diagnostics
from fatelog.engine.api.screens import Screen, Screens, edits, screen_of


class SharedScreens:
    """A campaign's pages take turns, so that each finds the others' work done, and they hold one thread at most."""

    def __init__(self) -> None:
        self.screens = Screens()
        self.turn = asyncio.Lock()


class Page:
    def __init__(self, campaign: Campaign, shared: SharedScreens) -> None:
        self._campaign, self._shared = campaign, shared
        self._sent: Screen | None = None

    async def changes(self) -> bytes:
        """An event with the edits since the last one. The first replaces the whole screen."""
        async with self._shared.turn:
            return await sync_to_thread(self._changes)

    def _changes(self) -> bytes:
        try:
            screen = screen_of(self._campaign, self._shared.screens)
        except FatelogError:
            raise
        except (
            Exception
        ) as error:  # The log must go on arriving. The page then asks for the screen, and is told.
            diagnostics.Log(campaign=self._campaign.id).error("screen_not_shown", error)
            return b""
        found, self._sent = list(edits(self._sent, screen)), screen
        return b"event: screen\ndata: %b\n\n" % msgspec.json.encode(found) if found else b""
