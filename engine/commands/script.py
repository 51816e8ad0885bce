"""Scripts: a line at a time, with errors placed by line number."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from fatelog.domain.core import FatelogError, Malformed, limits
from fatelog.domain.core.dice import LoadedDice
from fatelog.domain.core.text import plain
from fatelog.domain.language.binding import not_allowed
from fatelog.domain.language.grammar import Grammar
from fatelog.domain.language.words import split
from fatelog.domain.table.questions import LoadDice, Rules
from fatelog.projections.log.entry import Entry

from ..context import CommandContext, Decision
from .handler import judge
from .questions import Answer

if TYPE_CHECKING:
    from ..api.campaign import Campaign


class Transcript(Struct, frozen=True):
    replies: tuple[Entry | Answer, ...]
    """One for each line. A check that passed has an empty answer."""

    @property
    def entries(self) -> list[Entry]:
        return [reply for reply in self.replies if isinstance(reply, Entry)]


def lines_of(script: str) -> Iterator[tuple[str, str]]:
    """Each line that says something, with its place."""
    limits.within(len(script), limits.SCRIPT_BYTES, "characters in a script")
    for number, line in enumerate(script.replace("\r\n", "\n").split("\n"), 1):
        bare = line.strip().lstrip("\ufeff\u200b").strip()
        if bare and not bare.startswith("#"):
            yield f"line {number}", line


def rules_of(script: str) -> tuple[str, Rules] | None:
    """The script's opening `rules` line, and its place."""
    for place, line in lines_of(script):
        try:
            words = split(line)[1]
            if not words or words[0].key != "rules":
                return None
            command = Grammar([Rules]).parse(line).command
        except FatelogError as error:
            raise error.at(place) from None
        assert isinstance(command, Rules)
        return place, command
    return None


def play(campaign: "Campaign", script: str) -> Iterator[Entry | Answer]:
    lines = lines_of(script)
    for place, line in lines:
        try:
            if (faces := _loading(campaign, line)) is None:
                yield campaign.do(line)
                continue
            place, line = next(lines, (place, ""))
            yield Answer("")
            yield _send_loaded(campaign, line, faces)
        except FatelogError as error:
            raise error.at(place) from None


def _loading(campaign: "Campaign", line: str) -> str | None:
    if "load" not in line.lower() or not isinstance(command := campaign._orders(line)[0].command, LoadDice):
        return None
    if not campaign.seat.gm:
        raise not_allowed(campaign.seat, "load dice")
    LoadedDice(faces := plain(command.faces))  # so that a fault in them is placed on this line
    return faces


def _send_loaded(campaign: "Campaign", line: str, faces: str) -> Entry:
    if not line:
        raise Malformed("incomplete", "The script ends before the loaded dice are thrown.")

    def decide(context: CommandContext) -> Decision:
        context.roller = loaded = LoadedDice(faces)
        decision = judge(context, campaign._orders(line))
        loaded.close()
        return decision

    return campaign._commit(decide, line, None, None)
