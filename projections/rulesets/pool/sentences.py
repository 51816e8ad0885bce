"""The game's events as sentences, each with its working."""

from fatelog.domain.core import listing, plural
from fatelog.domain.core.dice import shown
from fatelog.domain.rulesets.pool.characters import attacks, clock, creation, fields, harm, resources
from fatelog.domain.rulesets.pool.characters.character import HOUR
from fatelog.domain.rulesets.pool.combat import actions, bonus_actions, conflict, intents, phases, resolution
from fatelog.domain.rulesets.pool.combat.round import Verdict
from fatelog.domain.rulesets.pool.rolling import checks, opposed
from fatelog.domain.rulesets.pool.rolling.roll import Roll
from fatelog.domain.rulesets.pool.settings import RESOURCES
from fatelog.domain.rulesets.pool.state import PoolGame
from fatelog.projections.core.narrator import Moment, Narrator

from . import working

NARRATOR = tells = Narrator()
tells.headline(
    resources.CharacterTakenOut, "{name} is now taken out {where}.", "{name} is no longer taken out {where}."
)
tells.headline(harm.WoundTaken, "{name} is now wounded {where}.", "{name} is spared a wound {where}.")
Now = Moment[PoolGame]


def _sheet(state: PoolGame, character: str) -> str:
    who, settings = state.characters[character], state.settings
    traits = ", ".join(f"{trait} {rating:,}" for trait, rating in who.traits.items()) or "no ratings"
    return f"{traits}; " + ", ".join(f"{who.current(r, settings):,} {r.upper()}" for r in RESOURCES)


@tells
def _created(event: creation.CharacterCreated, now: Now) -> str:
    if event.hidden:
        return f"{event.name} enters as an NPC with a hidden sheet."
    kind = "a player character" if event.pc else "an NPC"
    return f"{event.name} enters as {kind}: {_sheet(now.after, event.character)}."


@tells
def _written(event: creation.SheetWritten, now: Now) -> str:
    return f"{now.name(event.character)}'s hidden sheet: {_sheet(now.after, event.character)}."


@tells
def _revealed(event: creation.CharacterRevealed, now: Now) -> str:
    return f"{now.name(event.character)}'s sheet is revealed: {_sheet(now.after, event.character)}."


@tells
def _attack_kept(event: attacks.AttackKept, now: Now) -> str:
    name, new = now.name(event.character), event.attack
    old = now.before.characters[event.character].attacks.get(event.id)
    if old and old.name != new.name and old.same_as(new):
        return f'{name}\'s attack "{old.name}" is now called "{new.name}".'
    unrated = working.unrated(now.after, event.character, new.traits)
    return f'{name} keeps the attack "{new.name}": {working.attack(new)}.{unrated}'


@tells
def _attack_forgotten(event: attacks.AttackForgotten, now: Now) -> str:
    return f'{now.name(event.character)} no longer keeps the attack "{now.name(event.id, "attack")}".'


@tells
def _usual_chosen(event: attacks.UsualAttackChosen, now: Now) -> str:
    usual = now.after.characters[event.character].usual_attack(now.after.settings)
    attack = f'"{usual.name}"' if usual.name else working.attack(usual)
    return f"{now.name(event.character)}'s usual attack is now {attack}."


def _adjusted(now: Now, character: str, field: str, value: object, reason: str) -> str:
    return f'The GM adjusts {now.name(character)}\'s {field} to {value}: "{reason}"'


@tells
def _rated(event: creation.TraitRated, now: Now) -> str:
    rating = f"{event.rating:,} ({plural(now.after.settings.steps(event.rating), 'step')})"
    if event.reason:
        return _adjusted(now, event.character, event.trait, rating, event.reason)
    return f"{now.name(event.character)} now has {event.trait} {rating}."


@tells
def _resource_adjusted(event: fields.ResourceAdjusted, now: Now) -> str:
    return _adjusted(now, event.character, event.resource.upper(), f"{event.amount:,}", event.reason)


@tells
def _formula_adjusted(event: fields.FormulaAdjusted, now: Now) -> str:
    value = f"{event.value:,} ({event.offset:+,} on the formula)"
    return _adjusted(now, event.character, event.field, value, event.reason)


@tells
def _bonus_actions_adjusted(event: fields.BonusActionsAdjusted, now: Now) -> str:
    return _adjusted(now, event.character, "bonus actions", event.bonus_actions, event.reason)


@tells
def _wounds_adjusted(event: fields.WoundsAdjusted, now: Now) -> str:
    return _adjusted(now, event.character, "wounds", listing(event.wounds or ["none"]), event.reason)


@tells
def _balance_adjusted(event: fields.BalanceAdjusted, now: Now) -> str:
    value = "none" if event.until is None else f"off balance until round {event.until} ends"
    return _adjusted(now, event.character, "conditions", value, event.reason)


def _change(event: resources.ResourceChange, now: Now, verb: str) -> str:
    settings, resource = now.after.settings, event.resource
    before, after = now.before.characters[event.character], now.after.characters[event.character]
    maximum = after.maximum(resource, settings)
    left = (maximum * HOUR - event.lacks) // HOUR
    change = f"from {before.current(resource, settings):,} to {left:,} of {maximum:,}"
    return f"{after.name} {verb} {event.amount:,} {resource.upper()}, and goes {change}."


@tells
def _spent(event: resources.ResourceSpent, now: Now) -> str:
    return _change(event, now, "spends")


@tells
def _damaged(event: resources.DamageTaken, now: Now) -> str:
    return _change(event, now, "loses")


@tells
def _restored(event: resources.ResourceRestored, now: Now) -> str:
    return _change(event, now, "is healed for")


@tells
def _taken_out(event: resources.CharacterTakenOut, now: Now) -> str:
    lost = any(each.stage == "damage" for each in now.before.conflict.actions_of(event.character))
    return f"{now.name(event.character)} is taken out{' before their own hit can land' if lost else ''}."


@tells
def _revived(event: resources.CharacterRevived, now: Now) -> str:
    return f"{now.name(event.character)} is back on their feet."


@tells
def _time_passed(event: clock.TimePassed, now: Now) -> str:
    return f"The clock moves on by {working.duration(event.seconds)}."


@tells
def _regained(event: clock.ResourcesRegained, now: Now) -> str | None:
    settings, told = now.after.settings, []
    for id in event.lacks:
        before, after = now.before.characters[id], now.after.characters[id]
        gains = [
            f"{gain:,} {each.upper()} (at {after.hourly(each, settings):,} an hour, to {points:,})"
            for each in RESOURCES
            if (gain := (points := after.current(each, settings)) - before.current(each, settings))
        ]
        if gains:
            told.append(f"{after.name} regains {listing(gains)}.")
    return " ".join(told) or None


def _roll(roll: Roll, action: str | None, now: Now) -> str:
    """It completes "Kael ..."."""
    state = now.after
    sums = working.power(roll, state)
    if roll.difficulty is not None and roll.opposing_steps is not None:
        verb = "rolls a wound check" if roll.kind == "wound" else "makes a check"
        opposition = working.level(roll.opposing_power, roll.opposing_steps)
        needed = working.difficulty(roll.difficulty, roll.steps, roll.opposing_steps, state)
        result = "succeeds" if roll.outcome == "success" else "fails"
        return f"{verb} with {sums} against {opposition}, at {needed}: {working.pool(roll)}, which {result}."
    attack = state.conflict.action(action or "")
    if roll.kind == "check":
        return _check_against(roll, attack.intent.target, now)
    if roll.kind == "opposition":
        return _opposition(roll, attack.actor, now)
    if roll.kind == "attack":
        return f"attacks {now.name(attack.intent.target)} with {sums}: {working.pool(roll)}."
    return f"defends against {now.name(attack.actor)} with {sums}: {working.pool(roll)}."


def _check_against(roll: Roll, opponent: str | None, now: Now) -> str:
    return f"makes a check against {now.name(opponent)} with {working.power(roll, now.after)}: {working.pool(roll)}."


def _opposition(roll: Roll, checker: str, now: Now) -> str:
    dice = f": {working.pool(roll)}" if roll.dice else ""
    return f"opposes {now.name(checker)} with {working.power(roll, now.after)}{dice}."


def _margin(verdict: Verdict, roll: Roll, answer: Roll, now: Now) -> str:
    theirs = f"({answer.successes})" if answer.successes < 0 else answer.successes
    needed = working.difficulty(verdict.difficulty, roll.steps, answer.steps, now.after)
    return f"margin {verdict.margin} ({roll.successes} - {theirs}) against {needed}"


def _check_result(verdict: Verdict, check: Roll, answer: Roll, now: Now) -> str:
    result = "succeeds" if verdict.hit else "fails"
    whose = f"{now.name(check.character)}'s check against {now.name(answer.character)}"
    return f"{whose} {result}: {_margin(verdict, check, answer, now)}."


@tells
def _check_opened(event: opposed.CheckOpened, now: Now) -> str:
    return f"{now.name(event.roll.character)} {_check_against(event.roll, event.roll.opponent, now)}"


@tells
def _check_answered(event: opposed.CheckAnswered, now: Now) -> str:
    check = next(each for each in now.before.open_checks if each.id == event.check)
    answer = f"{now.name(event.answer.character)} {_opposition(event.answer, check.character, now)}"
    return f"{answer} {_check_result(event.verdict, check, event.answer, now)}"


@tells
def _checks_dropped(event: opposed.ChecksDropped, now: Now) -> str:
    return " ".join(f"{now.name(each.character)}'s check goes unanswered." for each in now.before.open_checks)


@tells
def _check_resolved(event: resolution.CheckResolved, now: Now) -> str:
    action = now.after.conflict.action(event.action)
    assert action.roll and action.defence, "a check is resolved only once both sides have rolled"
    return _check_result(event.verdict, action.roll, action.defence, now)


@tells
def _rolled(event: checks.RollMade, now: Now) -> str:
    return f"{now.name(event.roll.character)} {_roll(event.roll, event.action, now)}"


@tells
def _amended(event: actions.RollAmended, now: Now) -> str:
    return f"{now.name(event.roll.character)} amends the roll, and {_roll(event.roll, event.action, now)}"


@tells
def _started(event: conflict.ConflictStarted, now: Now) -> str:
    sides = " against ".join(listing(map(now.name, side)) for side in event.sides)
    return f"A conflict begins: {sides}. Round 1 awaits initiative."


@tells
def _joined(event: conflict.CombatantJoined, now: Now) -> str:
    ally = next((each.character for each in now.before.conflict.combatants if each.side == event.side), None)
    return f"{now.name(event.character)} joins the conflict on {now.name(ally)}'s side."


@tells
def _left(event: conflict.CombatantLeft, now: Now) -> str:
    return f"{now.name(event.character)} leaves the conflict."


@tells
def _initiative(event: conflict.InitiativeRolled, now: Now) -> str:
    sums = f"{shown(event.dice)} = {sum(event.dice)} + {plural(event.steps, 'step')} = {event.total}"
    return f"{now.name(event.character)} rolls initiative: {sums}."


@tells
def _phase_began(event: phases.PhaseBegan, now: Now) -> str:
    if event.phase == "intents":
        order = listing([now.name(each.character) for each in now.after.standing()] or ["empty"])
        return f"The order is {order}. Intents are next."
    if holders := now.after.with_bonus_to_declare():
        return f"Everyone has an intent. {listing(map(now.name, holders))} may add a bonus action, or pass."
    return "Everyone has an intent. Actions and defences are next."


@tells
def _intended(event: intents.IntentDeclared, now: Now) -> str:
    how = "also " if event.bonus_action else "instead " if event.replaces else ""
    why = ", as a bonus action" if event.bonus_action else ""
    told = f"{now.name(event.character)} will {how}{working.intention(event.intent, now.after)}{why}."
    return told + working.unrated(now.after, event.character, event.intent.traits)


@tells
def _attack_resolved(event: resolution.AttackResolved, now: Now) -> str:
    action, verdict = now.after.conflict.action(event.action), event.verdict
    attack, defence = action.roll, action.defence
    assert attack and defence, "an attack is resolved only once both sides have rolled"
    margin = _margin(verdict, attack, defence, now)
    verb, damage = ("hits", f", for damage × {verdict.multiplier}") if verdict.hit else ("misses", "")
    return f"{now.name(event.attacker)} {verb} {now.name(event.defender)}: {margin}{damage}."


@tells
def _round_resolved(event: resolution.RoundResolved, now: Now) -> str:
    hits = len(now.after.conflict.at_stage("damage"))
    return f"Round {event.round} is resolved, with {plural(hits, 'hit') if hits else 'no hit'}."


@tells
def _bonus_gained(event: resolution.BonusActionGained, now: Now) -> str:
    return f"{now.name(event.character)} gains a bonus action for the next round."


@tells
def _bonus_lapsed(event: bonus_actions.BonusActionsLapsed, now: Now) -> str:
    unused = plural(now.before.characters[event.character].bonus_actions, "bonus action")
    return f"{now.name(event.character)} passes up {unused}."


@tells
def _balance_lost(event: resolution.BalanceLost, now: Now) -> str:
    return f"{now.name(event.character)} is off balance until round {event.until} ends or they win a defence."


@tells
def _balance_regained(event: resolution.BalanceRegained, now: Now) -> str:
    return f"{now.name(event.character)} is no longer off balance."


@tells
def _damage_rolled(event: harm.DamageRolled, now: Now) -> str:
    dice = shown(event.dice, event.sides) + (f" + {event.plus:,}" if event.plus else "")
    sums = f"{dice} = {sum(event.dice) + event.plus:,}, × {event.multiplier}"
    return f"{now.name(event.attacker)} deals {event.amount:,} damage to {now.name(event.defender)}: {sums}."


@tells
def _wound_check_called(event: harm.WoundCheckCalled, now: Now) -> str:
    rules = now.after.settings.wound_check
    cause = f"a margin of {rules.margin}" if event.by_margin else f"{rules.percent}% of maximum HP"
    return f"The hit reached {cause}, so {now.name(event.character)} owes a wound check."


@tells
def _wound_taken(event: harm.WoundTaken, now: Now) -> str:
    who = now.after.characters[event.character]
    wound = f"a {event.wound} wound{', which is an injury' if event.injury else ''}"
    penalty = working.successes(who.wound_penalty(now.after.settings))
    return f"{who.name} misses by {event.missed_by} and takes {wound}. Wounds now cost {penalty} a roll."


@tells
def _wound_healed(event: harm.WoundHealed, now: Now) -> str:
    return f"{now.name(event.character)} is healed of a {event.wound} wound."


@tells
def _round_ended(event: conflict.RoundEnded, now: Now) -> str:
    return f"Round {event.round} ends. Round {event.round + 1} awaits initiative."


@tells
def _ended(event: conflict.ConflictEnded, now: Now) -> str:
    return "The conflict ends."
