"""The common verbs to which FATEKit adds an option or a condition."""

from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Play, Refused, Suggestion
from fatelog.domain.language.arguments import Name

from ..fate_common.arguments import Few
from ..fate_common.scene import zones
from ..fate_common.sheets import aspects, stunts
from ..fate_common.state import FateGame


class TakeStunt(stunts.TakeStunt, frozen=True, kw_only=True):
    """Buy a stunt with refresh: a bonus that a roll claims with `stunt "X"`, a new `trapping` for a skill,
    one more mild `consequence`, an `aspect`, or any `text`, for `use`."""

    syntax = f"{stunts.TakeStunt.syntax} [trapping {{trapping}}] [aspect {{aspect}}] [consequence]"
    trapping: Name | None = None
    aspect: Name | None = None
    consequence: bool = False

    def decide(self, play: Play[FateGame]) -> None:
        if self.trapping and not self.traits:
            raise Refused("no_skill", "A trapping belongs to a skill.", "Add `with SKILL`.")
        stunt = self.written(play, play.new_id("stunt"))
        stunts.buy(play, replace(stunt, trapping=self.trapping or "", consequence=self.consequence))
        if self.aspect:
            aspects.AddAspect(self.actor, self.aspect).decide(play)


class AddSituation(aspects.AddSituation, frozen=True, kw_only=True):
    """Put a sticky aspect on the scene, a character or a zone. A `transitional` one goes after one use, and
    a `lasting` one outlives the scene. Free invokes go to the GM unless `for` names a character."""

    syntax = f"{aspects.AddSituation.syntax} [transitional]"
    transitional: bool = False

    def decide(self, play: Play[FateGame]) -> None:
        aspect = self.aspect(play)
        aspects.add(play, replace(aspect, kind="transitional") if self.transitional else aspect)


class DrawBorder(zones.DrawBorder, frozen=True):
    """Make two zones adjacent, and set the strength of the barrier between them."""

    syntax = "border {one} {other} [barrier {barrier}]"
    barrier: Few = 0

    def decide(self, play: Play[FateGame]) -> None:
        self.draw(play, self.barrier)


class Move(zones.Move, frozen=True):
    """Walk to a zone, across no barrier. In a conflict this is the free move to an adjacent zone,
    in a turn without a move action."""

    def decide(self, play: Play[Any]) -> None:
        super().decide(play)
        if (block := play.state.block_on(self.actor, "move")) and block.strength > 0:
            message = f"{play.state.name(block.character)} blocks movement at {block.strength:+}."
            sprint = Suggestion("Sprint", actor=self.actor, zone=self.zone)
            play.waivable("blocked", message, "Getting past takes a `sprint`.", sprint)
