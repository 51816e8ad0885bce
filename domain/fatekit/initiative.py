"""Initiative, and the fixed order that follows from it."""

from msgspec.structs import replace

from ..arguments import Dice, Number, Who
from ..command import Command
from ..errors import Refused
from ..event import Event
from ..fate.common import rolls, turns
from ..fate.common.arguments import OwnStunt, Trait
from ..fate.common.roll import Bonus, Effort
from ..play import Play
from .state import KitGame
from .testing import require_skill, skills_that


class InitiativeRolled(Event[KitGame], frozen=True):
    """A character's place in the conflict's order was rolled."""

    character: str
    effort: Effort

    def evolve(self, state: KitGame) -> KitGame:
        place = self.effort.total, self.effort.rating
        return replace(state, initiative={**state.initiative, self.character: place})


class InitiativeCleared(Event[KitGame], frozen=True):
    """The conflict ended, and its initiative no longer counts."""

    def evolve(self, state: KitGame) -> KitGame:
        return replace(state, initiative={}, used={})


class RollInitiative(Command[KitGame], frozen=True):
    """Roll for a place in the conflict's order, with the skill for its type. NPCs need no command."""

    syntax = f"initiative [with {{trait}}] {rolls.OPTIONS}"
    topic = turns.TOPIC
    actor: Who
    trait: Trait | None = None
    stunt: OwnStunt | None = None
    bonus: Number = 0
    dice: Dice | None = None

    def decide(self, play: Play[KitGame]) -> None:
        turns.require_fighting(play.state, self.actor)
        if self.actor in play.state.initiative:
            raise Refused("rolled", f"{play.state.name(self.actor)}'s initiative is settled.")
        trait = self.trait or _skill(play.state, self.actor)
        effort = rolls.effort_of(play, self.actor, trait, "initiative")
        if self.stunt:
            effort = effort.plus(rolls.claim(play, self.stunt, "initiative", trait))
        if self.bonus:
            effort = effort.plus(Bonus("bonus", self.bonus))
        if allowed := _skills(play.state):
            require_skill(play, effort, trait, allowed, "gives initiative here")
        play.emit(InitiativeRolled(self.actor, effort))

    @classmethod
    def offered(cls, state: KitGame, actor: str | None) -> bool:
        return any(actor in (None, each) for each in yet_to_roll(state))


def yet_to_roll(state: KitGame) -> list[str]:
    return [each for each in turns.standing(state) if each not in state.initiative] if state.fight else []


def keep_order(play: Play[KitGame]) -> None:
    """Roll for the NPCs, and once everyone has, rank the conflict and open its first turn."""
    for each in yet_to_roll(play.state):
        if not play.state.is_pc(each):
            effort = rolls.effort_of(play, each, _skill(play.state, each), "initiative", typed=False)
            play.emit(InitiativeRolled(each, effort.minus("mob")))
    state, fight = play.state, turns.running(play.state)
    if yet_to_roll(state):
        return
    rolled = [each for each in fight.members if each in state.initiative]
    if not set(fight.order).issuperset(rolled):
        play.emit(turns.OrderSet(tuple(sorted(rolled, key=state.initiative.__getitem__, reverse=True))))
    if fight.turn is None:
        turns.hand_over(play, turns.standing(play.state)[0])


def _skills(state: KitGame) -> list[str]:
    return skills_that(state, lambda skill: turns.running(state).harm in skill.initiative)


def _skill(state: KitGame, character: str) -> str:
    """The character's best. Where the conflict's type has none, it is the dice alone."""
    return max(_skills(state), key=state.characters[character].rating, default="")
