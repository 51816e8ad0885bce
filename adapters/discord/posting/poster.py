"""Sending one channel what it is due, a request at a time, and trying again after a failure."""

import asyncio
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from fatelog.engine.api import FatelogError, diagnostics

from ..messages.entries import numbers_in
from ..messages.message import Message
from ..tables import Table, Tables
from .outbox import Edit, Outbox, Send
from .posts import Sent

# Discord's error codes.
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _ANOTHER_AUTHOR = 10003, 10008, 50005
_WORDS_REFUSED = (50035, 200000, 200001, 240000)
_NOT_PERMITTED = (50001, 50013, 50083, 160005)

_LONGEST_PAUSE = 29
"""How many checks a retry sits out. Discord bans an address that makes 10,000 refused requests in ten minutes."""
_SEARCHED = 500
"""The most messages in which to look for one whose answer was lost."""


class Poster:
    """discord.py waits out rate limits, and since only one request is in flight, order is kept."""

    def __init__(self, client: discord.Client, tables: Tables, table: Table) -> None:
        self._client = client
        self._tables = tables
        self._table = table
        self._outbox = Outbox(tables, table)
        self._task: asyncio.Task[None] | None = None
        self._again = False
        self._failures = 0
        self._pause = 0
        self.forbidden = False
        """Whether it lacks a permission, which only somebody in the server can put right."""

    def wake(self) -> asyncio.Task[None]:
        """Gives a task that ends when the channel is up to date, or a request has failed."""
        self._again = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._catch_up())
        return self._task

    def check(self, head: int | None) -> None:
        """Wake it if a retry is due, or the campaign is not where it was. None means that it is gone."""
        if self._pause:
            self._pause -= 1
        elif self._failures or head != self._outbox.head:
            self.wake()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _catch_up(self) -> None:
        try:
            await self._drain()
            self._failures, self._pause, self.forbidden = 0, 0, False
        except Exception as error:  # Whatever went wrong, the entries are in the store and can be sent later.
            self._note(error)

    async def _drain(self) -> None:
        try:
            while self._again:
                self._again = False
                while job := await asyncio.to_thread(self._outbox.due):
                    sent = await (self._send(job) if isinstance(job, Send) else self._edit(job))
                    await asyncio.to_thread(job.done, sent)
        except (discord.NotFound, FatelogError) as error:
            if error.code not in (_UNKNOWN_CHANNEL, "unknown_campaign"):
                raise
            await asyncio.to_thread(self._tables.end, self._table)

    def _note(self, error: Exception) -> None:
        self._failures += 1
        self._pause = min(2 ** (self._failures - 1) - 1, _LONGEST_PAUSE)
        self.forbidden = isinstance(error, discord.HTTPException) and error.code in _NOT_PERMITTED
        if self._failures > 1:
            return
        if isinstance(error, discord.HTTPException | aiohttp.ClientError | OSError | FatelogError):
            message = f"Entries for Discord channel {self._table.channel} will have to wait. {error}"
            diagnostics.warn("posting_waits", message)
        else:
            diagnostics.Log(campaign=self._table.campaign).error("posting_failed", error)

    async def _send(self, job: Send) -> Sent:
        if job.user is None:
            return await self._deliver(self._table.channel, job)
        try:
            return await self._deliver((await self._client.create_dm(discord.Object(job.user))).id, job)
        except discord.HTTPException as error:
            if error.status in (400, 403, 404):  # Their direct messages are closed. The channel has a button.
                return Sent()
            raise

    async def _deliver(self, channel_id: int, job: Send) -> Sent:
        channel = self._client.get_partial_messageable(channel_id)
        if job.maybe_after is not None:
            # Discord itself drops a second message with the same nonce, but only for a few minutes.
            async for found in channel.history(limit=_SEARCHED, after=discord.Object(job.maybe_after)):
                if found.author == self._client.user and _is_copy(found, job):
                    return Sent(channel_id, found.id)
        message = await _or_stand_in(job, lambda each: channel.send(**each.arguments(), nonce=job.nonce))
        # For a repeated nonce the answer is the earlier message, which may need correcting.
        same = _told(message) in (_told(job.message), _told(job.stand_in))
        return Sent(channel_id, message.id, job.message.digest() if same else "")

    async def _edit(self, job: Edit) -> Sent:
        if not job.sent.message:
            return job.sent
        message = self._client.get_partial_messageable(job.sent.channel).get_partial_message(job.sent.message)
        try:
            await _or_stand_in(job, lambda each: message.edit(**each.arguments()))
        except discord.HTTPException as error:
            closed = job.sent.channel != self._table.channel and error.status in (403, 404)
            if closed or error.code in (_UNKNOWN_MESSAGE, _ANOTHER_AUTHOR):
                return Sent()
            raise
        return Sent(job.sent.channel, job.sent.message, job.message.digest())


def _told(message: Message | discord.Message) -> list[str | None]:
    return [each.description for each in message.embeds]


def _is_copy(found: discord.Message, job: Send) -> bool:
    """A user's direct messages may hold the same number from another campaign, so those must match in words too."""
    if job.user is not None and found.content != job.message.content:
        return False
    return numbers_in(found)[:1] == [job.entry]


async def _or_stand_in(
    job: Send | Edit, request: Callable[[Message], Awaitable[discord.Message]]
) -> discord.Message:
    """Words that Discord will never take must not hold up all that follows."""
    try:
        return await request(job.message)
    except discord.HTTPException as error:
        if error.code not in _WORDS_REFUSED:
            raise
    return await request(job.stand_in)
