"""The map: zones, the borders between them, and moving about."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import pairwise
from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion, folded, limits, listing, plural
from fatelog.domain.language.arguments import Who
from fatelog.domain.language.kinds import Prose
from fatelog.domain.language.lists import Many
from fatelog.domain.shared.cast import require_present

from ..arguments import Zone
from ..pieces import Border
from ..state import F, FateGame
from .turns import require_able, require_free, running, take_turn

TOPIC = "Zones"
Route = tuple[tuple[str, int], ...]
"""Each zone entered, with the barrier crossed to get there."""


class ZonesDrawn(Event[FateGame], frozen=True):
    """Zones were added to the map, by id and name."""

    zones: dict[str, str]

    def evolve(self, state: FateGame) -> FateGame:
        return replace(state, zones=state.zones | self.zones)


class ZoneRenamed(Event[FateGame], frozen=True):
    """A zone took a new name."""

    zone: str
    name: str

    def evolve(self, state: FateGame) -> FateGame:
        return replace(state, zones={**state.zones, self.zone: self.name})


class BorderDrawn(Event[FateGame], frozen=True):
    """Two zones became adjacent, or the barrier between them changed."""

    zones: tuple[str, str]
    barrier: int = 0

    def evolve(self, state: FateGame) -> FateGame:
        others = (each for each in state.borders if set(each.zones) != set(self.zones))
        return replace(state, borders=(*others, Border(self.zones, self.barrier)))


class CharacterMoved(Event[FateGame], frozen=True):
    """A character reached a zone. `free` is the turn's free move."""

    character: str
    zone: str
    free: bool = False

    def evolve(self, state: FateGame) -> FateGame:
        state = state.change(self.character, zone=self.zone)
        return state.with_conflict(moved=(*running(state).moved, self.character)) if self.free else state


class DrawZones(Command[FateGame], frozen=True):
    """Link zones in a row, adding any that are new to the map. Everyone starts in the map's first."""

    syntax = "zones {names}"
    topic = TOPIC
    names: Annotated[tuple[str, ...], Many(Prose(limits.NAME, "a zone", suggest="zone"), " ")]

    def decide(self, play: Play[FateGame]) -> None:
        if len({folded(name) for name in self.names}) < len(self.names):
            hint = "Use {0} to close a loop."
            raise Refused("named_twice", "A zone is named twice.", hint, Suggestion("DrawBorder"))
        known = {folded(name): id for id, name in play.state.zones.items()}
        row = {known.get(folded(name)) or play.new_id("zone"): name for name in self.names}
        if new := {id: name for id, name in row.items() if id not in play.state.zones}:
            limits.within(len(known) + len(new), limits.LIST, "zones on a map")
            play.emit(ZonesDrawn(new))
        for one, other in pairwise(row):
            if other not in neighbours(play.state, one):
                play.emit(BorderDrawn((one, other)))
        if not play.events:
            raise Refused("mapped", "The map has those zones and borders already.")


class DrawBorder(Command[FateGame], frozen=True):
    """Make two zones adjacent."""

    syntax = "border {one} {other}"
    topic = TOPIC
    one: Zone
    other: Zone

    def decide(self, play: Play[FateGame]) -> None:
        self.draw(play, 0)

    def draw(self, play: Play[F], barrier: int) -> None:
        if self.one == self.other:
            raise Refused("same_zone", "A border lies between two different zones.")
        play.emit(BorderDrawn((self.one, self.other), barrier))

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return len(state.zones) > 1


class Place(Command[FateGame], frozen=True):
    """Put a character in a zone, whatever the distance."""

    syntax = "place {character} {zone}"
    topic = TOPIC
    character: Who
    zone: Zone

    def decide(self, play: Play[FateGame]) -> None:
        require_present(play.state, self.character)
        play.emit(CharacterMoved(self.character, self.zone))

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return bool(state.zones)


class Move(Command[FateGame], frozen=True):
    """Walk to a zone. In a conflict this is the turn's one free move, to an adjacent zone."""

    syntax = "move {zone}"
    topic = TOPIC
    primary = "zone"
    actor: Who
    zone: Zone

    def decide(self, play: Play[FateGame]) -> None:
        require_able(play, self.actor)
        require_free(play, self.actor)
        here, fighting = elsewhere(play.state, self.actor, self.zone), play.state.in_conflict(self.actor)
        path = route(play.state, here, self.zone, lambda barrier: 1 + limits.LIST * barrier)
        if fighting:
            path = self._step(play, here)
        elif path is None:
            play.waivable("no_route", f"No borders lead to {play.state.zones[self.zone]}.")
        if any(barrier for _, barrier in path or ()):
            play.waivable("barrier", "A free move crosses no barrier.", "That takes a roll.")
        play.emit(CharacterMoved(self.actor, self.zone, free=fighting))

    def _step(self, play: Play[FateGame], here: str) -> Route:
        take_turn(play, self.actor)
        state = play.state
        near = neighbours(state, here)
        if self.actor in running(state).moved:
            play.waivable("moved", f"{state.name(self.actor)} has moved this turn already.")
        if self.zone not in near:
            message = f"A free move is to an adjacent zone: {listing((state.zones[z] for z in near), 'or')}."
            play.waivable("not_adjacent", message, "Going further takes a roll.")
        return ((self.zone, near.get(self.zone, 0)),)

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return len(state.zones) > 1 and not (state.fight and actor in state.fight.moved)


def elsewhere(state: FateGame, character: str, zone: str) -> str:
    """The character's present zone. Refuses if it is the zone that they want to move to."""
    here = state.zone_of(character)
    if here is None or here == zone:
        raise Refused("same_zone", f"{state.name(character)} is in {state.zones[zone]} already.")
    return here


def neighbours(state: FateGame, zone: str) -> dict[str, int]:
    """The adjacent zones, each with the barrier on the way."""
    touching = (border for border in state.borders if zone in border.zones)
    return {other: border.barrier for border in touching for other in border.zones if other != zone}


def route(state: FateGame, start: str, goal: str, cost: Callable[[int], int]) -> Route | None:
    """The cheapest route between two zones, if any. `cost` prices a border, given its barrier."""
    frontier: list[tuple[int, int, str, Route]] = [(0, 0, start, ())]
    reached = set()
    while frontier:
        spent, barriers, zone, path = heappop(frontier)
        if zone == goal:
            return path
        if zone not in reached:
            reached.add(zone)
            for beyond, barrier in neighbours(state, zone).items():
                longer = (*path, (beyond, barrier))
                heappush(frontier, (spent + cost(barrier), barriers + barrier, beyond, longer))
    return None


def line_between(state: FateGame, character: str, zone: str | None) -> Route | None:
    """The route from a character to a zone across the fewest borders. It gives an attack's range."""
    here = state.zone_of(character)
    return route(state, here, zone, lambda _: 1) if here and zone else ()


def require_reach(play: Play[F], actor: str, target: str, trait: str, reach: int, hint: str = "") -> None:
    path = line_between(play.state, actor, play.state.zone_of(target))
    if path is None or len(path) > reach:
        limit = f"reaches {plural(reach, 'zone')} away" if reach else "needs the same zone"
        message = f"{trait.title()} {limit}, and {play.state.name(target)} is further off."
        play.waivable("out_of_range", message, hint or "Move closer first.")


def rename_zone(play: Play[F], id: str, name: str) -> None:
    if any(zone != id and folded(other) == folded(name) for zone, other in play.state.zones.items()):
        raise Refused("name_taken", f"There is already a zone called {name}.", "Choose another name.")
    play.emit(ZoneRenamed(id, name))
