"""Talk and notes."""

from ..core import Refused
from ..core.seat import EVERYONE, with_gm
from ..language.arguments import Entry, Text, Who
from .free_roll import DiceRolled
from .state import TableCommand, TableContext, TableEvent


class Said(TableEvent, frozen=True):
    """Somebody spoke, in character or not."""

    character: str | None
    text: str


class NoteTaken(TableEvent, frozen=True):
    """Somebody made a note."""

    text: str


class SecretShared(TableEvent, frozen=True):
    """A hidden note or roll was shown to the table. It is restated, since the first record stays hidden."""

    reveals = True
    entry: str
    secret: NoteTaken | DiceRolled


class Say(TableCommand, frozen=True):
    """Speak, as a character or as yourself."""

    syntax = "say {text}"
    topic = "Talk"
    players = True
    text: Text
    actor: Who | None = None

    def decide_table(self, context: TableContext) -> None:
        context.emit(Said(self.actor, self.text))


class Note(TableCommand, frozen=True):
    """Make a note. Only its author and the GM can read a hidden one."""

    syntax = "note {text} [hidden]"
    topic = "Talk"
    players = True
    text: Text
    hidden: bool = False

    def decide_table(self, context: TableContext) -> None:
        context.emit(NoteTaken(self.text), with_gm(context.by) if self.hidden else EVERYONE)


class RevealEntry(TableCommand, frozen=True):
    """Show the table a hidden note or roll."""

    syntax = "reveal {entry}"
    topic = "Secrets"
    players = True
    entry: Entry

    def decide_table(self, context: TableContext) -> None:
        for event, audience in context.past.events_of(self.entry):
            if (
                isinstance(event, NoteTaken | DiceRolled)
                and audience != EVERYONE
                and context.by.hears(audience)
            ):
                context.emit(SecretShared(self.entry, event))
        if not context.events:
            raise Refused(
                "no_secret",
                f"Entry {self.entry} holds no hidden note or roll that you can see.",
                "Reveal an aspect or a sheet by its name.",
            )
