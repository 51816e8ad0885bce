"""A message before it is sent, and Discord's limits on one."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import discord

from .text import blocks, escaped, pieces, size

CONTENT = 2000
TITLE = 256
DESCRIPTION = 4096
FIELD = 1024
FOOTER = 2048
FIELDS = 25
EMBEDS = 10
ALL_EMBEDS = 6000
ROWS = 5
BUTTONS = 5
BUTTON_LABEL = 80
OPTIONS = 25
OPTION_TEXT = 100
PLACEHOLDER = 150

Row = Sequence[discord.ui.Item[Any]]


@dataclass(frozen=True)
class Message:
    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    rows: Sequence[Row] = ()
    pings: Sequence[int] = ()
    """The only users whom it may notify."""

    def arguments(self) -> dict[str, Any]:
        """As discord.py takes them, to send or to edit."""
        view = discord.ui.View(timeout=None)
        for index, row in enumerate(self.rows):
            for item in row:
                item.row = index
                view.add_item(item)
        # discord.py keeps a live view in memory. Each id here says all that is needed, and outlasts a restart.
        view.stop()
        users = [discord.Object(each) for each in self.pings]
        return {
            "content": self.content or None,
            "embeds": list(self.embeds),
            "view": view,
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, users=users, roles=False, replied_user=False
            ),
        }

    def digest(self) -> str:
        """It differs when the message would look different."""
        controls = [item.to_component_dict() for row in self.rows for item in row]
        shown = json.dumps([self.content, [each.to_dict() for each in self.embeds], controls])
        return sha256(shown.encode()).hexdigest()[:12]


def size_of(embeds: Iterable[discord.Embed]) -> int:
    """What counts towards `ALL_EMBEDS`."""
    return sum(
        size(text or "")
        for embed in embeds
        for text in (
            *(embed.title, embed.description, embed.footer.text, embed.author.name),
            *(text for field in embed.fields for text in (field.name, field.value)),
        )
    )


def packed(embeds: Iterable[discord.Embed]) -> list[Message]:
    """As few messages as will hold these."""
    groups: list[list[discord.Embed]] = []
    for embed in embeds:
        if groups and len(groups[-1]) < EMBEDS and size_of([*groups[-1], embed]) <= ALL_EMBEDS:
            groups[-1].append(embed)
        else:
            groups.append([embed])
    return [Message(embeds=group) for group in groups]


def lines_of(text: str, most: int) -> Iterator[str]:
    """Any text as escaped lines, each of which fits this size with a little markup around it."""
    longest = most // 2 - 8  # Escaping at most doubles a text.
    return (escaped(piece) for line in text.split("\n") for piece in pieces(line, longest))


def prose(text: str) -> list[Message]:
    return packed(
        discord.Embed(description=block) for block in blocks(lines_of(text, DESCRIPTION), DESCRIPTION)
    )
