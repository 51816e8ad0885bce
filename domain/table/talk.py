"""Talk, whispers and notes."""

from ..core import Refused
from ..core.seat import EVERYONE, with_gm
from ..language.arguments import Who
from ..language.prose import ChatText, LongText
from .posts import Player, Post, addressees
from .state import TableCommand, TableContext

TOPIC = "Talk"


class Said(Post, frozen=True):
    """Somebody spoke, in character or not."""

    character: str | None
    text: str


class Emoted(Post, frozen=True):
    """Somebody told what they or their character do."""

    character: str | None
    text: str


class SaidOutOfCharacter(Post, frozen=True):
    """Somebody made a remark that is no part of the story."""

    text: str


class Whispered(Post, frozen=True):
    """Somebody spoke to one player, or to the GM, alone."""

    to: tuple[str, ...]
    text: str


class NoteTaken(Post, frozen=True):
    """Somebody made a note."""

    text: str


class Say(TableCommand, frozen=True):
    """Speak, as a character or as yourself."""

    syntax = "say {text}"
    topic = TOPIC
    players = True
    text: LongText
    actor: Who | None = None

    def decide_table(self, context: TableContext) -> None:
        context.emit(Said(self.actor, self.text))


class Emote(TableCommand, frozen=True):
    """Tell what your character does, as in `/me bars the door`."""

    syntax = "/me {text}"
    topic = TOPIC
    players = True
    text: ChatText
    actor: Who | None = None

    def decide_table(self, context: TableContext) -> None:
        context.emit(Emoted(self.actor, self.text))


class SayOutOfCharacter(TableCommand, frozen=True):
    """Say something out of character."""

    syntax = "/ooc {text}"
    topic = TOPIC
    players = True
    text: ChatText

    def decide_table(self, context: TableContext) -> None:
        context.emit(SaidOutOfCharacter(self.text))


class Whisper(TableCommand, frozen=True):
    """Speak to one player, or to the GM. Only the two of you and the GM can read it."""

    syntax = "whisper {player} {text}"
    topic = TOPIC
    players = True
    player: Player
    text: ChatText

    def decide_table(self, context: TableContext) -> None:
        (listener,) = addressees(context, (self.player,))
        if listener == context.by:
            raise Refused("own_seat", "That is your own seat.", "Make a hidden `note` instead.")
        context.emit(Whispered((listener.player,), self.text), with_gm(context.by, listener))


class Note(TableCommand, frozen=True):
    """Make a note. Only its author and the GM can read a hidden one."""

    syntax = "note {text} [hidden]"
    topic = TOPIC
    players = True
    text: LongText
    hidden: bool = False

    def decide_table(self, context: TableContext) -> None:
        context.emit(NoteTaken(self.text), with_gm(context.by) if self.hidden else EVERYONE)
