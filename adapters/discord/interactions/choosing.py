"""Pressing one of a prompt's buttons."""

from collections.abc import Iterator
from itertools import chain

import discord

from fatelog.engine.api import Campaign, Choice, NotAllowed, Prompt, Stale, Unknown

from ..messages.choices import Offered, choice_label, next_action
from ..messages.controls import Action, button, control_id
from ..messages.message import Message
from ..messages.text import safe
from ..users import users_of
from .dialogs import Dialog, Question, dialog
from .looking import own_choices
from .playing import played
from .visit import Visit

_MOVED_ON = "The table has moved on since that was offered."


def choose(visit: Visit, offered: Offered, answers: dict[str, str], in_private: bool) -> list[Message]:
    try:
        entry = visit.campaign.choose(offered.choice, answers, key=visit.key)
    except Stale:
        _require_own(visit, offered)
        now = own_choices(visit.campaign) or Message()
        return [Message(f"{_MOVED_ON}\n{now.content}".strip(), rows=now.rows)]
    reply = played(visit, entry)
    return reply if in_private or reply[0].embeds or reply[0].rows else []


def warn(visit: Visit, offered: Offered) -> list[Message]:
    choice = _find(visit, offered)
    row = [
        button(choice_label(choice), offered.id(next_action(choice)), discord.ButtonStyle.danger),
        button("Not yet", control_id(Action.CANCEL)),
    ]
    return [Message(safe(choice.warning, 1000), rows=[row])]


def naming(visit: Visit, offered: Offered) -> Dialog:
    choice = _find(visit, offered)
    questions = [Question(each.name, each.label, each.suggestion, each.required) for each in choice.blanks]
    return dialog(choice.label, offered.id(Action.CHOOSE), questions)


def _find(visit: Visit, offered: Offered) -> Choice:
    for prompt in _prompts(visit.campaign, offered):
        for choice in prompt.choices:
            if choice.id == offered.choice:
                return choice
    _require_own(visit, offered)
    raise Stale("stale_choice", _MOVED_ON, "`/fatelog choices` shows how things stand.")


def _require_own(visit: Visit, offered: Offered) -> None:
    """The engine knows only that this seat has no such choice. Say so if it is somebody else's."""
    campaign = visit.campaign
    prompts = _prompts(campaign, offered)
    others = [] if any(each.mine for each in prompts) else [each.player for each in prompts]
    if player := next(chain(others, _offered_to(visit, offered)), None):
        hint = "`/fatelog choices` lets you decide for them." if campaign.seat.gm else ""
        raise NotAllowed("not_yours", f"That choice is for {player} to make.", hint)


def _offered_to(visit: Visit, offered: Offered) -> Iterator[str]:
    """The players who still have this choice. Only they are shown one that they may take or leave."""
    for player in users_of(visit.whole):
        theirs = visit.whole.as_player(player)
        ids = (choice.id for prompt in _prompts(theirs, offered) for choice in prompt.choices)
        if not theirs.seat.gm and offered.choice in ids:
            yield player


def _prompts(campaign: Campaign, offered: Offered) -> list[Prompt]:
    try:
        prompts = campaign.prompts(offered.character or None)
    except Unknown:
        return []
    return [each for each in prompts if (each.character_id or "") == offered.character]
