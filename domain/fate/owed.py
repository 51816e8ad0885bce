"""Who owes what."""

from collections.abc import Iterator

from ..errors import listing
from ..ruleset import Owed
from . import contests
from .actions import Defend, Overcome, defences
from .common.compels import compels_owed
from .common.roll import Roll
from .common.rolls import best_first, resolution_owed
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
    return [*debts, *turn_owed(state, debts), *_exchange_owed(state, debts)]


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


def _exchange_owed(state: StandardGame, debts: list[Owed]) -> Iterator[Owed]:
    if not state.race:
        return
    late = contests.yet_to_roll(state)
    if not late:
        yield Owed(None, "settle the exchange", (contests.Exchange(),))
    busy = {debt.character for debt in debts if debt.blocking} | {roll.actor for roll in state.rolls.values()}
    for side in late:
        if free := [each for each in contests.able(state, side) if each not in busy]:
            best, *rest = best_first(state, free[0], None)[:3]
            rated = (trait for trait in rest if state.characters[free[0]].rating(trait) > 0)
            ways = tuple(Overcome(actor=free[0], trait=trait) for trait in (best, *rated))
            others = f", unless {listing(map(state.name, free[1:]), 'or')} does" if free[1:] else ""
            yield Owed(free[0], f"roll for the exchange{others}", ways, blocking=False)
