"""Entries of the log as embeds."""

import re
from collections.abc import Iterable, Iterator

import discord

from fatelog.engine.api import GM, Entry, Recap
from fatelog.engine.api.text import listing, shown

from .message import DESCRIPTION, TITLE, lines_of
from .text import blocks, clipped, dice, escaped, safe

_MOVE, _ROLL, _TALK, _RULING, _STRUCK, _SECRET = 0x64748B, 0x3B82F6, 0xCBD5E1, 0xF59E0B, 0x334155, 0x9333EA
_NUMBER = re.compile(r"#([0-9]+)")
_RECAP, _RECAP_LINE = 3000, 450
_CUT = "\n…"


def entry_embeds(entry: Entry, most: int = DESCRIPTION) -> list[discord.Embed]:
    """The entry as it now stands, in parts of this size. Only the bot can write an author or a footer."""
    parts = blocks(_lines(entry, most), most) or ["…"]
    return [
        discord.Embed(description=part, colour=_colour(entry))
        .set_author(name=clipped(entry.author, TITLE))
        .set_footer(text=" · ".join([f"#{entry.number}", *_marks(entry)]))
        for part in parts
    ]


def short_embed(entry: Entry, most: int) -> tuple[discord.Embed, bool]:
    """The beginning of an entry, and whether that is all of it."""
    first, *rest = entry_embeds(entry, most - len(_CUT))
    if rest:
        first.description = f"{first.description}{_CUT}"
    return first, not rest


def notice_embed(number: int, notice: str) -> discord.Embed:
    """What stands in an entry's place."""
    return discord.Embed(description=notice, colour=_STRUCK).set_footer(text=f"#{number}")


def readers(entry: Entry) -> str:
    """Who shares its secret, if it holds one."""
    if not entry.audience:
        return ""
    names = safe(listing("the GM" if each == GM.player else each for each in entry.audience), 600)
    if entry.changes_game:
        return f"Only {names} can read what is secret in it."
    return f"Only {names} can read it."


def numbers_in(message: discord.Message) -> list[int]:
    """The entries that one of the bot's messages shows."""
    found = (_NUMBER.match(embed.footer.text or "") for embed in message.embeds)
    return [int(each[1]) for each in found if each]


def ends_session(entry: Entry) -> bool:
    return not entry.difference and any(event["type"] == "SessionEnded" for event in entry.events)


def recap_embed(recap: Recap, log_hash: str) -> discord.Embed:
    title, *lines = recap.lines()
    # The recap indents what happened, and leaves its headings at the margin.
    marked = (
        f"**{safe(line, _RECAP_LINE)}**"
        if line[:1].strip()
        else safe(re.sub(r"^ *[0-9.]*  ", "", line), _RECAP_LINE)
        for line in lines
    )
    first, *rest = blocks(marked, _RECAP)
    embed = discord.Embed(
        title=safe(title, TITLE), description=first.strip() + _CUT * bool(rest), colour=_RULING
    )
    about = "You need do nothing with it. It lets anybody check later that the log up to here is unchanged."
    return embed.add_field(name="The log's hash", value=f"{about}\n`{log_hash}`")


def _lines(entry: Entry, most: int) -> Iterator[str]:
    sentences = entry.now.sentences if entry.now else entry.sentences
    faces = {escaped(shown(each.faces, each.sides)): dice(each.faces, each.sides) for each in entry.dice}
    for quoted, line in _sentence_lines(sentences, most):
        for written, drawn in faces.items():
            line = line.replace(written, drawn) if written else line
        line = f"~~{line.strip()}~~" if entry.struck and not entry.now and line.strip() else line
        yield f"> {line}" if quoted else line
    if entry.difference and not entry.struck:
        yield from (f"-# {line}" for told in entry.difference.lines() for line in lines_of(told, most))
    for step in entry.inserted:
        yield f"**Added by ruling {step.ruling}, as step {step.step}:**"
        yield from (f"> {line}" for _, line in _sentence_lines(step.sentences, most))


def _sentence_lines(sentences: Iterable[str], most: int) -> Iterator[tuple[bool, str]]:
    """Each escaped line, and whether to show it as a quotation, so that talk cannot pass for a further sentence."""
    for sentence in sentences:
        yield from ((index > 0, line) for index, line in enumerate(lines_of(sentence, most)))


def _marks(entry: Entry) -> Iterator[str]:
    if any(throw.source == "typed" for throw in entry.dice):
        yield "Typed dice"
    if entry.hidden:
        yield "Holds a secret"
    if entry.now:
        yield f"Changed by ruling {entry.now.ruling}"
    elif entry.struck:
        yield f"Struck by entry {entry.struck_by}"


def _colour(entry: Entry) -> int:
    if entry.struck and not entry.now:
        return _STRUCK
    if entry.hidden:
        return _SECRET
    if entry.difference:
        return _RULING
    return _ROLL if entry.dice else _MOVE if entry.changes_game else _TALK
