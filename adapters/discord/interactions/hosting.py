"""Making a channel a table, and bringing sheets to it."""

from urllib.parse import parse_qs, unquote, urlsplit

import discord

from fatelog.engine.api import (
    Campaign,
    FatelogError,
    NotAllowed,
    Refused,
    StorageError,
    Store,
    access,
    limits,
)

from ...formats import bounds
from ...formats.reading import import_characters
from ..messages.message import Message, prose
from ..messages.text import safe
from ..tables import CODE_HOURS, bad_code, issue_code, redeem_code
from ..users import user_key
from .looking import shown_panels
from .visit import Visit

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    read_message_history=True,
)
"""All that the bot asks of a server."""


def may_manage(interaction: discord.Interaction) -> bool:
    in_thread, theirs = isinstance(interaction.channel, discord.Thread), interaction.permissions
    return theirs.manage_channels or (in_thread and theirs.manage_threads)


def require_room(interaction: discord.Interaction) -> None:
    """That this user may make a table here, and the bot could post at it."""
    if not may_manage(interaction):
        raise NotAllowed("not_a_manager", "Only somebody who may manage this channel can do that.")
    unneeded = (
        "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    )
    missing = [
        "View Channel" if name == "read_messages" else name.replace("_", " ").title()
        for name, needed in PERMISSIONS
        if needed and name != unneeded and not getattr(interaction.app_permissions, name)
    ]
    if missing:
        raise Refused("missing_permissions", f"I need these permissions here first: {', '.join(missing)}.")


def start(visit: Visit, name: str, rules: str) -> list[Message]:
    with visit.tables.changing:
        visit.tables.require_free(visit.channel)
        return _begin(visit, visit.tables.store.start(name, rules))


def attach(visit: Visit, code: str) -> list[Message]:
    store = visit.tables.store
    with visit.tables.changing:
        visit.tables.require_free(visit.channel)
        return _begin(visit, _opened_by_link(store, code) if "#token=" in code else redeem_code(store, code))


def _opened_by_link(store: Store, link: str) -> Campaign:
    """A GM who has only the web table has no other proof to give."""
    try:
        parts = urlsplit(link.strip())
        token = parse_qs(parts.fragment)["token"][0]
        campaign = access.load_for(store, unquote(parts.path.rpartition("/")[2]), token)
        is_gm = access.admit(campaign, token).campaign.seat.gm
    except StorageError:
        raise
    except (FatelogError, KeyError, ValueError):
        is_gm = False
    if not is_gm:
        raise bad_code()
    return campaign


def _begin(visit: Visit, campaign: Campaign) -> list[Message]:
    key = user_key(visit.user)
    for player in (player for player, user in campaign.users().items() if user == key):
        campaign.set_user(player, None)
    campaign.set_user("GM", key)
    visit.tables.begin(visit.channel, campaign)
    name = safe(campaign.name, 400)
    return [Message(f"**{name}** is played here, and you are its GM. `/fatelog help` shows how to begin.")]


def detach(visit: Visit, is_manager: bool) -> list[Message]:
    """A manager may take their channel back, but only a GM gets the code."""
    is_gm = bool(visit.seated and visit.seated.seat.gm)
    if not (is_gm or is_manager):
        raise NotAllowed("gm_only", "Only the GM, or somebody who may manage this channel, can do that.")
    lines = ["The campaign has left this channel. Nothing in it is lost."]
    if is_gm:
        code = issue_code(visit.tables.store, visit.whole)
        lines.append(f"To play on, give `/fatelog attach` this code within {CODE_HOURS} hours: `{code}`")
    visit.tables.end(visit.table)
    return [Message("\n".join(lines))]


def require_importable(visit: Visit, size: int) -> None:
    """Checked before the file is fetched."""
    visit.as_gm()
    limits.within(size, bounds.FILE_BYTES, "bytes in a file")


def import_file(visit: Visit, filename: str, data: bytes, kind: str, shelf: bool) -> list[Message]:
    imported = import_characters(
        visit.as_gm(), filename, data, kinds=filter(None, [kind]), shelf=shelf, key=visit.key
    )
    names = safe(", ".join([*imported.characters, *imported.scenes]), 1500)
    done = Message(f"These are on your shelf: {names}." if shelf else f"These are imported: {names}.")
    return [done, *prose("\n".join(imported.notices)), *shown_panels(imported.sheets)]
