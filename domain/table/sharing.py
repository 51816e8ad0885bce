"""Showing a secret to the table, or to some of it. It is restated, since the first record stays hidden."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from ..core import Refused, Thing
from ..core.seat import EVERYONE, ONLOOKER, with_gm
from ..language.arguments import Entry
from ..language.kinds import Ref
from ..language.scope import Scope
from .free_roll import DiceRolled
from .notebook import CharacterWrittenUp, HandoutGiven, PageWritten
from .posts import Players, Post, addressees
from .state import TableCommand, TableContext
from .talk import NoteTaken, Whispered

Secret = NoteTaken | DiceRolled | Whispered | PageWritten | HandoutGiven | CharacterWrittenUp


class Restated(Post, frozen=True):
    abstract = True
    entry: str
    """Where the secret was first written."""
    secret: Secret


class SecretShared(Restated, frozen=True):
    """A hidden note, roll, whisper, handout or page was shown to the table."""

    reveals = True


class SecretConfided(Restated, frozen=True):
    """A hidden note, roll, whisper, handout or page was shown to these players."""

    to: tuple[str, ...]


class ThingConfided(Post, frozen=True):
    """These players were told of something hidden in the game, such as an aspect. It stays hidden in play."""

    name: str
    owner: str | None
    to: tuple[str, ...]


class RevealEntry(TableCommand, frozen=True):
    """Show the table, or only some players, a hidden note, roll, whisper, handout or page."""

    syntax = "reveal {entry} [to {to}]"
    topic = "Secrets"
    players = True
    entry: Entry
    to: Players = ()

    def decide_table(self, context: TableContext) -> None:
        names, audience = _confidants(context, self.to)
        line_audience = context.audience
        for entry, secret in self._secrets(context):
            context.emit(
                SecretConfided(entry, secret, names) if names else SecretShared(entry, secret), audience
            )
        if names and not context.events:
            for thing in _unseen_things(context):
                if thing.id.split(":")[1:2] == [self.entry]:  # An id holds the step that made it.
                    context.emit(_confided(context, thing, names), audience)
        if not context.events:
            raise Refused(
                "no_secret",
                f"Entry {self.entry} holds no hidden note, roll or page that you can see.",
                "Reveal an aspect or a sheet by its name.",
            )
        if line_audience != EVERYONE:  # The line names a hidden label, which is not being shown.
            context.audience = line_audience

    def _secrets(self, context: TableContext) -> Iterator[tuple[str, Secret]]:
        for event, audience in context.past.events_of(self.entry):
            if audience == EVERYONE or not context.by.hears(audience):
                continue
            if isinstance(event, Restated):
                yield event.entry, event.secret
            elif isinstance(event, Whispered | HandoutGiven):
                yield self.entry, replace(event, to=())  # Who had it first is a secret of its own.
            elif isinstance(event, Secret):
                yield self.entry, event


class _Confidence(Ref):
    """A line may name any secret, and is told why a sheet will not do. A form lists only those that will."""

    suggest = "confidence"


class ConfideThing(TableCommand, frozen=True):
    """Tell some players of something hidden, such as an aspect. In play it stays hidden until it is revealed
    to all."""

    syntax = "reveal {secret} to {to}"
    topic = "Secrets"
    secret: Annotated[str, _Confidence("secret", on=True)]
    to: Players

    def decide_table(self, context: TableContext) -> None:
        names, audience = _confidants(context, self.to)
        thing = next((each for each in _unseen_things(context) if each.id == self.secret), None)
        if thing is None:
            message = "That can be revealed only to the whole table."
            raise Refused("all_or_none", message, "Reveal one of its aspects, or `whisper` what they learn.")
        context.emit(_confided(context, thing, names), audience)


def _confidants(context: TableContext, to: tuple[str, ...]) -> tuple[tuple[str, ...], str]:
    """Their names, and the audience that they make. With none, it is the table."""
    seats = addressees(context, to)
    return tuple(seat.player for seat in seats), with_gm(context.by, *seats) if seats else EVERYONE


def _unseen_things(context: TableContext) -> list[Thing]:
    """The sender's secrets whose very names the players lack. A hidden sheet is not one."""
    rules = context.past.rules
    own, public = (Scope(rules, context.past.game(viewer)) for viewer in (context.by, ONLOOKER))
    known = {
        (thing.id, thing.name) for kind in ("character", *rules.reveals) for thing in public.things(kind)
    }
    return [thing for thing in own.things("secret") if (thing.id, thing.name) not in known]


def _confided(context: TableContext, thing: Thing, to: tuple[str, ...]) -> ThingConfided:
    owned = thing.owner in context.past.game(ONLOOKER).characters
    return ThingConfided(thing.name, thing.owner if owned else None, to)
