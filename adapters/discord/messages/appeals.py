"""Open disputes and asks: what the players have put to the GM."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import discord

from fatelog.engine.api import Campaign, chat

from .controls import Action, button, control_id
from .text import safe


@dataclass(frozen=True)
class Appeal:
    number: int
    """The entry that made it."""
    line: str
    buttons: list[discord.ui.Button[Any]]


def appeals(campaign: Campaign) -> Iterator[Appeal]:
    table = campaign.show()
    for dispute in {each["entry"]: each for each in table["disputes"]}.values():
        entry = dispute["entry"]
        yield Appeal(
            dispute["number"],
            safe(f"{dispute['by']} disputes entry {entry}. {dispute['reason'] or ''}".strip(), 300),
            [
                button(f"Let entry {entry} stand", control_id(Action.UPHOLD, entry)),
                button(f"Overrule entry {entry}…", control_id(Action.OVERRULE, entry)),
            ],
        )
    for ask in table["asks"]:
        number = ask["number"]
        asked = f"{ask['by']} asks for your word in entry {number}: {chat.in_words(campaign, ask['line'])}."
        yield Appeal(
            number,
            safe(" ".join([asked, *ask["rules"]]), 300),
            [
                button(f"Allow entry {number}", control_id(Action.ALLOW, number)),
                button(f"Deny entry {number}", control_id(Action.DENY, number)),
            ],
        )
