"""What is running at the table: scenes, countdowns and requests."""

from msgspec import Struct

from fatelog.domain.core import AnyGame
from fatelog.domain.core.game import CountdownWords
from fatelog.domain.table.asks import LineAsked
from fatelog.domain.table.state import OpenAsk
from fatelog.projections.core.command_words import line_worded
from fatelog.projections.core.countdowns import CountdownView, countdown_view

from ..view import CampaignView


class OpenRequest(Struct, frozen=True):
    number: int
    by: str
    text: str
    """The move that is asked for, in words."""
    reason: str | None
    rules: tuple[str, ...]
    """Those that allowing it would waive."""
    own: bool


class CastMember(Struct, frozen=True):
    id: str
    name: str
    pc: bool
    in_scene: bool


class WaitingScene(Struct, frozen=True):
    title: str
    cast: tuple[str, ...]


class Overview(Struct, frozen=True):
    requests: tuple[OpenRequest, ...]
    countdowns: tuple[CountdownView, ...]
    countdown_words: CountdownWords
    characters: tuple[CastMember, ...]
    """All but those who are away."""
    parked: tuple[WaitingScene, ...]


def overview(view: CampaignView) -> Overview:
    game = view.game
    return Overview(
        tuple(_request(view, ask) for ask in view.log.table.asks),
        tuple(countdown_view(game, id) for id in game.timers),
        game.countdown_words,
        _present(game),
        tuple(
            WaitingScene(scene.title, tuple(game.characters[id].name for id in scene.cast))
            for scene in game.parked
        ),
    )


def _present(game: AnyGame) -> tuple[CastMember, ...]:
    present = (each for each in game.characters.values() if not each.away)
    return tuple(CastMember(each.id, each.name, each.pc, game.in_scene(each.id)) for each in present)


def _request(view: CampaignView, ask: OpenAsk) -> OpenRequest:
    log = view.log
    event = next(each for each, _ in log.events_of(str(ask.number)) if isinstance(each, LineAsked))
    text, own = line_worded(ask.line, view.scope), ask.seat == view.viewer.identity
    return OpenRequest(ask.number, log.table.asker(ask).player, text, event.reason, ask.rules, own)
