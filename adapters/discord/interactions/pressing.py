"""From a pressed button, a picked option or a submitted dialog to what it does."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, cast

import discord

from fatelog.engine.api import Stale

from ..messages.choices import Offered
from ..messages.controls import Action, read_id
from ..messages.kept import kept_in
from ..messages.message import Message
from . import choosing, looking, offers, playing, rulings, seating
from .dialogs import answers_in
from .replying import Replier, Work
from .visit import Visit


async def pressed(replier: Replier, interaction: discord.Interaction) -> None:
    data = cast(Mapping[str, Any], interaction.data)
    action, arguments = read_id(data["custom_id"])
    if action == Action.PICK:
        action, arguments = read_id(data["values"][0])
    if interaction.type is discord.InteractionType.modal_submit:
        work = _submitted(interaction, action, arguments, answers_in(data))
    elif action == Action.NAME:
        return await replier.ask(interaction, partial(choosing.naming, offered=Offered(*arguments)))
    elif action == Action.OVERRULE:
        return await replier.ask(interaction, partial(rulings.overrule_dialog, entry=arguments[0]))
    elif action == Action.AGAIN:
        return await replier.ask(interaction, partial(rulings.overrule_again, kept=_kept(interaction)))
    else:
        work = _works(interaction, arguments).get(action)
    # Any other id is of a control that the host program has added to this client.
    return await replier.reply(interaction, work) if work else None


def _works(interaction: discord.Interaction, arguments: list[str]) -> dict[str, Work]:
    return {
        Action.CHOOSE: lambda visit: choosing.choose(
            visit, Offered(*arguments), {}, _in_private(interaction)
        ),
        Action.WARN: lambda visit: choosing.warn(visit, Offered(*arguments)),
        Action.CHOICES: lambda visit: looking.choices(visit, *arguments),
        Action.SHEET: looking.sheets,
        Action.SCENE: looking.scene,
        Action.READ: lambda visit: looking.read(visit, *arguments),
        Action.JOIN: lambda visit: seating.join(visit, interaction.user.display_name),
        Action.UPHOLD: lambda visit: playing.send(visit, f"uphold {arguments[0]}"),
        Action.ALLOW: lambda visit: playing.send(visit, f"allow {arguments[0]}"),
        Action.DENY: lambda visit: playing.send(visit, f"deny {arguments[0]}"),
        Action.RULE: lambda visit: _rule(
            visit, _kept(interaction)[rulings.RULING], int(arguments[0]), arguments[1]
        ),
        Action.SEND: lambda visit: playing.take_offer(
            _once(visit, interaction), _kept(interaction)[offers.TYPED], arguments[0]
        ),
        Action.CANCEL: lambda _: [Message("Nothing was done.")],
    }


def _submitted(
    interaction: discord.Interaction, action: str, arguments: list[str], answers: dict[str, str]
) -> Work | None:
    works: dict[str, Work] = {
        Action.CHOOSE: lambda visit: choosing.choose(
            visit, Offered(*arguments), answers, _in_private(interaction)
        ),
        Action.DISPUTE: lambda visit: playing.send(visit, rulings.dispute_line(answers)),
        Action.OVERRULE: lambda visit: rulings.submitted(visit, answers),
    }
    return works.get(action)


def _rule(visit: Visit, ruling: str, seen: int, consents: str) -> list[Message]:
    gm = visit.as_gm()
    try:
        line, head = rulings.consented(gm, ruling, seen, consents)
        return playing.played(visit, gm.send(line, key=visit.key, last_seen=head))
    except Stale:
        return [
            Message("The table has moved on, so read the preview again."),
            *rulings.preview(visit, ruling),
        ]


def _once(visit: Visit, interaction: discord.Interaction) -> Visit:
    """A message's offer is taken up once, however often it is pressed."""
    assert interaction.message
    return replace(visit, key=f"discord:{interaction.message.id}")


def _in_private(interaction: discord.Interaction) -> bool:
    return interaction.message is None or interaction.message.flags.ephemeral


def _kept(interaction: discord.Interaction) -> dict[str, str]:
    assert interaction.message
    return kept_in(interaction.message)
