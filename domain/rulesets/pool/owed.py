"""Who owes what, so that the whole round can be played by its buttons."""

from collections.abc import Iterator
from itertools import islice

from fatelog.domain.core import Command, Owed, plural

from .characters.harm import RollDamage, RollWound, attacker_of
from .combat.actions import Act, Defend
from .combat.conflict import EndConflict, EndRound, RollInitiative
from .combat.intents import IntendAgain, IntendAttack, IntendWait, carried_over, repeatable
from .combat.phases import owed_by_verb
from .combat.resolution import Resolve
from .combat.roll_all import RollAll
from .combat.round import Combatant
from .state import PoolGame

_TARGETS_OFFERED = 8
_ROLLING = {
    "initiative": "roll everyone's initiative, or wait for them",
    "act": "roll the remaining actions and defences, or wait for them",
    "defend": "roll the remaining defences, or wait for them",
    "damage": "roll the remaining damage and wound checks, or wait for them",
    "wound": "roll the remaining wound checks, or wait for them",
}


def owed(state: PoolGame) -> Iterator[Owed]:
    if not state.conflict.active:
        return
    yield from _of_the_gm(state)
    for character in state.without_initiative():
        yield Owed(character, "roll initiative", (RollInitiative(character),), blocking=False)
    yield from _intents(state)
    if state.conflict.phase == "rolls":
        yield from _rolls(state)
    yield from _harm(state)


def _of_the_gm(state: PoolGame) -> Iterator[Owed]:
    conflict, verbs, unsettled = state.conflict, owed_by_verb(state), state.conflict.unsettled
    if not unsettled and len({each.side for each in state.standing()}) < 2:
        yield Owed(None, "end the conflict, which has no two sides left", (EndConflict(),), blocking=False)
    if carried_over(state):
        yield Owed(None, "carry the last round's intents over, or hear new ones", (IntendAgain(),), False)
    if rolling := [_ROLLING[verb] for verb in verbs if verb in _ROLLING]:
        yield Owed(None, rolling[0], (RollAll(),), blocking=unsettled and conflict.phase == "rolls")
    if not verbs and conflict.phase == "rolls":
        yield Owed(None, "resolve the round", (Resolve(),), blocking=unsettled)
    if not verbs and conflict.phase == "damage":
        yield Owed(None, "end the round", (EndRound(), EndConflict()), blocking=False)


def _intents(state: PoolGame) -> Iterator[Owed]:
    if state.conflict.phase not in ("intents", "rolls"):
        return
    standing, undeclared, closed = state.standing(), set(state.without_intent()), state.conflict.acted
    for each in standing:
        spare = state.characters[each.character].bonus_actions
        if each.character in undeclared:
            yield Owed(each.character, "declare an intent", _choices(state, each, standing, False), False)
        elif spare and not closed and state.conflict.actions_of(each.character):
            what = f"use {plural(spare, 'bonus action')} before anyone acts, or go without"
            yield Owed(each.character, what, _choices(state, each, standing, True), blocking=False)


def _choices(
    state: PoolGame, combatant: Combatant, standing: list[Combatant], also: bool
) -> tuple[Command[PoolGame], ...]:
    actor = combatant.character
    foes = islice((each.character for each in standing if each.side != combatant.side), _TARGETS_OFFERED)
    return (
        *([IntendAgain(actor=actor, also=also)] if repeatable(state, actor) else []),
        *(IntendAttack(actor=actor, target=foe, also=also) for foe in foes),
        IntendWait(actor=actor, also=also),
    )


def _rolls(state: PoolGame) -> Iterator[Owed]:
    for action in state.conflict.at_stage("open"):
        actor, target = action.actor, action.intent.target
        if action.awaits_roll:
            what = f"roll the attack on {state.name(target)}" if target else "roll the check"
            yield Owed(actor, what, (Act(actor, roll=action.entry),), blocking=False)
        if target and action.awaits_defence:
            defend = Defend(target, actor, roll=action.entry)
            yield Owed(target, f"defend against {state.name(actor)}", (defend,), action.roll is not None)


def _harm(state: PoolGame) -> Iterator[Owed]:
    for action in state.conflict.at_stage("damage")[:1]:
        what = f"roll damage against {state.name(action.intent.target)}"
        yield Owed(action.actor, what, (RollDamage(action.actor, roll=action.entry),))
    for action in state.conflict.at_stage("wound"):
        if target := action.intent.target:
            check = RollWound(target, attacker_of(state, action), roll=action.entry)
            yield Owed(target, f"roll a wound check against {state.name(action.actor)}'s hit", (check,))
