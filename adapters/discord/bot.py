"""The discord.py client."""

import asyncio

import discord
from discord import app_commands

from fatelog.engine.api import Store

from .interactions.hosting import PERMISSIONS
from .interactions.pressing import pressed
from .interactions.replying import Replier
from .interactions.slash import add_commands
from .posting.following import Posters
from .tables import Tables


class Bot(discord.Client):
    """It reads nobody's messages, and so needs no privileged intent."""

    def __init__(self, store: Store) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._tables = Tables(store)
        self._posters = Posters(self, self._tables)
        self._replier = Replier(self._tables, self._posters)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        add_commands(self.tree, self._replier)

    async def setup_hook(self) -> None:
        await asyncio.to_thread(self._tables.read)
        await self.tree.sync()
        self._posters.start()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await pressed(self._replier, interaction)

    async def close(self) -> None:
        self._posters.stop()
        await super().close()


def invite_link(bot: discord.Client) -> str:
    """The link that adds a logged-in bot to a server."""
    assert bot.application_id
    return discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)
