"""The end of a character's creation."""

from collections.abc import Iterator

from fatelog.domain.core import Command, Event, Owed, Play, Refused, listing, plural
from fatelog.domain.language.arguments import Who

from ..checks import pc_or_none, player_character
from ..state import Edge
from .budget import Budget
from .sheet import Sheet

TOPIC = "Creation"


class CreationFinished(Event[Edge], frozen=True):
    """A character's creation ended. Unspent XP is kept."""

    character: str

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, creating=False)


class CreationHeldOver(Event[Edge], frozen=True):
    """A game session began while a character still had free points to place, so their creation goes on."""

    character: str

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, held_over=True)


class Ready(Command[Edge], frozen=True):
    """End a character's creation. From here on, purchases need downtime."""

    syntax = "ready"
    topic = TOPIC
    actor: Who

    def decide(self, play: Play[Edge]) -> None:
        sheet = player_character(play.state, self.actor)
        if not sheet.creating:
            raise Refused("ready", f"{sheet.name}'s creation is over already.")
        finish_creation(play, sheet)

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return bool((sheet := pc_or_none(state, actor)) and sheet.creating)


def points_left(state: Edge, sheet: Sheet) -> list[str]:
    budget = Budget.of(state.settings, sheet)
    left = {"attribute": budget.free_attribute_points, "skill": budget.free_skill_points}
    return [plural(points, f"free {kind} point") for kind, points in left.items() if points]


def finish_creation(play: Play[Edge], sheet: Sheet) -> None:
    play.emit(CreationFinished(sheet.id))
    if left := points_left(play.state, sheet):
        play.notice(f"{sheet.name} still has {listing(left)} to place.")


def close_creation(play: Play[Edge]) -> None:
    """A game session ends creation, but gives a half-built character one more in which to finish."""
    ended = []
    for sheet in play.state.pcs:
        if sheet.creating and not sheet.held_over and points_left(play.state, sheet):
            play.emit(CreationHeldOver(sheet.id))
        elif sheet.creating:
            finish_creation(play, sheet)
            ended += [sheet.name] if sheet.available > 0 else []
    if ended:
        play.notice(f"Creation is over for {listing(ended)}, whose unspent XP now waits for a downtime.")


def finish_held_over(play: Play[Edge]) -> None:
    for sheet in play.state.pcs:
        if sheet.creating and sheet.held_over:
            finish_creation(play, sheet)


def owed(state: Edge) -> Iterator[Owed]:
    """A prompt for each half-built character, and one to the GM for all the rest."""
    built = []
    for sheet in state.present:
        if sheet.creating and (left := points_left(state, sheet)):
            what = f"finish creation, with {listing((*left, f'{sheet.available} XP'))} left"
            yield Owed(sheet.id, what, (Ready(sheet.id),), blocking=False)
        elif sheet.creating:
            built.append(sheet)
    if built:
        names = listing(f"{each.name} ({each.available} XP unspent)" for each in built)
        what = f"ask whether creation is done for {names}, since the next game session will end it"
        yield Owed(None, what, tuple(Ready(each.id) for each in built), blocking=False)


def permit_refund(play: Play[Edge], sheet: Sheet) -> None:
    """Creation can outlast a character's first roll, but their player cannot then trade in what they have used."""
    message = f"{sheet.name} has rolled in play, so only the GM takes back a choice from creation."
    play.permit(sheet.id not in play.state.rolled, message)
