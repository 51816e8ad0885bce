"""Learning an aspect that the player cannot name: they roll, and the GM picks it."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Owed, Play, Refused
from fatelog.domain.language.arguments import Entry, Name, Who
from fatelog.domain.language.kinds import Ref
from fatelog.domain.rulesets.fate_common.pieces import Aspect, AspectKind
from fatelog.domain.rulesets.fate_common.rolling import rolls
from fatelog.domain.rulesets.fate_common.rolling.roll import Aim
from fatelog.domain.rulesets.fate_common.sheets import aspects
from fatelog.domain.rulesets.fate_common.trust import Against
from fatelog.domain.shared.cast import require_present

from ..state import Discovery, StandardGame
from .actions import OPTIONS, Acting, opposing
from .advantages import FreeInvokesGained


class DiscoveryClosed(Event[StandardGame], frozen=True):
    """The GM answered a discovery. With no `aspect`, there was nothing to learn."""

    discovery: Discovery
    aspect: str | None

    def evolve(self, state: StandardGame) -> StandardGame:
        return replace(
            state, discoveries=tuple(each for each in state.discoveries if each.id != self.discovery.id)
        )


class Discover(Acting, frozen=True, kw_only=True):
    """Roll to learn a hidden aspect of the scene, or one `on` a character, who defends unless there is a `vs`.
    It is an advantage, and if it succeeds the GM says what is learned."""

    syntax = f"discover [on {{owner}}] with {{trait}} [vs {{opponent}}] {OPTIONS}"
    owner: Who | None = None
    opponent: Against | None = None

    def decide(self, play: Play[Any]) -> None:
        if self.owner:
            require_present(play.state, self.owner)
        against = opposing(play, self.actor, self.owner, self.opponent)
        self.open(play, "advantage", Aim(on=self.owner, discover=True), against)


class Disclose(Command[StandardGame], frozen=True):
    """Answer a discovery with a hidden aspect, or make up a `new` one. It gets the roll's free invokes.
    With neither, there is nothing to learn, and the roll earns a boost."""

    syntax = "disclose [{aspect}] [new {name}] [roll {roll}]"
    topic = rolls.TOPIC
    aspect: Annotated[str, Ref("aspect", on=True)] | None = None
    name: Name | None = None
    roll: Entry | None = None

    def decide(self, play: Play[StandardGame]) -> None:
        found = self._answered(play)
        if self.aspect and self.name:
            raise Refused("one_aspect", "A discovery is of one aspect.", "Name one in play, or a `new` one.")
        if self.aspect:
            if play.state.aspects[self.aspect].fleeting:
                raise Refused("boost", "A boost is nothing to discover.")
            aspects.reveal_aspect(play, self.aspect)
            play.emit(FreeInvokesGained(self.aspect, found.holder, found.invokes))
            play.emit(DiscoveryClosed(found, self.aspect))
        elif self.name:
            id, free = play.new_id("aspect"), (found.holder,) * found.invokes
            kind: AspectKind = "character" if found.on else "situation"
            aspects.add(play, Aspect(id=id, name=self.name, kind=kind, owner=found.on, free=free))
            play.emit(DiscoveryClosed(found, id))
        else:
            play.emit(DiscoveryClosed(found, None))
            if found.holder == found.character:
                aspects.give_boost(play, found.character, None)

    def _answered(self, play: Play[StandardGame]) -> Discovery:
        """The discovery about this aspect's owner, or else the oldest."""
        waiting = [each for each in play.state.discoveries if self.roll in (None, each.id)]
        if not waiting:
            hint = "A hidden aspect can be shown at any time with `reveal`."
            raise Refused("no_discovery", "No such discovery is waiting for an answer.", hint)
        owner = play.state.aspects[self.aspect].owner if self.aspect else None
        found = next((each for each in waiting if self.aspect and each.on == owner), waiting[0])
        play.pin(roll=found.id)
        return found

    @classmethod
    def offered(cls, state: StandardGame, actor: str | None) -> bool:
        return bool(state.discoveries)


def discoveries_owed(state: StandardGame) -> Iterator[Owed]:
    """The answer that gives no secret away comes first."""
    for each in state.discoveries:
        hidden = [a.id for a in state.aspects.values() if a.hidden and a.owner == each.on and not a.fleeting]
        ways = tuple(Disclose(aspect, roll=each.id) for aspect in (None, *hidden[:8]))
        about = state.name(each.on) if each.on else "the scene"
        yield Owed(None, f"say what {state.name(each.character)} learns about {about}", ways)
