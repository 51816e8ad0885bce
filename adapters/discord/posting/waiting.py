"""The foot of the channel's latest message: whom the table waits for, and their buttons."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256

import discord

from fatelog.engine.api import GM, Campaign, Prompt

from ..messages.appeals import appeals
from ..messages.choices import choice_rows, prompt_line
from ..messages.controls import Action, button, control_id
from ..messages.message import CONTENT, ROWS, Row
from ..messages.text import size
from ..users import users_of

_ROOM = CONTENT // 2
"""The rest is for a greeting, and for the mentions of those whose lines are left out."""
_LINES = 8


@dataclass(frozen=True)
class Waiting:
    lines: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    buttons: list[discord.ui.Button[discord.ui.View]] = field(default_factory=list)
    awaited: dict[str, int] = field(default_factory=dict)
    """Each decision's digest, with the user to ping for it."""


def waiting_for(campaign: Campaign) -> Waiting:
    """The words are a spectator's. A GM's choices rest on secrets, so they wait behind a button."""
    public, users = campaign.as_spectator(), users_of(campaign)
    prompts = public.prompts()
    # What is settled on a sheet can wait for weeks, and would be repeated under every message.
    owed = [(each.player, prompt_line(each), each.key) for each in prompts if each.owed and not each.on_sheet]
    owed += [(GM.player, each.line, str(each.number)) for each in appeals(public)]
    if not owed:
        return Waiting()
    gms = {player for player in users if campaign.as_player(player).seat.gm}
    offered = list(_offered(campaign, (player for player in users if player not in gms)))
    told = [(users.get(player), line) for player, line, _ in owed]
    told += [(None, f"-# {prompt_line(each, standing=False)}") for each in offered if not each.owed]
    lines, style = _lines(told), discord.ButtonStyle.secondary
    if gms & {player for player, _, _ in owed}:
        lines, style = [*lines, "-# The GM answers under My choices."], discord.ButtonStyle.primary
    buttons = [
        button("My choices", control_id(Action.CHOICES), style),
        button("My sheet", control_id(Action.SHEET)),
        button("The scene", control_id(Action.SCENE)),
    ]
    awaited = {_digest(player, key): users[player] for player, _, key in owed if player in users}
    return Waiting(lines, choice_rows(sorted(offered, key=_urgency), ROWS - 1), buttons, awaited)


def _offered(campaign: Campaign, players: Iterable[str]) -> Iterator[Prompt]:
    """All players read one game, the public one, so their choices can be shown to the channel."""
    prompts = (each for player in players for each in campaign.as_player(player).prompts())
    # Two players may share a character.
    yield from {
        each.key: each for each in prompts if each.mine and each.choices and not each.on_sheet
    }.values()


def _urgency(prompt: Prompt) -> tuple[bool, bool]:
    return not prompt.owed, not prompt.blocking


def _lines(told: list[tuple[int | None, str]]) -> list[str]:
    """In a crowd, everybody who is awaited is still mentioned."""
    lines: list[str] = []
    for index, (user, text) in enumerate(told):
        line = f"<@{user}> {text}" if user else text
        if index == _LINES or size("\n".join([*lines, line])) > _ROOM:
            others = dict.fromkeys(f"<@{user}>" for user, _ in told[index:] if user)
            return [*lines, " ".join([*others, "There is more to decide."])]
        lines.append(line)
    return lines


def _digest(player: str, key: str) -> str:
    return sha256(f"{player} {key}".encode()).hexdigest()[:8]
