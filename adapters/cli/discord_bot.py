"""The command that runs the Discord bot."""

import asyncio
import logging
import os
from contextlib import suppress
from importlib.util import find_spec

import click

from fatelog.engine.api import Malformed, Refused, Store

from ..discord.tables import CODE_HOURS, issue_code
from ..terminal.text import say
from .session import Session, command

_TOKEN = "FATELOG_DISCORD_TOKEN"
_WHERE = "It is on the Bot page of your application, at https://discord.com/developers/applications."


@command("discord")
@click.option("--code", is_flag=True, help="Only print a code that attaches the campaign to a channel.")
def discord_bot(session: Session, code: bool) -> None:
    """Run the Discord bot, whose token is in FATELOG_DISCORD_TOKEN."""
    if code:
        campaign = session.campaign()
        say(issue_code(session.store, campaign))
        about = f'Whoever gives this to `/fatelog attach` within {CODE_HOURS} hours is the GM of "{campaign.name}".'
        say(about, err=True, dim=True)
        return
    if not find_spec("discord"):
        hint = "Install fatelog with its `discord` extra."
        raise Refused("no_library", "The bot needs discord.py, which is not installed.", hint)
    token = os.environ.get(_TOKEN, "").strip()
    if not (token and token.isascii() and token.isprintable()):
        raise Malformed("no_token", f"{_TOKEN} must hold the bot's token.", _WHERE)
    with suppress(KeyboardInterrupt):
        asyncio.run(_run(session.store, token))


async def _run(store: Store, token: str) -> None:
    import aiohttp
    import discord

    from ..discord import create_bot
    from ..discord.bot import invite_link

    discord.utils.setup_logging(level=logging.ERROR, root=False)
    try:
        async with create_bot(store) as bot:
            await bot.login(token)
            say(f"The bot runs until Ctrl-C. This link adds it to a server: {invite_link(bot)}")
            await bot.connect()
    except discord.LoginFailure:
        raise Refused("bad_token", f"Discord does not accept the token in {_TOKEN}.", _WHERE) from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise Refused("no_discord", f"Discord cannot be reached: {error}", "Try again later.") from None
