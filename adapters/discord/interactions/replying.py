"""The path of every interaction: acknowledge it at once, work off the event loop, and answer in private.

No reply is ever public. Discord shows the command that a public reply answers, and that may name a secret.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import discord

from fatelog.engine.api import FatelogError, StorageError, chat, diagnostics

from ..messages.controls import join_button
from ..messages.message import CONTENT, Message
from ..messages.text import clipped, escaped, safe
from ..posting.following import Posters
from ..tables import Tables
from .visit import Visit

T = TypeVar("T")
Work = Callable[[Visit], Sequence[Message]]

QUICK_SECONDS = 2
"""Discord allows 3 for the first answer. A dialog and autocomplete cannot be put off, so they must be ready by then."""
_POSTING_SECONDS = 2
_MOST_MESSAGES = 5
_CODE = re.compile(r"`([^`]+)`")
_FORBIDDEN = (
    "I am not allowed to post here. Play is being kept, and will appear once I may view this channel, "
    "send messages, embed links and read its history."
)


class Replier:
    def __init__(self, tables: Tables, posters: Posters) -> None:
        self._tables = tables
        self._posters = posters

    def visit(self, interaction: discord.Interaction) -> Visit:
        key = f"discord:{interaction.id}"
        return Visit(self._tables, interaction.channel_id or 0, interaction.user.id, key)

    async def reply(self, interaction: discord.Interaction, work: Work) -> None:
        await self.reply_async(interaction, lambda visit: asyncio.to_thread(work, visit))

    async def reply_async(
        self, interaction: discord.Interaction, work: Callable[[Visit], Awaitable[Sequence[Message]]]
    ) -> None:
        try:
            await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)
        except discord.HTTPException as error:
            # The user is told that it failed and will try again, so it must not also be played.
            diagnostics.Log().warning("not_acknowledged", code=error.code)
            return
        visit = self.visit(interaction)
        try:
            messages = list(await work(visit))
        except FatelogError as error:
            messages = [await asyncio.to_thread(_refusal_at, visit, error)]
        except Exception:
            await _answer(
                interaction, [Message("That failed through a fault in fatelog. Its host can see why.")]
            )
            raise
        await _answer(
            interaction, [*messages[:_MOST_MESSAGES], *_cut(messages), *await self._post(interaction)]
        )

    async def ask(
        self, interaction: discord.Interaction, dialog: Callable[[Visit], Callable[[], discord.ui.Modal]]
    ) -> None:
        """Open a dialog. `dialog` reads the store, and gives what builds it on the event loop."""
        try:
            build = await self.quickly(interaction, dialog)
        except FatelogError as error:
            message = refusal(error)
        except TimeoutError:
            message = Message("The table was slow to answer. Try again.")
        else:
            await interaction.response.send_modal(build())
            return
        await interaction.response.send_message(**message.arguments(), ephemeral=True)

    async def quickly(self, interaction: discord.Interaction, read: Callable[[Visit], T]) -> T:
        async with asyncio.timeout(QUICK_SECONDS):
            return await asyncio.to_thread(read, self.visit(interaction))

    async def _post(self, interaction: discord.Interaction) -> list[Message]:
        """Bring the channel up to date, and say so if that is not allowed."""
        if (table := self._tables.at(interaction.channel_id)) is None:
            return []
        poster = self._posters.of(table)
        await asyncio.wait([poster.wake()], timeout=_POSTING_SECONDS)
        return [Message(_FORBIDDEN)] if poster.forbidden else []


def _refusal_at(visit: Visit, error: FatelogError) -> Message:
    """The rules' own refusal of a button may speak of lines to type, so it is put in the game's words."""
    if "`" in error.message and "fatelog" not in error.message and not isinstance(error, StorageError):
        with suppress(FatelogError):
            place = f"{error.place}: " if error.place else ""
            return Message(safe(place + chat.plainly(visit.campaign, error).text, CONTENT))
    return refusal(error)


def refusal(error: FatelogError) -> Message:
    """Without its hint, if that is for somebody who types lines or uses the command line."""
    if isinstance(error, StorageError):
        # Its own words name the host's files and servers.
        diagnostics.warn("store_failed", str(error))
        return Message(
            "The campaign's store did not answer. See whether that was played before you try again."
        )
    if error.code == "no_seat":
        return Message(error.message, rows=[[join_button()]])
    place = f"{error.place}: " if error.place else ""
    for_typists = "`/fatelog" not in error.hint and ("`" in error.hint or "--" in error.hint)
    return Message(worded(f"{place}{error.message} {'' if for_typists else error.hint}"))


def worded(text: str) -> str:
    """The engine's text, with what it quotes in backticks kept as code."""
    parts = _CODE.split(clipped(text.strip(), CONTENT // 2 - 1).replace("\n", " "))
    # Escaping drops a leading space, which here separates words.
    return "".join(
        f"`{part}`" if index % 2 else " " * part.startswith(" ") + escaped(part)
        for index, part in enumerate(parts)
    )


def _cut(messages: Sequence[Message]) -> list[Message]:
    more = Message("There is more than fits here. Ask for one thing at a time, or use the web table.")
    return [more] if len(messages) > _MOST_MESSAGES else []


async def _answer(interaction: discord.Interaction, messages: list[Message]) -> None:
    """The first takes the place of "thinking", or of the private message whose button was pressed."""
    source = interaction.message
    # The token lasts 15 minutes, and a private message can be dismissed. What was played reaches the channel anyway.
    try:
        if source is None or source.flags.ephemeral:
            first = messages.pop(0) if messages else Message("Done.")
            await interaction.edit_original_response(**first.arguments())
        for message in messages:
            await interaction.followup.send(**message.arguments(), ephemeral=True)
    except discord.HTTPException as error:
        diagnostics.Log().warning("not_answered", status=error.status, code=error.code)
