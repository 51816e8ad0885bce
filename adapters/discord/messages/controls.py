"""Buttons, and the ids by which a press is understood after any restart."""

from enum import StrEnum
from typing import Any

import discord

from .message import BUTTON_LABEL
from .text import clipped

_SEPARATOR = "|"


class Action(StrEnum):
    """These values are in messages that people keep, so they are permanent."""

    CHOOSE = "choose"
    NAME = "name"
    """A choice that first asks for words, in a dialog."""
    WARN = "warn"
    """A choice that first asks whether the person is sure."""
    PICK = "pick"
    """A menu, each of whose options has an id of its own as its value."""
    CHOICES = "choices"
    SHEET = "sheet"
    SCENE = "scene"
    JOIN = "join"
    READ = "read"
    DISPUTE = "dispute"
    UPHOLD = "uphold"
    ALLOW = "allow"
    DENY = "deny"
    OVERRULE = "overrule"
    RULE = "rule"
    """Make the ruling that the message previews."""
    SEND = "send"
    """Take one of the ways that are offered for the words that the message holds."""
    AGAIN = "again"
    """Open the dialog for a ruling again, with what the message holds in its boxes."""
    CANCEL = "cancel"


def control_id(action: Action, *arguments: object) -> str:
    return _SEPARATOR.join([action, *map(str, arguments)])


def read_id(custom_id: str) -> tuple[str, list[str]]:
    action, *arguments = custom_id.split(_SEPARATOR)
    return action, arguments


def button(
    label: str, custom_id: str, style: discord.ButtonStyle = discord.ButtonStyle.secondary
) -> discord.ui.Button[Any]:
    """A label is never read as Markdown, so it takes no escaping."""
    return discord.ui.Button(label=clipped(label, BUTTON_LABEL), custom_id=custom_id, style=style)


def join_button() -> discord.ui.Button[Any]:
    return button("Join", control_id(Action.JOIN), discord.ButtonStyle.success)
