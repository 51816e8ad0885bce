"""A run of entries as one message that the whole channel may read."""

from collections.abc import Sequence

import discord
from msgspec.structs import replace

from fatelog.engine.api import Campaign, Entry

from ..messages.controls import Action, button, control_id, join_button
from ..messages.entries import ends_session, entry_embeds, notice_embed, readers, recap_embed, short_embed
from ..messages.message import ALL_EMBEDS, CONTENT, DESCRIPTION, EMBEDS, Message, size_of
from ..messages.text import blocks, safe
from .waiting import Waiting

_BATCH = ALL_EMBEDS // 2
"""It leaves room for a ruling to make the entries longer."""
_FRAME = 280
"""The most that an entry's author and footer take."""


def batch(entries: Sequence[Entry]) -> list[Entry]:
    """As many of these as share the next message, which spares the channel's rate limit after a pause."""
    taken = [entries[0]]
    for entry in entries[1:EMBEDS]:
        too_long = size_of(embed for each in (*taken, entry) for embed in entry_embeds(each)) > _BATCH
        if too_long or ends_session(entry) or ends_session(taken[0]):
            break
        taken.append(entry)
    return taken


def channel_message(
    public: Campaign, entries: Sequence[Entry], waiting: Waiting | None, greets: bool, pings: Sequence[int]
) -> Message:
    """`public` is a spectator's campaign, and the entries are read from it, so there is no secret to leak."""
    ended = [each for each in entries if ends_session(each) and not each.struck]
    recaps = [recap_embed(public.recap(each.session), each.hash) for each in ended]
    # The hash goes under the recap, where it cannot be cut off.
    entries = [
        replace(each, sentences=tuple(s for s in each.sentences if each.hash not in s)) for each in entries
    ]
    room = ALL_EMBEDS - size_of(recaps)
    shown = [short_embed(each, DESCRIPTION) for each in entries]
    if size_of(embed for embed, _ in shown) > room:
        shown = [short_embed(each, min(DESCRIPTION, room // len(entries) - _FRAME)) for each in entries]
    lines, last_row = [], []
    if greets:
        lines.append(f"This is the table of **{safe(public.name, 400)}**. Take a seat, then play with `/f`.")
        last_row.append(join_button())
    if waiting:
        lines += waiting.lines
        last_row += waiting.buttons
    # The button is there whoever shares the secret, so it tells the channel nothing.
    secret = any(each.line is None and not each.retracted_by for each in entries)
    if secret or not all(whole for _, whole in shown):
        last_row.append(_read_button("Read it privately" if secret else "Read it all", entries))
    rows = [*(waiting.rows if waiting else ()), *filter(None, [last_row])]
    content = next(iter(blocks(lines, CONTENT)), "")
    return Message(content, [*(embed for embed, _ in shown), *recaps], rows, pings)


def stand_in(entries: Sequence[Entry]) -> Message:
    """For when Discord refuses the words themselves, as a server's AutoMod may."""
    notice = notice_embed(entries[0].number, "Discord would not show this part of the log.")
    row = [_read_button("Read it privately", entries), button("My choices", control_id(Action.CHOICES))]
    return Message(embeds=[notice], rows=[row])


def letter_message(campaign_name: str, channel: int, entry: Entry) -> Message:
    embed, whole = short_embed(entry, DESCRIPTION)
    content = f"This is from **{safe(campaign_name, 400)}**, in <#{channel}>. {readers(entry)}".strip()
    return Message(content if whole else f"{content} The button there shows all of it.", [embed])


def withdrawn(number: int) -> Message:
    return Message(embeds=[notice_embed(number, "This has left the log, because a backup was restored.")])


def _read_button(label: str, entries: Sequence[Entry]) -> discord.ui.Button[discord.ui.View]:
    return button(label, control_id(Action.READ, entries[0].number, entries[-1].number))
