"""Sharing one roll out among several targets."""

from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Owed, Play, Refused, listing, plural
from fatelog.domain.core.trust import Ruled
from fatelog.domain.language.arguments import Entry, Who
from fatelog.domain.language.kinds import Ref, WholeNumber
from fatelog.domain.language.lists import Pairs
from fatelog.domain.rulesets.fate_common.rolling import rolls
from fatelog.domain.rulesets.fate_common.rolling.roll import Roll

from ..state import StandardGame


class ShiftsAssigned(Event[StandardGame], frozen=True):
    """A split roll was shared out. A target with no share is no longer one."""

    roll: str
    shares: dict[str, int]

    def evolve(self, state: StandardGame) -> StandardGame:
        roll = state.rolls[self.roll]
        against = tuple(
            replace(each, share=self.shares[each.target], stood=False)
            for each in roll.against
            if each.target in self.shares
        )
        return state.with_roll(replace(roll, against=against, assigned=roll.effort.total))


class AssignShifts(Command[StandardGame], frozen=True, kw_only=True):
    """Share out the total of a roll against several targets, as in `Oni 3 Imp 2`. Each defends against their share."""

    syntax = "assign {shares} [roll {roll}]"
    topic = rolls.TOPIC
    actor: Who
    shares: Ruled[Annotated[dict[str, int], Pairs(Ref("character"), WholeNumber(1))]] = {}
    roll: Entry | None = None

    def decide(self, play: Play[StandardGame]) -> None:
        state = play.state
        own = (
            each for each in rolls.open_rolls(state, self.roll) if each.actor == self.actor and each.aim.split
        )
        if (roll := next(own, None)) is None:
            message = f"{state.name(self.actor)} has no open roll to share out."
            raise Refused("no_roll", message, "Name several targets first, as in `attack A,B`.")
        total, targets = roll.effort.total, [each.target for each in roll.against]
        if total < 1:
            raise Refused("no_shifts", "Only a total above 0 can be shared out.", "Invoke, or `resolve` it.")
        if strangers := [state.name(each) for each in self.shares if each not in targets]:
            raise Refused(
                "not_a_target", f"The roll is not aimed at {listing(strangers)}.", "Try {0}.", evenly(roll)
            )
        if (given := sum(self.shares.values())) != total:
            message = f"There is a total of {total} to share out, and these add up to {given}."
            raise Refused("wrong_total", message, "Try {0}.", evenly(roll))
        lowered = any(self.shares.get(each.target or "", 0) < (each.share or 0) for each in roll.against)
        if (
            lowered
            and total >= (roll.assigned or 0)
            and any(each.effort and each.defender for each in roll.against)
        ):
            play.waivable("defended", "Once a defence is rolled, no share may be lowered.")
        play.pin(roll=roll.id)
        play.emit(ShiftsAssigned(roll.id, self.shares))

    @classmethod
    def offered(cls, state: StandardGame, actor: str | None) -> bool:
        return any(roll.aim.split and actor in (None, roll.actor) for roll in state.rolls.values())


def evenly(roll: Roll) -> AssignShifts:
    """Equal shares, with what is left over going to the first named."""
    share, spare = divmod(roll.effort.total, len(roll.against))
    shares = {each.target or "": share + (index < spare) for index, each in enumerate(roll.against)}
    return AssignShifts(actor=roll.actor, shares={id: n for id, n in shares.items() if n}, roll=roll.id)


def awaits_shares(roll: Roll) -> bool:
    return roll.unassigned and roll.effort.total > 0


def shares_owed(roll: Roll) -> Owed:
    return Owed(
        roll.actor, f"share {plural(roll.effort.total, 'shift')} out among the targets", (evenly(roll),)
    )
