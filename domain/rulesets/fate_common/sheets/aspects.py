"""Aspects: making, naming, revealing and removing them."""

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, folded
from fatelog.domain.language.arguments import Name, Who

from ..arguments import AnyAspect, Few, Holder, Zone
from ..pieces import GM, Aspect
from ..state import F, FateGame

TOPIC = "Aspects"
PLAIN_BOOST = "Boost"


class AspectCreated(Event[FateGame], frozen=True):
    """An aspect came into play, with its free invokes."""

    aspect: Aspect

    def evolve(self, state: FateGame) -> FateGame:
        return state.with_aspect(self.aspect)


class AspectRevealed(Event[FateGame], frozen=True):
    """A hidden aspect became known to the table."""

    reveals = True
    aspect: Aspect

    def evolve(self, state: FateGame) -> FateGame:
        return state.with_aspect(self.aspect)


class AspectRenamed(Event[FateGame], frozen=True):
    """An aspect was reworded."""

    aspect: str
    name: str

    def evolve(self, state: FateGame) -> FateGame:
        return state.change_aspect(self.aspect, name=self.name)


class AspectRemoved(Event[FateGame], frozen=True):
    """An aspect left play."""

    aspect: str

    def evolve(self, state: FateGame) -> FateGame:
        return state.without_aspect(self.aspect)


class AddAspect(Command[FateGame], frozen=True):
    """Write an aspect on a character's sheet. The first is the high concept. Only the GM may hide one."""

    syntax = "aspect {name} [hidden]"
    topic = TOPIC
    on_stage = False
    actor: Who
    name: Name
    hidden: bool = False

    def decide(self, play: Play[FateGame]) -> None:
        play.permit(not self.hidden, "Only the GM may hide an aspect.")
        hidden = self.hidden or play.state.is_hidden(self.actor)
        aspect = Aspect(id=play.new_id("aspect"), name=self.name, kind="character", owner=self.actor)
        add(play, replace(aspect, hidden=hidden, secret=self.hidden))


class AddSituation(Command[FateGame], frozen=True, kw_only=True):
    """Put an aspect on the scene, a character or a zone. A `lasting` one outlives the scene.
    Free invokes go to the GM unless `for` names a character."""

    syntax = "situation {name} [on {owner}] [in {zone}] [invokes {invokes}] [for {holder}] [lasting] [hidden]"
    topic = TOPIC
    name: Name
    owner: Who | None = None
    zone: Zone | None = None
    invokes: Few | None = None
    holder: Holder | None = None
    lasting: bool = False
    hidden: bool = False

    def decide(self, play: Play[FateGame]) -> None:
        add(play, self.aspect(play))

    def aspect(self, play: Play[F]) -> Aspect:
        if self.holder not in (None, GM, *play.state.characters):
            raise Refused("no_holder", "A free invoke is held by a character or the GM.", "Name one of them.")
        count = int(self.holder is not None) if self.invokes is None else self.invokes
        return Aspect(
            id=play.new_id("aspect"),
            name=self.name,
            kind="situation",
            owner=self.owner,
            zone=self.zone,
            free=(play.state.keeper(self.holder or GM),) * count,
            lasting=self.lasting,
            hidden=self.hidden,
            secret=self.hidden,
        )


class RemoveAspect(Command[FateGame], frozen=True):
    """Take an aspect out of play."""

    syntax = "remove {aspect}"
    late_keywords = ("thing",)  # FATEKit has `remove thing`
    topic = TOPIC
    aspect: AnyAspect

    def decide(self, play: Play[FateGame]) -> None:
        remove(play, self.aspect)

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return bool(state.aspects)


def called(play: Play[F], name: str) -> list[Aspect]:
    """The aspects of this name that the sender knows of."""
    key = folded(name)
    return [a for a in play.state.aspects.values() if folded(a.name) == key and (play.by.gm or not a.hidden)]


def add(play: Play[F], aspect: Aspect) -> None:
    """Put an aspect into play. Refuses if its owner already has one of that name."""
    _require_new_name(play, aspect, aspect.name)
    play.emit(AspectCreated(aspect), hidden=aspect.hidden)


def give_boost(play: Play[F], holder: str, name: str | None, on: str | None = None) -> None:
    free = (play.state.keeper(holder),)
    boost = Aspect(
        id=play.new_id("boost"), name=name or PLAIN_BOOST, kind="boost", owner=on or holder, free=free
    )
    play.emit(AspectCreated(boost))


def remove(play: Play[F], id: str | None) -> None:
    """Take an aspect out of play, if it is still there: it may have gone while a roll was open."""
    if aspect := play.state.aspects.get(id or ""):
        play.emit(AspectRemoved(aspect.id), hidden=aspect.hidden)


def rename_aspect(play: Play[F], id: str, name: str) -> None:
    aspect = play.state.aspects[id]
    _require_new_name(play, aspect, name)
    play.emit(AspectRenamed(id, name), hidden=aspect.hidden)


def reveal_aspect(play: Play[F], id: str) -> None:
    if (aspect := play.state.aspects[id]).hidden:
        play.emit(AspectRevealed(replace(aspect, hidden=False, secret=False)))


def require_removable(play: Play[F], id: str) -> None:
    aspect = play.state.aspects[id]
    if not aspect.of_the_scene:
        message = f'"{aspect.name}" is part of a sheet, and no roll removes it.'
        play.waivable("permanent_aspect", message, "A consequence has to recover.")


def _require_new_name(play: Play[F], aspect: Aspect, name: str) -> None:
    for other in called(play, name):
        if other.id != aspect.id and other.owner == aspect.owner:
            place = play.state.name(aspect.owner) if aspect.owner else "The scene"
            taken = ("name_taken", f'{place} already has "{other.name}".', "Choose another name.")
            # A player can make a twin of a secret unawares, so the GM must be able to play that line again.
            if aspect.hidden or not other.hidden:
                raise Refused(*taken)
            play.waivable(*taken)
