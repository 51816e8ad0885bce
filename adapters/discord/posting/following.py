"""Waking each channel's poster when its campaign moves, whichever front end moved it."""

import asyncio
import contextvars
from contextlib import suppress

import discord
from discord.ext import tasks

from fatelog.engine.api import StorageError

from ..tables import Table, Tables
from .poster import Poster

SWEEP_SECONDS = 2


class Posters:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client = client
        self._tables = tables
        self._posters: dict[Table, Poster] = {}
        self._following: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._sweep.start()

    def stop(self) -> None:
        self._sweep.cancel()
        for poster in self._posters.values():
            poster.stop()

    def of(self, table: Table) -> Poster:
        if table not in self._posters:
            self._posters[table] = Poster(self._client, self._tables, table)
        return self._posters[table]

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def _sweep(self) -> None:
        """What no new entry announces: a backlog at the start, a retry, a deleted or restored campaign."""
        with suppress(StorageError):  # The next sweep tries again.
            listed = await asyncio.to_thread(self._tables.store.campaigns, all=True)
            heads = {each.id: each.entries for each in listed}
            self._posters = {table: self.of(table) for table in self._tables.all()}
            for table, poster in self._posters.items():
                poster.check(heads.get(table.campaign))
            if self._following is None or self._following.done():
                # It waits on the store for ever. Outside the client's context, a simulated Discord that joins the
                # client's tasks does not wait for it.
                follow = self._follow(heads, contextvars.copy_context())
                self._following = contextvars.Context().run(asyncio.create_task, follow)

    @_sweep.after_loop
    async def _stop_following(self) -> None:
        if self._following:
            self._following.cancel()

    async def _follow(self, heads: dict[str, int], client_context: contextvars.Context) -> None:
        async for campaign, _ in self._tables.store.follow_async(heads):
            for table in self._tables.all():
                if table.campaign == campaign.id:
                    client_context.run(self.of(table).wake)
