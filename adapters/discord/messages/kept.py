"""Keeping somebody's words in a private message, for its buttons to act on after any restart.

An id is too short for them. A footer formats nothing, and Discord sends it back with each press.
"""

import re

import discord

from .message import FOOTER

LONGEST = 5000
"""In UTF-16 units. All of a message's embeds may hold 6,000."""
# Discord trims a footer, so a cut falls between two characters that are not spaces.
_PART = re.compile(
    rf".{{1,{FOOTER // 2}}}$|.{{1,{FOOTER // 2}}}(?<=\S)(?=\S)|.{{1,{FOOTER // 2}}}", re.DOTALL
)


def keeping(title: str, text: str) -> list[discord.Embed]:
    parts = _PART.findall(text.strip())
    return [
        discord.Embed(title=None if index else title).set_footer(text=part)
        for index, part in enumerate(parts)
    ]


def kept_in(message: discord.Message) -> dict[str, str]:
    """The texts, by their titles."""
    found: dict[str, str] = {}
    title = ""
    for embed in message.embeds:
        title = embed.title or title
        found[title] = found.get(title, "") + (embed.footer.text or "")
    return found
