"""Correcting an open roll."""

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused
from fatelog.domain.language.arguments import Entry, Who

from ..arguments import OwnStunt, Trait
from ..sheets.stunts import require_fit
from ..state import F, FateGame
from ..trust import AmendedBonus
from . import teamwork
from .roll import ACTING, Bonus, Effort, Roll
from .rolls import TOPIC, claim, own_effort, public_trait


class RollAmended(Event[FateGame], frozen=True):
    """One side of an open roll was corrected, and kept its dice. `harm` is the roll's from now on."""

    roll: str
    side: int
    effort: Effort
    harm: str | None

    def evolve(self, state: FateGame) -> FateGame:
        roll = state.rolls[self.roll].with_effort(self.side, self.effort)
        return state.with_roll(replace(roll, aim=replace(roll.aim, harm=self.harm)))


class Amending(Command[FateGame], frozen=True, kw_only=True):
    """The base of `amend`. Each rule set adds its own check of the corrected roll."""

    abstract = True
    syntax = "amend [with {trait}] [stunt {stunt}] [bonus {bonus}] [roll {roll}]"
    topic = TOPIC
    actor: Who
    trait: Trait | None = None
    stunt: OwnStunt | None = None
    bonus: AmendedBonus | None = None
    roll: Entry | None = None

    def changes_nothing(self) -> bool:
        return self.trait is None and self.stunt is None and self.bonus is None

    def amended(self, play: Play[F]) -> tuple[Roll, int, Effort]:
        if self.changes_nothing():
            raise Refused("nothing_amended", "The line changes nothing.", "Give `with`, `stunt` or `bonus`.")
        roll, side = own_effort(play, self.actor, self.roll)
        effort = roll.effort_of(side)
        action = roll.action if side == ACTING or roll.actor == self.actor else "defend"
        effort = self.rerated(play, effort, action)
        if self.trait and play.state.settings.capped_mobs:
            numbers = play.state.settings.mob_bonus(play.state.characters[self.actor].members, effort.rating)
            effort = effort.minus("mob").plus(Bonus("mob", numbers)) if numbers else effort.minus("mob")
        if self.bonus is not None:
            effort = effort.minus("bonus")
        return roll, side, effort.plus(Bonus("bonus", self.bonus)) if self.bonus else effort

    def rerated(self, play: Play[F], effort: Effort, action: str) -> Effort:
        """The effort with the line's trait and stunt."""
        if self.trait:
            rating = play.state.characters[self.actor].rating(self.trait)
            effort = replace(effort, trait=public_trait(play.state, self.actor, self.trait), rating=rating)
            effort = teamwork.helped(play, effort, self.trait)
        claimed = next((bonus.source for bonus in effort.of_kind("stunt")), None)
        if self.stunt and self.stunt != claimed:
            effort = effort.minus("stunt").plus(claim(play, self.stunt, action, effort.trait))
        elif claimed and claimed in play.state.stunts and self.trait:
            require_fit(play, play.state.stunts[claimed], action, self.trait)
        return effort

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return has_effort(state, actor)


def has_effort(state: FateGame, actor: str | None) -> bool:
    efforts = (effort for roll in state.rolls.values() for _, effort in roll.efforts())
    return any(actor in (None, effort.character) for effort in efforts)
