"""What the usual words of the dice-pool game come to, at this table and this step of the round."""

from collections.abc import Iterator

from fatelog.domain.language.everyday.context import ReadingContext
from fatelog.domain.language.everyday.usual import Finish, Values
from fatelog.domain.language.lists import several

from . import lexicon
from .combat.actions import Act, Defend
from .combat.phases import owed_by_verb
from .combat.round import Intent
from .lexicon import among
from .state import PoolGame

_LARGEST_BONUS = 4


def foes(values: Values, context: ReadingContext) -> list[str]:
    standing = context.state.standing() if context.state.conflict.active else []
    side = next((each.side for each in standing if each.character == values.get("actor")), None)
    return [each.character for each in standing if side not in (None, each.side)]


def usual_pool(values: Values, context: ReadingContext) -> Values:
    """ "With my sword" names the skill of the usual attack, whose stat goes with it."""
    state, traits = context.state, values.get("traits", ())
    who = state.characters.get(values.get("actor"))
    if who and len(traits) == 1 and traits[0] not in state.settings.stats:
        usual = who.usual_attack(state.settings).traits
        return values | {"traits": usual} if traits[0] in usual else values
    return values


def usual_defence(values: Values, context: ReadingContext) -> Values:
    """ "I parry with my sword" names the skill of the usual defence, whose stat goes with it."""
    state, traits = context.state, values.get("traits", ())
    who = state.characters.get(values.get("actor"))
    if who and len(traits) == 1 and traits[0] not in state.settings.stats:
        usual = who.usual_defence(state.settings)
        return values | {"traits": usual} if traits[0] in usual else values
    return values


def to_be_rolled(actor: str | None, context: ReadingContext) -> Intent | None:
    """What the actor has declared, if the table now waits for its roll."""
    if not any(getattr(way, "actor", None) == actor for _, way in context.ways_owed(Act)):
        return None
    state: PoolGame = context.state
    return next(each.intent for each in state.conflict.actions_of(actor or "") if each.awaits_roll)


def attackers_of(actor: str, context: ReadingContext) -> list[str]:
    ways = (way for _, way in context.ways_owed(Defend) if isinstance(way, Defend))
    return [way.attacker for way in ways if way.actor == actor and way.attacker]


def challenge(values: Values, context: ReadingContext) -> Values:
    """ "Difficulty 2" counts successes. It stands for the lowest power level that asks for so many."""
    settings, number = context.state.settings, values.get("power", 0)
    counts = among(context.words, "difficulty, dc, diff, challenge") and not among(context.words, "power, pl")
    if not (counts and 0 < number < settings.milestones[0] and "actor" in values):
        return values
    own = settings.steps(sum(context.rating(values["actor"], trait) for trait in values.get("traits", ())))
    steps = min(own + number - settings.even_difficulty, len(settings.milestones))
    return values | {"power": settings.milestones[steps - 1] if steps > 0 else 0}


def not_a_bonus(values: Values, context: ReadingContext) -> Values | None:
    """The 1 of "wisdom +1" is no power level."""
    power = values.get("power")
    return None if power is not None and f"+{power}" in context.words else values


def opposed(values: Values, context: ReadingContext) -> Values | None:
    return values if "traits" in values and ("power" in values or "opponent" in values) else None


def declaring(values: Values, context: ReadingContext) -> bool:
    return bool(context.state.conflict.active and values.get("actor") in context.state.without_intent())


def at_once(values: Values, context: ReadingContext) -> Values | None:
    """A check outside the round, unless it restates a roll that the round waits for."""
    actor, opponent = values.get("actor", ""), values.get("opponent")
    intent = to_be_rolled(actor, context)
    owed = intent is not None and (intent.target, intent.power) == (opponent, values.get("power"))
    if owed or declaring(values, context) or opponent in attackers_of(actor, context):
        return None
    return opposed(values, context)


def as_an_intent(values: Values, context: ReadingContext) -> Values | None:
    """Until a combatant has an intent, a check is their action for the round."""
    return opposed(values, context) if declaring(values, context) else None


def not_its_roll(values: Values, context: ReadingContext) -> Values | None:
    """Whoever has declared, and says that they roll or strike the same foe, does not declare again."""
    if declaring(values, context) or among(context.words, "instead, change, switch, intend, intent, declare"):
        return values
    intent = to_be_rolled(values.get("actor"), context)
    restated = intent is not None and values.get("target", intent.target) == intent.target
    late = context.state.conflict.phase == "damage" and context.state.conflict.active
    return None if restated or late or among(context.words, "roll") else values


def at_a_foe(values: Values, context: ReadingContext) -> Values | None:
    """ "I cast a ward on Kael" is no attack."""
    friendly = "target" in values and "actor" in values and values["target"] not in foes(values, context)
    return None if friendly or among(context.words, f"{lexicon.HELP_OR_HINDER}, up") else values


def rolled_now(values: Values, context: ReadingContext) -> Values | None:
    """ "Kael gets 2 dice on his attack" grants them, and rolls nothing yet. Nor does "I hope I hit"."""
    said = context.words
    grants = among(said, "get, give, gain, grant, has, have, next") and not values.keys().isdisjoint(
        ("bonus", "extra")
    )
    return None if (grants and context.seat.gm) or among(said, "hope, wish, bet") else values


def only_the_action(values: Values, context: ReadingContext) -> Values | None:
    return None if among(context.words, lexicon.DEFEND) else values


def a_real_attack(values: Values, context: ReadingContext) -> Values | None:
    """In "I wait for the golem to attack" and "I taunt it so it attacks me", the blow is somebody else's."""
    others = among(
        context.words, "wait, taunt, provoke, lure, bait, guard, protect, intercept, distract, until"
    )
    return None if others or ("target" in values and values["target"] == values.get("actor")) else values


def own_traits(values: Values, context: ReadingContext) -> Values:
    """The fist of "I dodge the fist" is the attacker's skill."""
    actor = values.get("actor", "")
    theirs = {each.id for each in context.things("trait") if each.owner in attackers_of(actor, context)}
    own = tuple(
        each for each in values.get("traits", ()) if each not in theirs or context.rating(actor, each)
    )
    return values | {"traits": own} if "traits" in values else values


def as_one_field(values: Values, context: ReadingContext) -> Values:
    """One character is stored alone, and not as a list of one."""
    ids = several(values.get("character"))
    return values | {"character": ids[0]} if len(ids) == 1 else values


def those_still_up(values: Values, context: ReadingContext) -> Values:
    """ "The rats" are those that can still fight, if any can."""
    ids = tuple(id for id in several(values.get("character")) if context.state.characters[id].can_fight)
    return as_one_field(values | {"character": ids} if ids else values, context)


def the_next_round(values: Values, context: ReadingContext) -> Values | None:
    return values if values.get("number") == context.state.conflict.round + 1 else None


def all_its_rolls(values: Values, context: ReadingContext) -> Values | None:
    """ "Make my rolls" and "roll for the Golem", when there are two."""
    said, actor = context.words, values.get("actor")
    every = ("rolls" in said and among(said, "my, 's, its, his, her")) or among(said, "all, everything")
    both = actor and to_be_rolled(actor, context) and attackers_of(actor, context)
    named = context.me or among(said, "for, 's, its")
    return values if both and named and (every or "for" in said) else None


def pool_formula(values: Values, context: ReadingContext) -> str:
    """With no power level to beat, a rating adds nothing to a check's dice, so the label only records it."""
    power = sum(context.rating(values["actor"], trait) for trait in values["traits"])
    label = f"{' and '.join(values['traits'])} at power {power}".replace("[", "").replace("]", "")
    hidden = context.state.characters[values["actor"]].hidden
    dice = f"{context.state.settings.dice + values.get('extra', 0)}dF" + ("" if hidden else f"[{label}]")
    return f"{dice} {'+' if bonus > 0 else '-'} {abs(bonus)}" if (bonus := values.get("bonus")) else dice


def free_roll(values: Values, context: ReadingContext) -> Values | None:
    if "traits" not in values or "formula" in values or among(context.words, "initiative, init"):
        return None
    return values | {"formula": pool_formula(values, context)} if "actor" in values else values


def as_declared(values: Values, context: ReadingContext) -> Values | None:
    """Whatever the line restates must be so in the action that is up next."""
    actions = [each for each in context.state.conflict.sequence() if each.actor == values.get("actor")]
    intents = [each.intent for each in actions if each.awaits_roll or each.stage == "damage"][:1]
    traits, damage = set(values.get("traits", ())), values.get("formula")
    fits = all(
        traits <= set(each.traits)
        and damage in (None, each.damage)
        and values.get("power") in (None, each.power)
        for each in intents
    )
    return values if fits else None


def is_the_action(values: Values, context: ReadingContext) -> bool:
    """Whether the traits are just those of an action that is still to be rolled."""
    actions = (each for each in context.state.conflict.sequence() if each.actor == values.get("actor"))
    return any(
        each.awaits_roll and set(each.intent.traits) == set(values.get("traits", "?")) for each in actions
    )


def the_action(values: Values, context: ReadingContext) -> Values | None:
    return values if is_the_action(values, context) else None


def not_the_action(values: Values, context: ReadingContext) -> Values | None:
    """With no word for defending, the traits of the declared action mean that action."""
    defends = among(context.words, f"{lexicon.DEFEND}, {lexicon.WITHSTAND}")
    intent, traits = to_be_rolled(values.get("actor"), context), set(values.get("traits", "?"))
    acts = (intent and traits <= set(intent.traits)) or among(context.words, lexicon.STRIKE)
    return values if defends or not acts else None


def a_defence(values: Values, context: ReadingContext) -> Values | None:
    """Traits alone are a defence, unless they could be part of the action that is also owed."""
    intent, traits = to_be_rolled(values.get("actor"), context), set(values.get("traits", ()))
    return values if traits and not (intent and traits <= set(intent.traits)) else None


def one_roll(values: Values, context: ReadingContext) -> Values | None:
    """ "Attack and defence" is `roll both`."""
    return None if {"attack", "and"} <= context.words and "traits" not in values else values


def together(values: Values, context: ReadingContext) -> Values | None:
    named = len(values.get("attackers", ())) > 1
    everyone = "attackers" not in values and among(context.words, "enemies, monsters, npcs, everything")
    return values if context.seat.gm and context.state.conflict.active and (named or everyone) else None


def a_trait(values: Values, context: ReadingContext) -> Values | None:
    """Any word can name a new skill, but these are other numbers on the sheet."""
    return (
        None if values.get("trait") in ("initiative", "init", "hp", "mp", "sp", "health", "mana") else values
    )


def known_traits(values: Values, context: ReadingContext) -> Values | None:
    """ "Kira has strength 5" rates her, and "Kira has arrows 5" makes no new skill."""
    known = {each.id for each in context.things("trait")}
    return values if values.get("traits") and known.issuperset(values["traits"]) else None


def raised(values: Values, context: ReadingContext) -> Values | None:
    """ "Raise Wren's runes by 5"."""
    if not ({"actor", "trait", "change"} <= values.keys() and a_trait(values, context)):
        return None
    return values | {"rating": context.rating(values["actor"], values["trait"]) + values["change"]}


def to_the_full(values: Values, context: ReadingContext) -> Values | None:
    """Healing stops at the maximum, so that much always fills it."""
    sheets = [context.state.characters[each] for each in several(values.get("character"))]
    if not sheets or "amount" in values:
        return None
    return values | {
        "amount": max(who.maximum(values.get("resource", "hp"), context.state.settings) for who in sheets)
    }


def for_everyone(values: Values, context: ReadingContext) -> Values | None:
    """ "Roll, everyone" calls on the players. Initiative leaves them nothing to choose, so it is rolled for them."""
    calls = among(context.words, "everyone, everybody") and "for" not in context.words
    if calls and not context.state.without_initiative():
        return None
    # "Everyone" is read as the party, but in a fight it means both sides.
    return (
        {}
        if among(context.words, "everyone, everybody")
        and not values.get("npcs")
        and "else" not in context.words
        else values
    )


def for_several(values: Values, context: ReadingContext) -> Values | None:
    many = values.get("npcs") or len(values.get("characters", ())) > 1
    return values if many and context.seat.gm else None


def at_this_step(values: Values, context: ReadingContext) -> Values | None:
    """Rolling for several does the whole of the present step, so the line must not name another, or half of it."""
    state, said = context.state, context.words
    step = "initiative" if state.without_initiative() else state.conflict.phase
    if among(said, "initiative, init, ini") and step != "initiative":
        return None
    if among(said, "damage, dmg") and step != "damage":
        return None
    acts, defends = among(said, "attack, action"), among(said, "defence, defense, defend")
    if not (acts or defends):
        return values
    chosen = values.get("characters") or [
        id for id, who in state.characters.items() if not (values.get("npcs") and who.pc)
    ]
    owed = owed_by_verb(state)
    unsaid = [*(() if acts else owed.get("act", ())), *(() if defends else owed.get("defend", ()))]
    return values if step == "rolls" and set(chosen).isdisjoint(unsaid) else None


def against_the_party(values: Values, context: ReadingContext) -> Values | None:
    """A fight that names only the foes is the party's, and one that names nobody is with all the scene's NPCs."""
    state = context.state
    able = [each for each in state.cast() if each.can_fight and not each.away]
    if "sides" in values or state.conflict.active or not context.seat.gm:
        return None
    named = values.get("named") or [each.id for each in able if not (each.pc or each.hidden)]
    party = tuple(id for id in named if state.characters[id].pc) or tuple(each.id for each in able if each.pc)
    enemies = tuple(id for id in named if not state.characters[id].pc)
    return {"sides": (party, enemies), "named": tuple(named)} if party and enemies else None


def has_gone(values: Values, context: ReadingContext) -> Values | None:
    """A player's "I run away" is an intent, since only the GM says that somebody has got away."""
    return None if not context.seat.gm and context.me in context.state.without_intent() else values


def changed_by(sign: int, *resources: str) -> Finish:
    """ "Wren +30 mp" and "sp -4"."""

    def finish(values: Values, context: ReadingContext) -> Values | None:
        amount = values.get("change", 0) * sign
        fits = amount > 0 and "amount" not in values and values.get("resource", "hp") in resources
        return values | {"amount": amount} if fits else None

    return finish


def concerns(state: PoolGame, entry: str) -> Iterator[str]:
    for action in state.conflict.actions:
        if action.entry == entry:
            yield from filter(None, (action.actor, action.intent.target))


def plain_points(sign: int) -> Finish:
    """The GM's "Golem -18" is HP. A number as small as a bonus might be one."""

    def finish(values: Values, context: ReadingContext) -> Values | None:
        plain = context.seat.gm and "character" in values and abs(values.get("change", 0)) > _LARGEST_BONUS
        return changed_by(sign, "hp")(values, context) if plain else None

    return finish


def npcs_together(values: Values, context: ReadingContext) -> Values | None:
    named = values.get("characters", ())
    npcs = len(named) > 1 and not any(context.state.characters[each].pc for each in named)
    rest = not named and among(context.words, "enemies, monsters, npcs, others, rest, else")
    return values if context.seat.gm and context.state.without_intent() and (npcs or rest) else None


def just_one_roll(values: Values, context: ReadingContext) -> Values | None:
    says_which = len(values) > 1 or among(context.words, f"{lexicon.STRIKE}, {lexicon.DEFEND}, action, check")
    return values if says_which or not all_its_rolls(values, context) else None
