"""Invoking an aspect on an open roll."""

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused
from fatelog.domain.language.arguments import Dice, Entry, Who
from fatelog.domain.shared.cast import require_present

from ..arguments import AnyAspect
from ..economy.points import spend
from ..pieces import GM, Aspect
from ..sheets.aspects import TOPIC
from ..state import F, FateGame
from .roll import Bonus, Roll
from .rolls import own_effort


class AspectInvoked(Event[FateGame], frozen=True, kw_only=True):
    """An aspect gave one side of a roll a bonus, or new `dice`. `free` is whose free invoke it used.
    A hidden aspect has no name here."""

    roll: str
    side: int
    by: str
    aspect: str
    name: str
    bonus: int
    dice: tuple[int, ...] | None = None
    free: str | None = None

    def evolve(self, state: FateGame) -> FateGame:
        roll = state.rolls[self.roll]
        bonus = Bonus("invoke", self.bonus, self.name, self.aspect, self.by, self.free is not None)
        effort = roll.effort_of(self.side).plus(bonus)
        state = state.with_roll(roll.with_effort(self.side, replace(effort, dice=self.dice or effort.dice)))
        aspect = state.aspects.get(self.aspect)
        if aspect and aspect.fleeting:
            return state.without_aspect(aspect.id)
        if aspect and self.free:
            used = aspect.free.index(self.free)
            return state.change_aspect(aspect.id, free=aspect.free[:used] + aspect.free[used + 1 :])
        return state


class Invoking(Command[FateGame], frozen=True, kw_only=True):
    """The base of `invoke`. Each rule set limits an aspect's reuse, and pays for hostile invokes."""

    abstract = True
    syntax = "invoke {aspect} [reroll] [for {ally}] [against {opponent}] [dice {dice}] [roll {roll}]"
    topic = TOPIC
    primary = "aspect"
    actor: Who | None = None
    aspect: AnyAspect
    reroll: bool = False
    ally: Who | None = None
    opponent: Who | None = None
    dice: Dice | None = None
    roll: Entry | None = None

    def helped(self, play: Play[F]) -> tuple[Roll, int]:
        """The roll and the side that the invoke is for."""
        if self.actor:
            require_present(play.state, self.actor)
        if self.opponent and self.ally:
            raise Refused("for_and_against", "An invoke is `for` someone or `against` someone, not both.")
        if self.opponent:
            roll, own = own_effort(play, self.opponent, self.roll)
            for side, effort in roll.efforts():
                if side != own and effort.character is None:
                    return roll, side
            message = f"{play.state.name(self.opponent)} is not rolling against a fixed difficulty."
            raise Refused("no_difficulty", message, "Invoke `for` whoever opposes them.")
        if character := self.ally or self.actor:
            return own_effort(play, character, self.roll)
        message = "The line does not say whose roll it is."
        raise Refused("who_invokes", message, "Add `NAME:` or `against NAME`.")

    def invoke(self, play: Play[F], roll: Roll, side: int) -> None:
        state, by = play.state, self.actor or GM
        aspect, roller = state.aspects[self.aspect], roll.effort_of(side).character
        dice = None
        if self.reroll:
            if roller is None or not state.throws_dice(roller):
                raise Refused("no_dice", "That side threw no dice to reroll.", "Leave `reroll` out.")
            dice = play.roll(roller, "reroll")
        if (free := free_invoke(state, aspect, by)) is None:
            spend(play, by, 1, "invoke")
        play.emit(
            AspectInvoked(
                roll=roll.id,
                side=side,
                by=by,
                aspect=aspect.id,
                name=aspect.public_name,
                bonus=0 if self.reroll else state.settings.invoke_bonus,
                dice=dice,
                free=free,
            )
        )

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return bool(state.rolls and state.aspects)


def free_invoke(state: FateGame, aspect: Aspect, by: str) -> str | None:
    """The holder whose free invoke this character would use: their own first, else an ally's."""
    shared = (each for each in aspect.free if state.shares_free_invoke(each, by))
    return by if by in aspect.free else next(shared, None)
