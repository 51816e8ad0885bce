"""Splitting a mob in two."""

from itertools import count

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, folded, plural
from fatelog.domain.language.arguments import Name, Who
from fatelog.domain.rulesets.fate_common.arguments import Headcount
from fatelog.domain.rulesets.fate_common.pieces import Sheet
from fatelog.domain.rulesets.fate_common.scene.conflicts import (
    SideJoined,
    require_standing,
    require_uninvolved,
)
from fatelog.domain.rulesets.fate_common.scene.turns import ActionTaken, OrderSet
from fatelog.domain.rulesets.fate_common.sheets.aspects import AspectCreated
from fatelog.domain.rulesets.fate_common.sheets.characters import CharacterCreated
from fatelog.domain.rulesets.fate_common.sheets.stunts import StuntTaken
from fatelog.domain.shared.cast import TOPIC, new_names

from ..state import StandardGame


class MobSplit(Event[StandardGame], frozen=True):
    """Members left a mob to form a new one, which has a copy of its sheet."""

    mob: str
    into: str
    members: int

    def evolve(self, state: StandardGame) -> StandardGame:
        old, name = state.characters[self.mob], state.characters[self.into].name
        state = state.put(
            replace(old, id=self.into, name=name, size=self.members, members=self.members, worn=0)
        )
        return state.change(old.id, size=(old.size or 0) - self.members, members=old.members - self.members)


class SplitMob(Command[StandardGame], frozen=True):
    """Make a new mob of some members of another, with the same sheet, zone and side. It acts just after them."""

    syntax = "split {mob} {members} [as {name}]"
    topic = TOPIC
    mob: Who
    members: Headcount
    name: Name | None = None

    def decide(self, play: Play[StandardGame]) -> None:
        state, old = play.state, play.state.characters[self.mob]
        if old.size is None:
            raise Refused("not_a_mob", f"{old.name} is no mob.")
        require_standing(state, old.id)
        if self.members >= old.members:
            message = f"{old.name} has {plural(old.members, 'member')}, and at least one must stay."
            raise Refused("too_few", message)
        require_uninvolved(play, old.id)
        (name,) = new_names(state, self.name or _numbered(state, old.name))
        id = play.new_id("character")
        play.emit(CharacterCreated(id, name, pc=False, hidden=old.hidden, members=self.members))
        play.emit(MobSplit(old.id, id, self.members))
        for aspect in state.own_aspects(old.id):
            copy = replace(aspect, id=play.new_id("secret" if aspect.hidden else "aspect"), owner=id, free=())
            play.emit(AspectCreated(copy), hidden=aspect.hidden)
        for stunt in state.stunts_of(old.id):
            play.emit_on(old, StuntTaken(replace(stunt, id=play.new_id("stunt"), owner=id)))
        _line_up(play, old, id)

    @classmethod
    def offered(cls, state: StandardGame, actor: str | None) -> bool:
        return any(sheet.members > 1 for sheet in state.characters.values())


def _numbered(state: StandardGame, name: str) -> str:
    taken = {folded(sheet.name) for sheet in state.characters.values()}
    return next(each for number in count(2) if folded(each := f"{name}{number}") not in taken)


def _line_up(play: Play[StandardGame], old: Sheet, new: str) -> None:
    if (side := play.state.side_of(old.id)) is not None:
        play.emit(SideJoined(new, side))
    if fight := play.state.fight:
        if old.id in fight.order:
            after = fight.order.index(old.id) + 1
            play.emit(OrderSet((*fight.order[:after], new, *fight.order[after:])))
        if old.id in fight.acted:
            play.emit(ActionTaken(new))
