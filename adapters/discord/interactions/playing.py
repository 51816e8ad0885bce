"""Lines typed with `/f`, and the private reply to whatever was played."""

import re
from dataclasses import replace

from fatelog.engine.api import Answer, Campaign, Entry, FatelogError, Refused, StorageError, chat

from ..messages.entries import readers
from ..messages.message import BUTTONS, OPTION_TEXT, OPTIONS, Message, prose
from ..messages.text import clipped, code, safe, size
from ..users import users_of
from . import offers, rulings
from .looking import own_choices, shown_entries, shown_panels
from .visit import Visit

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


def play(visit: Visit, line: str, *, sure: bool = False) -> list[Message]:
    """`sure` is for a line that the sender has just picked as the answer to a doubt."""
    campaign, line = visit.campaign, _with_names(visit, line)
    head = campaign.head
    try:
        reply = chat.play(campaign, line, visit.key, lambda code: sure or offers.was_told(visit, code))
    except StorageError:
        raise
    except FatelogError as error:
        if error.code in rulings.NEEDS_CONSENT:
            return rulings.preview(visit, line)
        return [offers.refusal(visit, error, line)]
    if isinstance(reply, Entry):
        return played(visit, reply, _as_read(reply, line))
    return _answer(campaign, reply, head)


def take_offer(visit: Visit, typed: str, digest: str) -> list[Message]:
    line, sure = offers.picked(visit, typed, digest)
    return play(visit, line, sure=sure)


def _with_names(visit: Visit, line: str) -> str:
    """Discord turns a typed @name into the user's id, which means nothing at the table."""
    if not _MENTION.search(line):
        return line
    names = {str(user): f"@{player}" for player, user in users_of(visit.whole).items()}
    return _MENTION.sub(lambda found: names.get(found[1], found[0]), line)


def _as_read(entry: Entry, typed: str) -> str:
    remark = f" It was read as {code(entry.line, 500)}." if entry.line and entry.line != typed.strip() else ""
    if entry.label:
        remark += (
            f" {safe(f'@{entry.label}', 130)} is now a name for that entry, and the table does not see it."
        )
    return remark


def send(visit: Visit, line: str) -> list[Message]:
    """For a line that a button or a dialog stands for."""
    campaign = visit.campaign
    try:
        return played(visit, campaign.send(line, key=visit.key))
    except Refused as error:
        return [offers.refusal(visit, error)]


def played(visit: Visit, entry: Entry, remark: str = "") -> list[Message]:
    """The channel gets the entry, so this adds only what the channel may not see."""
    campaign, public = visit.campaign, visit.whole.as_spectator().entry(entry.number)
    private = entry.hidden or (entry.sentences, _details(entry)) != (public.sentences, _details(public))
    first, *rest = shown_entries([entry]) if private else [Message()]
    first = replace(first, content=f"That is entry {entry.number}.{remark} {readers(entry)}".strip())
    if campaign.seat.gm and (choices := own_choices(campaign)):
        first = replace(first, content=f"{first.content}\n{choices.content}", rows=choices.rows)
    return [first, *rest]


def _details(entry: Entry) -> list[str]:
    return entry.difference.lines() if entry.difference else []


def _answer(campaign: Campaign, answer: Answer, head: int) -> list[Message]:
    if answer.preview and (ruling := rulings.previewed(answer)):
        return rulings.offer(campaign, ruling, answer, head)
    if answer.entries:
        return shown_entries(answer.entries)
    choices = own_choices(campaign, or_others=True) if answer.owed else None
    shown = shown_panels(answer.panels) if answer.panels else prose(answer.text)
    return [*shown, *filter(None, [choices])] or [Message("That holds.")]


def completions(visit: Visit, typed: str) -> dict[str, str]:
    """Whole lines, each with what to show for it. The first is as typed, since that is the one that Enter picks."""
    if size(typed) > OPTION_TEXT:
        return {}
    campaign, begun = visit.campaign, typed.strip()
    found = campaign.complete(typed)
    owed = [
        choice.line
        for prompt in campaign.prompts()
        for choice in (prompt.choices if prompt.mine else ())
        if not choice.blanks and not choice.warning and begun.casefold() in choice.line.casefold()
    ]
    completed = [typed[: found.start] + each for each in found.choices]
    lines = [begun, *completed, *owed] if begun else [*owed[:BUTTONS], *completed]
    return {
        each: clipped(chat.in_words(campaign, each), OPTION_TEXT) if each in owed and each != begun else each
        for each in [each for each in dict.fromkeys(lines) if size(each) <= OPTION_TEXT][:OPTIONS]
    }
