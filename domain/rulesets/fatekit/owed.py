"""The decisions that the table is waiting for, and the commands that settle them."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Command, Owed

from ..fate_common.economy.compels import compels_owed
from ..fate_common.rolling.roll import Roll
from ..fate_common.rolling.rolls import Stand, resolution_owed, threat
from ..fate_common.scene.contests import exchange_owed
from ..fate_common.scene.turns import turn_owed
from ..fate_common.sheets.consequences import free_slots, plain_name
from .conflict.initiative import RollInitiative, yet_to_roll
from .equipment.purchases import ways_to_pay
from .rolling.actions import Defend, Engage
from .rolling.bonuses import TakeConsequence, UseSpin
from .rolling.economy import Accept, Resist
from .rolling.outcomes import Exchange, Resolve
from .rolling.skill_tests import ATTACKS, defences
from .state import KitGame
from .things import protectors


def owed(state: KitGame) -> list[Owed]:
    debts = [Owed(each, "roll initiative", (RollInitiative(each),)) for each in yet_to_roll(state)]
    for roll in state.rolls.values():
        if roll.action != "contest":
            debts += _roll_owed(state, roll)
    debts += compels_owed(state, Accept, Resist)
    return [*debts, *turn_owed(state, debts), *exchange_owed(state, debts, Engage, Exchange)]


def _roll_owed(state: KitGame, roll: Roll) -> Iterator[Owed]:
    offers = {each.character: each for each in state.offers() if each.roll == roll.id}
    for _, target in roll.awaited():
        if terms := offers.get(target):
            answers = (Accept(actor=roll.actor, offer=terms.id), Resist(actor=roll.actor, offer=terms.id))
            yield Owed(roll.actor, f"answer {state.name(target)}'s terms", answers)
        else:
            traits = defences(state, roll, target)[:6]
            ways = tuple(Defend(actor=target, trait=trait, roll=roll.id) for trait in traits)
            yield Owed(target, f"defend against {threat(state, roll)}", ways)
    if payments := tuple(ways_to_pay(state, roll)):
        yield Owed(roll.actor, f'make up {roll.shifts} for "{roll.aim.name}"', payments)
    elif guards := protectors(state, roll):
        thing = state.tasks[roll.actor].thing
        for guard in guards:
            traits = defences(state, roll, guard)[:6]
            ways = tuple(Defend(actor=guard, ward=thing, trait=trait, roll=roll.id) for trait in traits)
            yield Owed(guard, f"defend {state.name(thing)}, or let it be", ways, blocking=False)
        yield Owed(None, f"resolve {state.name(roll.actor)}'s roll", (Resolve(roll.actor, roll=roll.id),))
    elif not roll.awaited() and state.block_stopping(roll):
        # Nothing is worth spending on the defence, unless the roll is raised past the block.
        for debt in resolution_owed(state, roll, (Resolve(roll.actor, roll=roll.id),)):
            stands = isinstance(debt.commands[0], Stand)
            yield replace(debt, what=f"stand, since a block stops {threat(state, roll)}") if stands else debt
    elif not roll.awaited():
        losing = roll.action == "hit" and roll.shifts > 0 and roll.against[0].defender == roll.actor
        resolve = (*(_answers(state, roll, roll.actor) if losing else ()), Resolve(roll.actor, roll=roll.id))
        yield from resolution_owed(state, roll, resolve, lambda defender: _answers(state, roll, defender))


def _answers(state: KitGame, roll: Roll, defender: str) -> Iterator[Command[Any]]:
    if state.spin.get(defender):
        yield UseSpin(defender, roll.id)
    if roll.action in ATTACKS:
        for name, slot in free_slots(state, defender, roll.aim.harm).items():
            if not slot.extreme:
                yield TakeConsequence(defender, name, plain_name(state.slot_name(name)), roll=roll.id)
