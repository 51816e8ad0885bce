"""Playing in Discord. `create_bot` is public, and needs the extra `discord`."""

from typing import TYPE_CHECKING

from fatelog.engine.api import Store

if TYPE_CHECKING:
    import discord

__all__ = ["create_bot"]


def create_bot(store: Store) -> "discord.Client":
    """A discord.py client for this store's campaigns, not yet logged in. The store stays the caller's to close."""
    from .bot import Bot  # A code for attaching a campaign can be made without discord.py.

    return Bot(store)
