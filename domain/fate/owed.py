"""Who owes what."""

from collections.abc import Iterator

from ..ruleset import Owed
from .actions import Defend, Overcome, defences
from .common.compels import compels_owed
from .common.contests import exchange_owed
from .common.roll import Roll
from .common.rolls import resolution_owed
from .common.turns import turn_owed
from .outcomes import PLAIN_BOOST, Resolve, may_pay, may_trade
from .state import StandardGame
from .stress import hits_owed


def owed(state: StandardGame) -> list[Owed]:
    debts = list(hits_owed(state))
    for roll in state.rolls.values():
        if roll.action != "contest":
            debts += _roll_owed(state, roll)
    debts += compels_owed(state)
    return [*debts, *turn_owed(state, debts), *exchange_owed(state, debts, Overcome)]


def _roll_owed(state: StandardGame, roll: Roll) -> Iterator[Owed]:
    for _, target in roll.awaited():
        if not state.hits_on(target):  # that comes first, and may take them out
            traits = defences(state, roll, target)[:6]
            ways = tuple(Defend(actor=target, trait=trait, roll=roll.id) for trait in traits)
            yield Owed(target, f"defend against {state.name(roll.actor)}", ways)
    if not roll.awaited():
        endings = [Resolve(roll.actor, roll=roll.id)]
        if may_trade(roll):
            endings.append(Resolve(roll.actor, trade=PLAIN_BOOST, roll=roll.id))
        if may_pay(state, roll):
            endings.append(Resolve(roll.actor, cost=True, roll=roll.id))
        yield from resolution_owed(state, roll, tuple(endings))
