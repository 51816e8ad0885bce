"""The notebook: pages, handouts, and what is written about a character."""

from typing import ClassVar, Literal

from ..core import Refused, Suggestion, folded
from ..core.seat import EVERYONE, with_gm
from ..language.arguments import Name, Who
from ..language.prose import LongText
from .posts import Players, Post, addressees
from .state import TableCommand, TableContext

TOPIC = "Notebook"
Part = Literal["description", "notes"]


class PageWritten(Post, frozen=True):
    """A page of the notebook was written or rewritten. With no `section`, it stays in the one that it had."""

    title: str
    text: str
    section: str | None


class HandoutGiven(Post, frozen=True):
    """The GM gave a handout to these players, or with none, to the table."""

    title: str
    text: str
    to: tuple[str, ...]


class CharacterWrittenUp(Post, frozen=True):
    """A character's description or notes were written or rewritten."""

    character: str
    part: Part
    text: str


Writing = PageWritten | HandoutGiven | CharacterWrittenUp
"""The events that put something in the notebook."""


class WritePage(TableCommand, frozen=True):
    """Write or rewrite a page of the notebook, `under` a section such as People. A hidden page is for you and
    the GM, and stands beside any public page of the same title."""

    syntax = "page {title} {text} [under {section}] [hidden]"
    topic = TOPIC
    players = True
    title: Name
    text: LongText
    section: Name | None = None
    hidden: bool = False

    def decide_table(self, context: TableContext) -> None:
        # `page Old Mill` means to read that page, and not to write "Mill" on a new one.
        if " " not in self.text and folded(meant := f"{self.title} {self.text}") in context.past.page_titles(
            context.by
        ):
            message = f'There is a page called "{meant}".'
            raise Refused("page_title", message, "To read it, use {0}.", Suggestion("ReadPage", title=meant))
        audience = with_gm(context.by) if self.hidden else EVERYONE
        context.emit(PageWritten(self.title, self.text, self.section), audience)


class GiveHandout(TableCommand, frozen=True):
    """Give a handout to the table, or to some players. It stays in their notebook."""

    syntax = "handout {title} {text} [to {to}]"
    topic = TOPIC
    title: Name
    text: LongText
    to: Players = ()

    def decide_table(self, context: TableContext) -> None:
        readers = addressees(context, self.to)
        handout = HandoutGiven(self.title, self.text, tuple(seat.player for seat in readers))
        context.emit(handout, with_gm(*readers) if readers else EVERYONE)


class _WriteUp(TableCommand, frozen=True):
    part: ClassVar[Part]
    topic = TOPIC
    actor: Who
    text: LongText
    hidden: bool = False

    def decide_table(self, context: TableContext) -> None:
        secret = self.hidden or context.past.game(context.by).characters[self.actor].hidden
        audience = with_gm(context.by) if secret else EVERYONE
        context.emit(CharacterWrittenUp(self.actor, self.part, self.text), audience)


class WriteDescription(_WriteUp, frozen=True):
    """Write or rewrite a character's description. On a hidden sheet, it is hidden too."""

    syntax = "description {text} [hidden]"
    part = "description"


class WriteNotes(_WriteUp, frozen=True):
    """Write or rewrite the notes on a character's sheet. On a hidden sheet, they are hidden too."""

    syntax = "notes {text} [hidden]"
    part = "notes"
