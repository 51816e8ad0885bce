"""Scripts: a line at a time, with errors placed by line number."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from ..domain import limits
from ..domain.errors import FatelogError
from ..domain.language.grammar import Grammar
from ..domain.language.words import split
from ..domain.table.questions import Rules
from ..projections.log import Entry
from .questions import Answer

if TYPE_CHECKING:
    from .campaign import Campaign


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


def rules_of(script: str) -> tuple[str, str] | None:
    """The place and the argument of the script's opening `rules` line."""
    for place, line in lines_of(script):
        try:
            words = split(line)[1]
            if not words or words[0].key != "rules":
                return None
            command = Grammar([Rules]).parse(line).command
        except FatelogError as error:
            raise error.at(place) from None
        assert isinstance(command, Rules)
        return place, command.name
    return None


def play(campaign: "Campaign", script: str) -> Iterator[Entry | Answer]:
    for place, line in lines_of(script):
        try:
            yield campaign.do(line)
        except FatelogError as error:
            raise error.at(place) from None
