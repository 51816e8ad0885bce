"""The usual words that the Fate rule sets share."""

import re
from collections.abc import Collection, Iterator

from fatelog.domain.campaign.usual_words import (
    COMMENT,
    ROLL,
    SATISFIED,
    SECRET_ROLL,
    SECRETLY,
    START,
    THE_ROLL,
)
from fatelog.domain.core import Thing
from fatelog.domain.language.everyday.context import ReadingContext
from fatelog.domain.language.everyday.usual import NO_VERB, Dialect, Finish, Usual, Values
from fatelog.domain.language.kinds import Prose, Ref, WholeNumber

from .arguments import NumberOrCharacter
from .rolling.rolls import public_trait
from .state import FateGame

FATE_POINT = "fate point, fp, fate, point, fatepoint, fate chip, fate token"
PAYING = f"{FATE_POINT}, spend, pay, burn, use, one, 1 fate point, 1 fp, 1 point"
MELEE = "punch, stab, slash, swing, kick, lunge, slice, hack, smash, bash, club, tackle, cut, thrust, charge, whack"
RANGED = "shoot, fire, snipe, open fire, take a shot, blast"
DODGE = "dodge, duck, evade, sidestep, dive"
PARRY = "parry, block, deflect"
BLADES = "sword, sabre, saber, cutlass, rapier, blade, knife, dagger, axe, fist, spear, melee"
GUNS = "gun, pistol, rifle, bow, crossbow, musket, revolver, blaster, shotgun"
CREATE_AN_ADVANTAGE = "advantage, caa, ca, cad, adv, create advantage, maneuver, manoeuvre"
ROLLING = (
    "Overcome Advantage Discover Attack Defend Treat Engage Maneuver Clear BlockAction Sprint Push WorkBarrier Heal"
    " Acquire Repair RollInitiative"
)
SKILL_ROLL = {"trait": Ref("trait", of="actor"), "bonus": WholeNumber(), "comment": COMMENT}


def foes(values: Values, context: ReadingContext) -> list[str]:
    """Those who still stand on another side of the actor's conflict."""
    state, actor = context.state, values.get("actor", "")
    members = state.fight.members if state.in_conflict(actor) else ()
    return [each for each in members if state.is_active(each) and not state.allied(actor, each)]


def best_attacks(weapons: dict[str, bool], values: Values, context: ReadingContext) -> list[str]:
    """The actor's rated traits that attack. `weapons` says of each listed trait whether it suits the moment."""
    sheet, listed = context.state.characters.get(values.get("actor")), context.state.settings.trait_names()
    rated = [trait for trait, rating in sheet.traits.items() if rating > 0] if sheet else []
    fits = [trait for trait in rated if weapons.get(trait, trait not in listed)]
    return sorted(fits, key=lambda trait: -context.rating(values["actor"], trait))


def has_opposition(values: Values, context: ReadingContext) -> Values | None:
    return values if "opponent" in values and "trait" in values else None


def has_trait(values: Values, context: ReadingContext) -> Values | None:
    return values if "trait" in values else None


def told_outside_a_conflict(
    weapons: Collection[str], values: Values, context: ReadingContext
) -> Values | None:
    """ "I climb the wall with Athletics". In a conflict, or with one of the `weapons`, it could be any action."""
    busy = context.state.fight or any(debt.blocking for debt in context.owed)
    unclear = "opponent" in values and (isinstance(values["opponent"], int) or values.get("trait") in weapons)
    return None if busy or unclear else has_trait(values, context)


def _labelled_roll(values: Values, context: ReadingContext) -> Values | None:
    """A skill alone is four Fate dice and its rating, outside the rules."""
    state, actor, trait = context.state, values.get("actor"), values.get("trait")
    comment = values.get("comment", "").rstrip(".")
    if (
        not trait
        or "formula" in values
        or re.search(r"\d|\b(vs|against|difficulty|secret|hidden|invok|advantage)", comment, re.IGNORECASE)
    ):
        return None
    if not actor:
        return values
    label = re.sub(r"[^\w ]", " ", public_trait(state, actor, trait)).title()
    terms = [(context.rating(actor, trait), f"[{label}]" if label else "")]
    terms += [(values["bonus"], "")] if "bonus" in values else []
    against = values.get("opponent")
    words = ["4dF", *(f"{'-' if number < 0 else '+'} {abs(number)}{name}" for number, name in terms), comment]
    words += [] if against is None else [f"vs {against if isinstance(against, int) else state.name(against)}"]
    return values | {"formula": " ".join(filter(None, words))}


def _plain_dice(values: Values, context: ReadingContext) -> Values | None:
    if "formula" in values:
        return None
    return values | {"formula": f"4dF{values['bonus']:+}" if "bonus" in values else "4dF"}


def _counted_once(values: Values, context: ReadingContext) -> Values:
    """ "+2 from Riposte" is the stunt's own bonus, and not a second one."""
    stunt = context.state.stunts.get(values.get("stunt"))
    return (
        {k: v for k, v in values.items() if k != "bonus"}
        if stunt and values.get("bonus") == stunt.bonus
        else values
    )


def _usual_bonus(values: Values, context: ReadingContext) -> Values | None:
    if "plus" in values and (values["plus"] != context.state.settings.invoke_bonus or values.get("reroll")):
        return None
    return values


def _one_point(values: Values, context: ReadingContext) -> Values:
    return {"amount": 1} | values


def _taken_away(values: Values, context: ReadingContext) -> Values:
    return values | {"amount": -abs(values.get("amount", 1))}


def _has_amount(values: Values, context: ReadingContext) -> Values | None:
    return values | {"amount": values["change"]} if "change" in values and "amount" not in values else None


def _set_to(values: Values, context: ReadingContext) -> Values | None:
    sheet = context.state.characters.get(values.get("holder"))
    if sheet is None or "amount" not in values or "pool" in values:
        return None
    return values | {"amount": values["amount"] - sheet.fate_points}


def _in_place(index: int) -> Finish:
    """The first aspect is the high concept and the second the trouble, so they can only be written in that order."""

    def finish(values: Values, context: ReadingContext) -> Values | None:
        actor = values.get("actor")
        return values if not actor or len(context.state.own_aspects(actor)) == index else None

    return finish


def _by_the_gm(values: Values, context: ReadingContext) -> Values | None:
    return values if context.seat.gm and context.state.scene is not None and "owner" not in values else None


def _has_a_rating(values: Values, context: ReadingContext) -> Values | None:
    """Only a blank can be filled in this way: "fight 3" from somebody who has it is no order to change it."""
    sheet = context.state.characters.get(values.get("actor"))
    listed = values.get("trait") in context.state.settings.trait_names()
    return values if listed and "rating" in values and sheet and values["trait"] not in sheet.traits else None


def _one_zone(values: Values, context: ReadingContext) -> Values | None:
    return values | {"names": (values["zone"],)} if "zone" in values and "names" not in values else None


def _nicknames(state: FateGame, kind: str) -> Iterator[Thing]:
    if kind == "stunt":
        yield from (Thing(each.id, "stunt", each.owner) for each in state.stunts.values())
    if kind != "aspect":
        return
    places: dict[str | None, int] = {}
    for each in state.aspects.values():
        names = (
            [each.kind]
            if each.kind == "boost"
            else [f"{each.slot} consequence", "consequence"]
            if each.slot
            else []
        )
        if each.kind == "character":
            places[each.owner] = places.get(each.owner, -1) + 1
            names = [["high concept", "concept", "hc"], ["trouble"], []][min(places[each.owner], 2)]
        names += ["free invoke"] if each.free else []
        yield from (Thing(each.id, name, each.owner, each.hidden) for name in names)


def _concerns(state: FateGame, entry: str) -> Iterator[str]:
    if roll := state.rolls.get(entry):
        sides = (who for each in roll.against for who in (each.target, each.defender))
        yield from filter(None, (roll.actor, roll.aim.aspect, roll.aim.harm, roll.action, *sides))
    for offer in state.compels:
        if offer.id == entry:
            yield from filter(None, (offer.target, offer.aspect, offer.by))


DIALECT = Dialect(
    nicknames=_nicknames,
    concerns=_concerns,
    on_the_ladder=("opponent", "difficulty", "rating", "quality", "total"),
    unsaid=("who_invokes", "pass_to_whom"),
    weighty="fp, fate point, free invoke, tag, consequence, caa, assist, teamwork, distract, feint, disarm, trip",
    synonyms={
        "help": "helped by, help from, assisted by, assist, teamwork, teamwork from, aided by, aid",
        "invokes": "invoke, free invoke, free invocation, invocation, free use, free tag",
        "reroll": "re roll, roll again, rr",
        "lasting": "permanent, persistent",
        "removing": "remove, clear, get rid of, put out",
        "advance": "milestone, breakthrough, advancement, level up",
        "swap": "switch, exchange",
        "zones": "map",
        "advantage": "create advantage, create an advantage, caa",
        "countdown": "clock, timer",
        "contest": "chase, race",
        "mob": "gang, horde",
        "fate points": "fp, fate, points, fate chips",
        "tracks": "stress, stress box, stress track, health, hp, damage",
        "skills": "approaches",
        "approaches": "skills",
        "consequences": "wounds, injuries",
        "zone": "area",
        "mild": "minor",
        "moderate": "mod",
        "careful": "carefully",
        "clever": "cleverly",
        "flashy": "flashily",
        "forceful": "forcefully, force",
        "quick": "quickly",
        "sneaky": "sneakily",
        "earnest": "earnestly",
        "deceive": "deception",
    },
    usual=(
        Usual(
            ROLLING,
            narrated=True,
            cues={
                "bonus": "+",
                "stunt": "with, using, use, from, for",
                "helpers": "_ help, _ assist",
            },
            also=f"{ROLL}, action, try, attempt, check, test, make, take, use",
            finish=_counted_once,
        ),
        Usual(
            "Overcome Engage Advantage Maneuver",
            cues={"opponent": "at, needs, need, _ difficulty, _ opposition"},
        ),
        Usual("Attack", cues={"target": "at, on, against, vs"}, implied={"target": foes}),
        Usual("Attack", "hit, strike, go for, go after, lash out, attack again"),
        Usual(
            "Defend",
            first_way=True,
            cues={"ward": "protect, cover, shield"},
            also="attack, blow, shot, hit, swing, strike",
        ),
        Usual("Defend", f"{ROLL}, resist, oppose, counter, avoid, {DODGE}, {PARRY}", owed=True),
        Usual("Defend", NO_VERB, owed=True, finish=has_trait),
        Usual("Defend", "defend, protect, cover, shield", cues={"ward": "_"}),
        Usual(
            "Amend",
            "meant, should be, should have been, forgot, switch to, change to",
            also="sorry, oops, wait, use, add",
            cues={"bonus": "+"},
        ),
        Usual(
            "Amend",
            "add, apply, use",
            finish=lambda v, c: (
                v
                if "stunt" in v and any(r.sides_of(v.get("actor")) for r in c.state.rolls.values())
                else None
            ),
        ),
        # A skill alone
        Usual(
            "FreeRoll",
            f"{ROLL}, check, test",
            needs_actor=True,
            extras=SKILL_ROLL,
            finish=_labelled_roll,
            also="make",
            cues={"trait": "_, for, with", "bonus": "+, bonus", "comment": "_"},
        ),
        *(
            Usual(
                "HiddenRoll",
                verb,
                needs_actor=True,
                extras=SKILL_ROLL | {"opponent": NumberOrCharacter()},
                cues={
                    "trait": "_, for, with",
                    "bonus": "+, bonus",
                    "comment": "_",
                    "opponent": "vs, against, difficulty, dc",
                    "actor": "for",
                },
                also="check, roll",
                finish=_labelled_roll,
            )
            for verb in (SECRET_ROLL, f"{ROLL}, check + {SECRETLY}")
        ),
        Usual("FreeRoll", cues={"actor": "for"}),
        Usual(
            "FreeRoll", "roll, r", extras={"bonus": WholeNumber()}, cues={"bonus": "+"}, finish=_plain_dice
        ),
        # Aspects and fate points
        Usual(
            "Invoke",
            narrated=True,
            extras={"plus": WholeNumber()},
            cues={"plus": "_, for, add, get, take, bonus of, _ bonus", "ally": "to help, help"},
            also=f"{PAYING}, free, free invoke, free invocation, roll, dice, defence, defense,"
            " attack, bonus, boost, another",
            finish=_usual_bonus,
        ),
        Usual("Invoke", "tag, inv, use, call on, cash in, spend, burn, activate"),
        Usual("Invoke", "reroll, re roll, roll again", sets={"reroll": True}),
        Usual(
            "Invoke",
            NO_VERB,
            finish=lambda values, context: values if "aspect" in values and "plus" in values else None,
        ),
        Usual("AddAspect", cues={"actor": "for, to"}, also="character aspect, sheet"),
        Usual("AddAspect", "high concept, concept, hc", also="aspect", finish=_in_place(0)),
        Usual("AddAspect", "trouble", also="aspect", finish=_in_place(1)),
        Usual("AddSituation", also="aspect, scene, place, free", cues={"zone": "on, to"}),
        Usual(
            "AddSituation",
            "scene aspect, situation aspect, situational aspect, aspect on scene, aspect to scene, environment aspect",
        ),
        Usual("AddSituation", "aspect", finish=_by_the_gm),
        Usual("AddSituation", "aspect", finish=lambda values, context: values if "owner" in values else None),
        Usual("RemoveAspect", also="scene, situation, play, longer, away, boost"),
        Usual("Compel", cues={"complication": "because, so"}, also=f"offer, {FATE_POINT}, self"),
        Usual(
            "Accept",
            narrated=True,
            also=f"compel, offer, take, gimme, give me, {FATE_POINT}, terms, concession, yes, complication",
        ),
        Usual(
            "Accept",
            "yes, yeah, yep, ok, okay, sure, deal, fine, accepted, agree, agreed, take, bring it on, gimme, go for it",
            owed=True,
        ),
        Usual(
            "Resist",
            narrated=True,
            also=f"compel, offer, {PAYING}, no, nope, nah, way, terms, concession, not this time",
        ),
        Usual("Resist", "refuse, decline, reject, buy off, buy out, turn down"),
        Usual(
            "Resist",
            "no, nope, nah, no way, no thanks, no deal, pay, deny, pass on, not this time",
            owed=True,
        ),
        Usual("Withdraw", "withdraw, retract, cancel, take back + compel, offer"),
        Usual(
            "Declare",
            cues={"aspect": "using, with, because of, via"},
            also=f"{PAYING}, story detail, detail, fact",
        ),
        Usual("Give", narrated=True, also=f"{FATE_POINT}, back, extra, another"),
        Usual(
            "Give",
            f"give, award, grant, hand, add, get, gain, earn, receive, refund + {FATE_POINT}",
            finish=_one_point,
        ),
        Usual(
            "Give",
            f"take away, remove, lose, deduct, dock, subtract + {FATE_POINT}",
            cues={"holder": "from"},
            finish=_taken_away,
        ),
        Usual("Give", f"take + from + {FATE_POINT}", finish=_taken_away),
        Usual("Give", FATE_POINT, extras={"change": WholeNumber()}, cues={"change": "+"}, finish=_has_amount),
        Usual("Give", f"set + {FATE_POINT}", finish=_set_to),
        Usual("Spend", also=FATE_POINT),
        Usual("Spend", f"spend, pay, use, burn + {FATE_POINT}", finish=_one_point),
        # Sheets
        Usual(
            "RateTrait",
            "set, rate, put, take",
            cues={"actor": "for"},
            finish=lambda v, c: v if v.get("trait") in c.state.settings.trait_names() else None,
        ),
        Usual("RateTrait", NO_VERB, finish=_has_a_rating),
        Usual(
            "TakeStunt AdvanceStunt",
            cues={
                "actor": "for",
                "traits": "to, when using, when i use",
                "actions": "when, when i, on, for",
                "text": "_",
                "once": "once per, per",
            },
            also="roll, rolls",
        ),
        Usual("UseStunt", "activate, trigger"),
        Usual(
            "CreateNpc CreateMob",
            cues={"stress": "_ stress box, _ box", "members": "of, x, _ member, _ strong, size"},
        ),
        Usual(
            "AdvanceSkill",
            "raise, increase, improve, bump, upgrade",
            also="milestone, advance, skill, one, by 1",
        ),
        Usual("AdvanceRefresh", "raise, increase, improve + refresh", also="milestone, advance, one, by 1"),
        Usual("AdvanceSwap", "swap, switch", also="milestone, advance"),
        Usual(
            "AdvanceAspect",
            "rewrite, change, reword",
            cues={"name": "to, as, into"},
            also="milestone, advance",
        ),
        Usual("EndSession", "milestone, minor milestone", also="award, reach, everyone, hit, call"),
        Usual("EndScenario", "breakthrough, significant milestone", also="award, reach, everyone, hit, call"),
        Usual("EndArc", "major milestone", also="award, reach, everyone, hit, call"),
        Usual("TakeConsequence", also="suffer, mark, take, get, consequence", cues={"actor": "for"}),
        Usual("TakeConsequence", "take, suffer"),
        Usual("Recover", "clear, remove, heal, erase", also="consequence"),
        Usual("Recover Treat Heal", also="consequence, wound, injury"),
        # Turns, zones and contests
        Usual("Resolve Stand", also=THE_ROLL),
        Usual("Resolve Stand", SATISFIED, owed=True),
        Usual("Resolve Stand", "take, keep + failure, fail, tie, success, outcome, loss", owed=True),
        Usual("Advantage Maneuver", also="distract, feint, disarm, trip", cues={"owner": "_"}),
        Usual("Discover", "discover, uncover, learn", also="aspect, one of", cues={"owner": "_, about"}),
        Usual("Declare", "declare that"),
        Usual("EndSession", also="milestone, minor milestone"),
        Usual("Resolve", "settle, finalize, finalise, apply", also="attack"),
        Usual(
            "Pass",
            also="turn, initiative, done, next, end turn, over, baton, go, nothing",
            cues={"successor": "to"},
        ),
        Usual(
            "Pass",
            "next, end turn, done, turn over, turn done, skip, skip turn, hand over, hand off, over"
            " to, thats my turn, finish turn",
        ),
        Usual(
            "Pass",
            "next, turn, youre up, your go, is up, 's up, you go",
            subject="successor",
            also="youre, act",
            finish=lambda v, c: v if "successor" in v else None,
        ),
        Usual(
            "Guard",
            "full defense, full defence, total defense, total defence, all out defense, all out defence, defensive",
            narrated=True,
            also="take, turn, round, exchange, action",
        ),
        Usual("Concede", also="conflict, fight, combat, offer, want", cues={"terms": "terms, if, but, and"}),
        Usual("Concede", "give up, give in, surrender, yield, concession"),
        Usual("Move", narrated=True, cues={"zone": "to, into, toward, towards"}, also="one zone, free"),
        Usual("Move", "go, walk, run, head, step, enter, climb, dash, rush, retreat, fall back"),
        Usual("Place", "put, move, start, is in"),
        Usual("DrawZones", also="three, two, four, five"),
        Usual(
            "DrawZones", "zone", extras={"zone": Prose(200, "a name")}, cues={"zone": "_"}, finish=_one_zone
        ),
        Usual("DrawBorder", "connect, link, adjacent, next to", also="between"),
        Usual("DrawBorder", also="between, add"),
        Usual("TurnConflict", "conflict, fight + turn, become, change, switch"),
        Usual("StartContest", also="between", cues={"goal": "first to, _ victory, _ win"}),
        Usual("StartChallenge", also=START),
        Usual("Exchange", also="settle, resolve, end, next, score"),
        Usual(
            "DealHit",
            cues={"shifts": "for, _ stress, _ damage, _ shift hit", "total": "for, _ damage, _ shift"},
            also="hit, deal, take",
        ),
    ),
)
