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

    def speak(self, talk: TableContext) -> None:
        talk.emit(Said(self.actor, self.text))


class Note(TableCommand, frozen=True):
    """Make a note. Only its author and the GM can read a hidden one."""

    syntax = "note {text} [hidden]"
    topic = "Talk"
    players = True
    text: Text
    hidden: bool = False

    def speak(self, talk: TableContext) -> None:
        talk.emit(NoteTaken(self.text), with_gm(talk.by) if self.hidden else EVERYONE)


class RevealEntry(TableCommand, frozen=True):
    """Show the table a hidden note or roll."""

    syntax = "reveal {entry}"
    topic = "Secrets"
    players = True
    entry: Entry

    def speak(self, talk: TableContext) -> None:
        for event, audience in talk.events_of(self.entry):
            if isinstance(event, NoteTaken | DiceRolled) and audience != EVERYONE and talk.by.hears(audience):
                talk.emit(SecretShared(self.entry, event))
        if not talk.events:
            raise Refused(
                "no_secret",
                f"Entry {self.entry} holds no hidden note or roll that you can see.",
                "Reveal an aspect or a sheet by its name.",
            )
