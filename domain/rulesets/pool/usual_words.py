"""The usual words of the dice-pool game."""

from collections.abc import Iterator

from fatelog.domain.campaign.usual_words import ROLL, SECRET_ROLL, SECRETLY, correction
from fatelog.domain.language.everyday.context import ReadingContext
from fatelog.domain.language.everyday.english import inflections
from fatelog.domain.language.everyday.usual import NO_VERB, Dialect, Finish, Usual, Values
from fatelog.domain.language.kinds import Pattern, Ref, WholeNumber
from fatelog.domain.language.lists import Many

from .rolling.damage_dice import PATTERN
from .state import PoolGame

_STRIKE = (
    "attack, atk, target, hit, strike, swing, slash, stab, shoot, punch, kick, charge, smash, bite, fire, blast,"
    " go for, go after, cast, zap, lunge, claw, slam, bash, hack, slice, chop, whack, hurl, throw, fight,"
    " engage, focus, focus on, take on, magic missile, missile, bolt"
)
_DEFEND = "defend, defence, defense, def, dodge, parry, block, evade, resist, oppose, duck, sidestep, deflect, avoid"
_DECLARE = "intend, intent, declare, plan, action, round, turn"
_CHECKS = "MakeCheck MakeOpposedCheck"
_INTENDED_CHECKS = "IntendCheck IntendOpposedCheck"
_POOL = {"traits": Many(Ref("trait", of="actor"), "+")}
_EXTRA = "_ extra dice, _ extra die, _ bonus dice, _ bonus die, _ dice, _ die, _ to roll"


def _foes(values: Values, context: ReadingContext) -> list[str]:
    standing = context.state.standing() if context.state.conflict.active else []
    side = next((each.side for each in standing if each.character == values.get("actor")), None)
    return [each.character for each in standing if side not in (None, each.side)]


def _usual_pool(values: Values, context: ReadingContext) -> Values:
    """ "With my sword" names the skill of the usual attack, whose stat goes with it."""
    state, traits = context.state, values.get("traits", ())
    who = state.characters.get(values.get("actor"))
    if who and len(traits) == 1 and traits[0] not in state.settings.stats:
        usual = who.usual_attack(state.settings).traits
        return values | {"traits": usual} if traits[0] in usual else values
    return values


def _opposed(values: Values, context: ReadingContext) -> Values | None:
    return values if "traits" in values and ("power" in values or "opponent" in values) else None


def _declaring(values: Values, context: ReadingContext) -> bool:
    return bool(context.state.conflict.active and values.get("actor") in context.state.without_intent())


def _at_once(values: Values, context: ReadingContext) -> Values | None:
    return None if _declaring(values, context) else _opposed(values, context)


def _as_an_intent(values: Values, context: ReadingContext) -> Values | None:
    """Until a combatant has an intent, a check is their action for the round."""
    return _opposed(values, context) if _declaring(values, context) else None


def _not_its_roll(values: Values, context: ReadingContext) -> Values | None:
    """Whoever has declared, and says that they roll, does not declare again."""
    rolls = not context.words.isdisjoint(inflections("roll"))
    return None if rolls and not _declaring(values, context) else values


def _free_roll(values: Values, context: ReadingContext) -> Values | None:
    """With no power level to beat, a rating adds nothing to a check's dice, so the label only records it."""
    if "traits" not in values or "formula" in values:
        return None
    if "actor" not in values:
        return values
    power = sum(context.rating(values["actor"], trait) for trait in values["traits"])
    label = f"{' and '.join(values['traits'])} at power {power}".replace("[", "").replace("]", "")
    hidden = context.state.characters[values["actor"]].hidden
    return values | {"formula": f"{context.state.settings.dice}dF" + ("" if hidden else f"[{label}]")}


def _as_declared(values: Values, context: ReadingContext) -> Values | None:
    """Whatever the line restates must be so in the action that is up next."""
    actions = [each for each in context.state.conflict.sequence() if each.actor == values.get("actor")]
    intents = [each.intent for each in actions if each.awaits_roll or each.stage == "damage"][:1]
    traits, damage = set(values.get("traits", ())), values.get("formula")
    fits = all(traits <= set(each.traits) and damage in (None, each.damage) for each in intents)
    return values if fits else None


def _is_the_action(values: Values, context: ReadingContext) -> bool:
    """Whether the traits are just those of an action that is still to be rolled."""
    actions = (each for each in context.state.conflict.sequence() if each.actor == values.get("actor"))
    return any(
        each.awaits_roll and set(each.intent.traits) == set(values.get("traits", "?")) for each in actions
    )


def _only_rolls(context: ReadingContext) -> bool:
    return context.words.isdisjoint(word for verb in _DEFEND.split(", ") for word in inflections(verb))


def _a_defence(values: Values, context: ReadingContext) -> Values | None:
    return values if "traits" in values and not _is_the_action(values, context) else None


def _one_roll(values: Values, context: ReadingContext) -> Values | None:
    """ "Attack and defence" are two lines."""
    return None if {"attack", "and"} <= context.words and "traits" not in values else values


def _together(values: Values, context: ReadingContext) -> Values | None:
    named = len(values.get("attackers", ())) > 1
    everyone = "attackers" not in values and not context.words.isdisjoint(("enemies", "monsters", "npcs"))
    return values if context.seat.gm and (named or everyone) else None


def _a_trait(values: Values, context: ReadingContext) -> Values | None:
    """Any word can name a new skill, but these are other numbers on the sheet."""
    return (
        None if values.get("trait") in ("initiative", "init", "hp", "mp", "sp", "health", "mana") else values
    )


def _known_traits(values: Values, context: ReadingContext) -> Values | None:
    """ "Kira has strength 5" rates her, and "Kira has arrows 5" makes no new skill."""
    known = {each.id for each in context.things("trait")}
    return values if values.get("traits") and known.issuperset(values["traits"]) else None


def _raised(values: Values, context: ReadingContext) -> Values | None:
    """ "Raise Wren's runes by 5"."""
    if not ({"actor", "trait", "change"} <= values.keys() and _a_trait(values, context)):
        return None
    return values | {"rating": context.rating(values["actor"], values["trait"]) + values["change"]}


def _to_the_full(values: Values, context: ReadingContext) -> Values | None:
    """Healing stops at the maximum, so that much always fills it."""
    who = context.state.characters.get(values.get("character"))
    if who is None or "amount" in values:
        return None
    return values | {"amount": who.maximum(values.get("resource", "hp"), context.state.settings)}


def _for_everyone(values: Values, context: ReadingContext) -> Values | None:
    """ "Roll initiative, everyone" calls on the players, and only "for everyone" rolls in their place."""
    calls = not context.words.isdisjoint(("everyone", "everybody")) and "for" not in context.words
    return None if calls else values


def _changed_by(sign: int, *resources: str) -> Finish:
    """ "Wren +30 mp" and "sp -4"."""

    def finish(values: Values, context: ReadingContext) -> Values | None:
        amount = values.get("change", 0) * sign
        fits = amount > 0 and "amount" not in values and values.get("resource", "hp") in resources
        return values | {"amount": amount} if fits else None

    return finish


def _concerns(state: PoolGame, entry: str) -> Iterator[str]:
    for action in state.conflict.actions:
        if action.entry == entry:
            yield from filter(None, (action.actor, action.intent.target))


DIALECT = Dialect(
    concerns=_concerns,
    weighty="hp, mp, sp, mana, stamina, defence, defense, def",
    synonyms={
        "hp": "health, hit point, life, hitpoint",
        "mp": "mana, magic point, mana point",
        "sp": "stamina, stamina point",
        "vs": "power, power level, pl, level",
        "damage": "dmg",
        "countdown": "clock, timer",
        "using": "with, use",
        "cost": "spend, pay, for",
        "also": "bonus action, extra action, second action",
        "all": "everyone, everybody, everything, rest, remaining",
        "strength": "str",
        "agility": "agi, dex",
        "intelligence": "int",
        "willpower": "will power",
    },
    usual=(
        Usual(
            f"{_CHECKS} Act Defend RollWound Amend",
            cues={
                "bonus": "+, _ success, _ bonus success, _ to check",
                "extra": _EXTRA,
                "traits": "_, roll, r",
            },
            also=f"{ROLL}, make, check, try, attempt, use",
            narrated=True,
        ),
        Usual(
            f"{_CHECKS} {_INTENDED_CHECKS}",
            cues={
                "power": "vs power, vs power level, against power, against power level, vs pl, against difficulty"
            },
        ),
        Usual(_CHECKS, f"{ROLL}, test, try, attempt", finish=_at_once),
        Usual("MakeOpposedCheck", "contest, opposed", cues={"opponent": "with"}, finish=_at_once),
        Usual(_INTENDED_CHECKS, NO_VERB, cued=("power", "opponent"), finish=_as_an_intent),
        Usual(_INTENDED_CHECKS, f"{ROLL}, check, test, try, attempt", finish=_as_an_intent),
        Usual(_CHECKS, NO_VERB, cued=("power", "opponent"), finish=_at_once),
        Usual(
            "FreeRoll",
            ROLL,
            needs_actor=True,
            extras=_POOL,
            cues={"traits": "_, for, with", "actor": "for"},
            finish=_free_roll,
        ),
        *(
            Usual(
                "HiddenRoll",
                verb,
                needs_actor=True,
                extras=_POOL,
                cues={"traits": "_", "actor": "for"},
                finish=_free_roll,
            )
            for verb in (SECRET_ROLL, f"{ROLL} + {SECRETLY}")
        ),
        Usual("RollInitiative", also=f"{ROLL}, draw, sword, weapon", narrated=True),
        Usual("RollInitiative Act Defend RollDamage RollWound", ROLL, owed=True),
        Usual(f"IntendAttack IntendWait IntendAgain {_INTENDED_CHECKS}", also=_DECLARE, narrated=True),
        Usual(
            "IntendAttack",
            also="power, usual, same as usual, as usual",
            cues={"target": "at, on, against", "traits": "_", "damage": "_, for", "cost": "_"},
            implied={"target": _foes},
            finish=_usual_pool,
        ),
        Usual("IntendAttack", _STRIKE),
        Usual("IntendAttack", finish=_not_its_roll),
        Usual(
            "IntendAllAttack",
            _STRIKE,
            subject="attackers",
            cues={"attackers": "_"},
            also="both, all, enemies, monsters, npcs",
            finish=_together,
        ),
        correction("hp", "mp", "sp"),
        Usual(_INTENDED_CHECKS, f"{_DECLARE}", finish=_opposed),
        Usual(
            "IntendWait",
            "wait, hold, do nothing, nothing, skip, hold action, stay put, defend only, just"
            " defend, full defense, full defence, hold back, hang back, stay back, stand back, take cover, hide,"
            " no action, sit out, sit this one out, on the defensive, defensive",
        ),
        Usual("IntendWait", "pass, defend, dodge, parry, block", owed=True),
        Usual(
            "IntendAgain",
            "again, same, repeat, same as before, same as last round, same as last time, ditto, keep attacking",
            also="attack, thing, everyone, intent, target, last",
        ),
        Usual("Pass", also="bonus action, turn"),
        Usual("Pass", "skip, no bonus action", owed=True),
        Usual("Act", extras=_POOL, cues={"traits": "_, with"}, also="attack, action", finish=_as_declared),
        Usual("Act", "attack, atk, strike, swing, to hit, check", owed=True),
        Usual("Act", NO_VERB, owed=True, finish=lambda v, c: v if _is_the_action(v, c) else None),
        Usual("Defend", cues={"attacker": "from"}, finish=_one_roll),
        Usual("Defend", finish=lambda v, c: None if _only_rolls(c) and _is_the_action(v, c) else v),
        Usual("Defend", "defend, defence, defense", also="attack, blow, hit"),
        Usual("Defend", also="out of the way, away, aside, clear"),
        Usual(
            "Defend",
            f"{_DEFEND}, dive",
            owed=True,
        ),
        Usual("Defend", NO_VERB, owed=True, finish=_a_defence),
        Usual(
            "RollDamage",
            narrated=True,
            extras=_POOL | {"formula": Pattern(PATTERN, "damage dice")},
            cues={"formula": "_"},
            also=f"{ROLL}, deal",
            finish=_as_declared,
        ),
        Usual("RollDamage", NO_VERB, owed=True, finish=lambda v, c: v if "formula" in v else None),
        Usual("RollWound", "injury, wounds"),
        Usual(
            "RollAll",
            cues={"npcs": "npc, monster, enemies, my side, mine"},
            also="initiative, init, dice, damage, attack, defence, defense, action, owed, left, outstanding, pending",
            finish=_for_everyone,
        ),
        Usual("RollAll", ROLL, finish=lambda v, c: v if v.get("npcs") else None),
        Usual(
            "KeepAttack",
            "save, new attack, add attack",
            cues={"traits": "_, as", "damage": "_, for", "cost": "_, for"},
        ),
        Usual("Resolve", "resolve, adjudicate, settle", also="round, roll, attack, action, everything, all"),
        Usual("EndRound", "next round, new round, start next round"),
        Usual("Spend", "use, pay, burn", narrated=True),
        Usual("Spend", "lose", finish=lambda v, c: None if v.get("resource") == "hp" else v),
        Usual(
            "Hit", "take, suffer, deal, hit", narrated=True, finish=lambda v, c: v if "amount" in v else None
        ),
        Usual("Hit", also="damage, hp, dmg, point", cues={"amount": "for"}),
        Usual("Hit", "take, deal, lose, suffer + damage, dmg, hp, health, hit point"),
        Usual("Hit", "damage, dmg", finish=lambda v, c: v if "amount" in v else None),
        Usual(
            "Heal",
            "heal, restore, regain, recover, gain, get back, give",
            cues={"amount": "for, by"},
            also="back, point",
        ),
        Usual("Heal", "heal, restore, back + full, fully, max, completely", finish=_to_the_full),
        Usual("HealWound", "heal, remove, clear, cure", also="wound, injury"),
        Usual(
            "PassTime",
            "pass, rest, wait, later, skip, advance, go by, sleep, elapse",
            also="time, party, everyone, clock, ahead, forward, overnight, camp, break, take, of rest",
            finish=lambda v, c: {"amount": 1} | v if "unit" in v else None,
        ),
        Usual("CorrectRatings", "has, have", finish=_known_traits),
        Usual(
            "RateTrait",
            "set, raise, go up to, increase, rise to, learn, add skill, new skill",
            cues={"actor": "for"},
            finish=_a_trait,
        ),
        Usual(
            "RateTrait",
            "raise, increase, improve, give, gain, get, goes up",
            extras={"change": WholeNumber()},
            cues={"change": "+, by", "actor": "for"},
            cued=("rating",),
            finish=_raised,
        ),
        *(
            Usual(
                command,
                verb,
                extras={"change": WholeNumber()},
                cues={"change": "+"},
                cued=("amount",),
                finish=finish,
            )
            for command, verb, finish in (
                ("Hit", "hp", _changed_by(-1, "hp")),
                ("Spend", NO_VERB, _changed_by(-1, "mp", "sp")),
                (
                    "Heal",
                    NO_VERB,
                    lambda v, c: _changed_by(1, "hp", "mp", "sp")(v, c) if "resource" in v else None,
                ),
            )
        ),
        Usual("Spend", "spend, pay", narrated=True),
        Usual("Heal", "heal, regain, get back", narrated=True, also="drink, healing"),
        Usual(
            "Heal",
            "potion",
            narrated=True,
            also="drink, quaff, use, healing, heal",
            cues={"amount": "+, for"},
        ),
        Usual(
            "Spend",
            "cast",
            narrated=True,
            cues={"amount": "for"},
            finish=lambda v, c: None if c.state.conflict.active else v,
        ),
        Usual("RollWound Defend Act", cues={"actor": "for"}),
        Usual(
            "FreeRoll",
            "try, attempt",
            needs_actor=True,
            narrated=True,
            extras=_POOL,
            cues={"traits": "with, using"},
            finish=lambda v, c: None if c.state.conflict.active else _free_roll(v, c),
        ),
    ),
)
