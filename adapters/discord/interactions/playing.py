"""Lines typed with `/f`, and the private reply to whatever was played."""

from dataclasses import replace

import discord

from fatelog.engine.api import Answer, Campaign, Entry, FatelogError, Refused, StorageError

from ..messages.controls import Action, button, control_id
from ..messages.message import BUTTONS, FOOTER, OPTION_TEXT, OPTIONS, Message, prose
from ..messages.text import code, size
from . import rulings
from .looking import own_choices, shown_entries, shown_panels
from .replying import worded
from .visit import Visit


def play(visit: Visit, line: str) -> list[Message]:
    campaign = visit.campaign
    head = campaign.head
    try:
        reply = campaign.do(line, key=visit.key)
    except StorageError:
        raise
    except FatelogError as error:
        if error.code in rulings.NEEDS_CONSENT:
            return rulings.preview(campaign, line)
        return [_refusal(error)]
    if isinstance(reply, Entry):
        reread = reply.line and reply.line != line.strip()
        return played(visit, reply, f" It was read as {code(reply.line or '', 500)}." if reread else "")
    return _answer(campaign, reply, head)


def send(visit: Visit, line: str) -> list[Message]:
    """For a line that a button or a dialog stands for."""
    campaign = visit.campaign
    try:
        return played(visit, campaign.send(line, key=visit.key))
    except Refused as error:
        return [_refusal(error)]


def played(visit: Visit, entry: Entry, remark: str = "") -> list[Message]:
    """The channel gets the entry, so this adds only what the channel may not see."""
    campaign, public = visit.campaign, visit.whole.as_spectator().entry(entry.number)
    private = entry.hidden or (entry.sentences, _details(entry)) != (public.sentences, _details(public))
    first, *rest = shown_entries([entry]) if private else [Message()]
    first = replace(first, content=f"That is entry {entry.number}.{remark}")
    if campaign.seat.gm and (choices := own_choices(campaign)):
        first = replace(first, content=f"{first.content}\n{choices.content}", rows=choices.rows)
    return [first, *rest]


def _details(entry: Entry) -> list[str]:
    return entry.difference.lines() if entry.difference else []


def _answer(campaign: Campaign, answer: Answer, head: int) -> list[Message]:
    if answer.preview and (ruling := rulings.previewed(answer)):
        return rulings.offer(ruling, answer, head)
    if answer.entries:
        return shown_entries(answer.entries)
    choices = own_choices(campaign, or_others=True) if answer.owed else None
    shown = shown_panels(answer.panels) if answer.panels else prose(answer.text)
    return [*shown, *filter(None, [choices])] or [Message("That holds.")]


def _refusal(error: FatelogError) -> Message:
    """Somebody who typed a line gets the hint, and a button for each whole line that it offers them."""
    lines = list(dict.fromkeys(each.line for each in error.remedies if each.complete and each.yours))[
        :BUTTONS
    ]
    if not lines or size(footer := "\n".join(lines)) > FOOTER:
        return Message(worded(str(error)))
    row = [button(line, control_id(Action.SEND, index)) for index, line in enumerate(lines)]
    # An id is too short for a line. A footer keeps one exactly, and Discord sends it back with each press.
    return Message(worded(str(error)), [discord.Embed(title="You can send").set_footer(text=footer)], [row])


def completions(visit: Visit, typed: str) -> list[str]:
    """Whole lines. The first is the line as it stands, since that is the one that Enter picks."""
    campaign = visit.campaign
    found = campaign.complete(typed)
    owed = [
        choice.line
        for prompt in campaign.prompts()
        for choice in (prompt.choices if prompt.mine else ())
        if not choice.blanks and not choice.warning and typed.strip().casefold() in choice.line.casefold()
    ]
    completed = [typed[: found.start] + each for each in found.choices]
    lines = [typed.strip(), *completed, *owed] if typed.strip() else [*owed[:BUTTONS], *completed]
    if size(typed) > OPTION_TEXT:
        return []
    return [each for each in dict.fromkeys(lines) if size(each) <= OPTION_TEXT][:OPTIONS]
