"""What to ask before playing a line that could show more than its sender expects, or cut a name short."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.core import Command, Refused, folded
from fatelog.domain.core.seat import GM
from fatelog.domain.language.binding import spell
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.kinds import Flag
from fatelog.domain.language.syntax import syntax_of
from fatelog.domain.language.words import split
from fatelog.domain.table.asks import Ask
from fatelog.domain.table.notebook import WriteNotes, WritePage
from fatelog.domain.table.shelf import Prepare
from fatelog.domain.table.state import Table
from fatelog.domain.table.talk import Emote, Note, Say, SayOutOfCharacter, Whisper

from ..view import CampaignView

SECRECY = re.compile(r"\b(secret(ly)?|hidden|private(ly)?|gm only|(don['’]?t|do not) (tell|show))\b", re.I)
_OPENS_IN_SECRET = re.compile(r"(secretly|in secret|privately|in private)\b", re.I)
_GM_READS_WHISPERS, _NAME_IS_TOLD = "gm_reads_whispers", "name_is_told"
ASKED_ONCE = (_GM_READS_WHISPERS, _NAME_IS_TOLD)
"""The codes of the doubts that only teach a rule, and so need not be put to the same person again."""


class Way(Struct, frozen=True):
    """A line that somebody may send by pressing a button."""

    label: str
    line: str


class Doubt(Refused):
    """Nothing is played until the sender picks one of its ways."""

    def __init__(self, code: str, message: str, *ways: Way) -> None:
        super().__init__(code, message)
        self.ways = ways


def doubts(view: CampaignView, typed: str, parsed: ParsedLine) -> Iterator[Doubt]:
    command, seat = parsed.command, view.viewer

    def way(label: str, **changes: Any) -> Way:
        return Way(label, spell(replace(command, **changes), None, parsed.waiver, parsed.label))

    hidden = getattr(command, "hidden", None)
    readers = f"Only {readers_of_a_secret(view)}"
    if cut := _cut_name(parsed):
        name, flag = cut
        message = f'Is "{flag.capitalize()}" a part of the name?'
        ways = [way(f'"{getattr(command, "name", "")}", {flag}'), way(f'"{name}", {flag}', name=name)]
        seen = ", for all to see" if flag == "hidden" else ""
        yield Doubt("name_or_option", message, *ways, way(f'"{name}"{seen}', name=name, **{flag: False}))
    if syntax_of(type(command)).verb in (("npc",), ("mob",)):
        if hidden and "sheet" not in typed.casefold():
            yield _name_is_told(typed, command, way("Bring on, with a hidden sheet"))
    elif hidden is False and (isinstance(command, Note | WriteNotes | WritePage) or SECRECY.search(typed)):
        yield Doubt("who_reads", "Who may read this?", way(readers, hidden=True), way("The whole table"))
    if isinstance(command, Say | Emote | SayOutOfCharacter) and _OPENS_IN_SECRET.match(command.text):
        note = Way(f"{readers}, as a note", spell(Note(command.text, hidden=True)))
        yield Doubt("who_reads", "Who may read this?", note, way("The whole table"))
    if isinstance(command, Ask) and SECRECY.search(command.line):
        whisper = Way("Whisper it to the GM", spell(Whisper(GM.player, command.line)))
        yield Doubt("who_reads", "The whole table reads what you ask.", whisper, way("Ask before the table"))
    if isinstance(command, Whisper) and not seat.gm and _is_a_player(view.log.table, command.player):
        message = "The GM reads every whisper, this one too."
        yield Doubt(_GM_READS_WHISPERS, message, way("Whisper it, and the GM reads it too"))


def readers_of_a_secret(view: CampaignView) -> str:
    if not view.viewer.gm:
        return "me and the GM"
    return "the GMs" if any(each.gm for each in view.log.table.seats.values()) else "me"


def _name_is_told(typed: str, command: Command[Any], bring_on: Way) -> Doubt:
    name = getattr(command, "name", "")
    return Doubt(
        _NAME_IS_TOLD if "hidden" in typed.split() else "wants_no_name_told",
        f"The table would be told that {name} enters. Only the sheet would be hidden. "
        f'From the shelf, "bring {name}" does that when the time comes.',
        Way("Keep on my shelf, and tell nobody", spell(Prepare(name, line=bring_on.line))),
        bring_on,
    )


def _cut_name(parsed: ParsedLine) -> tuple[str, str] | None:
    """The longer name, and the option that took a word of it: `situation Hidden Trapdoor`."""
    name, kinds = getattr(parsed.command, "name", None), syntax_of(type(parsed.command)).kinds
    for first, second in pairwise(split(parsed.line)[1]):
        for flag, other in ((first, second), (second, first)):
            is_flag = isinstance(kinds.get(flag.key), Flag) and getattr(parsed.command, flag.key)
            if is_flag and flag.text.istitle() and other.text == name and not other.quoted:
                return f"{first.text} {second.text}", flag.key
    return None


def _is_a_player(table: Table, name: str) -> bool:
    """A part of a name may be given, so anybody counts who is not plainly a GM."""
    return folded(name) not in ("gm", *(folded(each.player) for each in table.seats.values() if each.gm))
