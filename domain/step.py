"""The decider: one command, with its dice and the events that it led to."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from . import cast, house, story
from .command import Command
from .dice import Cup, Roller, Throw
from .event import Event, NoticeGiven, RuleWaived
from .game import G
from .language.binding import named
from .language.grammar import Order
from .language.scope import Scope
from .play import Play
from .ruleset import RuleSet, declared
from .seat import EVERYONE, GM_ONLY, Seat

SHARED_COMMANDS: tuple[type[Command[Any]], ...] = declared(Command, cast, story, house)
SHARED_EVENTS: tuple[type[Event[Any]], ...] = (RuleWaived, NoticeGiven, *declared(Event, house, cast, story))


class Step(Struct, frozen=True):
    number: str
    """Its entry's number, with a part such as 12.3 in an entry of several steps. A replay keeps it."""
    origin: int
    """The entry in which its line was typed."""
    by: Seat
    order: Order
    """With ids for names, and without the typed dice, which are in `throws`."""
    audience: str
    """Who may read the order and the throws."""
    throws: tuple[Throw, ...]
    events: tuple[tuple[Event[Any], str], ...]
    """Each with its own audience."""


def decide(
    rules: RuleSet[G],
    state: G,
    order: Order,
    *,
    number: str,
    origin: int,
    by: Seat,
    roller: Roller,
    kept: Iterable[Throw] = (),
    replaying: bool = False,
) -> tuple[Step, G]:
    """Judge a bound order. Gives the step and the state after it, or raises `Refused`."""
    command = order.command
    typed = getattr(command, "dice", None)
    cup = Cup(roller, typed, kept)
    play = Play(rules, state, command, step=number, by=by, cup=cup, waiver=order.waiver, replaying=replaying)
    _call_in(play)
    command.decide(play)
    cup.close()
    rules.follows(play)
    if typed is not None:
        play.pin(dice=None)
    # A player's line can hold no secret, whatever it set off.
    audience = GM_ONLY if play.concealed and by.gm else EVERYONE
    events = (*((waived, audience) for waived in play.waived.values()), *play.events)
    order = replace(order, command=play.command)
    return Step(number, origin, by, order, audience, tuple(cup.throws), events), play.state


def evolve(state: G, events: Iterable[tuple[Event[Any], str]], viewer: Seat) -> G:
    """The state after those of the events that the viewer may know of."""
    for event, audience in events:
        if viewer.hears(audience):
            state = event.evolve(state)
    return state


def _call_in(play: Play[Any]) -> None:
    """Check that all that the command names is still in play, and bring its NPCs into the scene."""
    scope = Scope(play.rules, play.state)
    for ref, id in named(play.command):
        if ref.kind == "character" and (character := play.state.characters.get(id)):
            if play.command.on_stage and not character.pc and id not in play.state.npcs_in_scene:
                play.emit(cast.CharacterEntered(id))
        elif thing := scope.get(ref.kind, id):
            play.concealed |= thing.hidden and not ref.open  # an open name means the same either way
        elif not ref.open:
            raise ref.gone()
