"""The usual words that the Fate rule sets share."""

from fatelog.domain.campaign.usual_words import (
    COMMENT,
    ROLL,
    SATISFIED,
    SECRET_ROLL,
    SECRETLY,
    START,
    THE_ROLL,
)
from fatelog.domain.language.everyday.usual import NO_VERB, Dialect, Usual
from fatelog.domain.language.kinds import Prose, Ref, WholeNumber

from . import usual_meanings as meanings
from .arguments import NumberOrCharacter

FATE_POINT = "fate point, fp, fate, point, fatepoint, fate chip, fate token"
PAYING = f"{FATE_POINT}, spend, pay, burn, use, one, 1 fate point, 1 fp, 1 point"
MELEE = (
    "punch, stab, slash, swing, kick, lunge, slice, hack, smash, bash, club, tackle, cut, thrust, charge, whack, slug,"
    " deck, jab, uppercut, headbutt, elbow, slam, chop, skewer, clobber, pummel, wallop, pistol whip, run through"
)
RANGED = (
    "shoot, fire, snipe, open fire, take a shot, put a round, blast, bullet, gun down, trigger, plug, arrow"
)
DODGE = (
    "dodge, duck, evade, sidestep, dive, jump, leap, out of the way, roll away, roll aside, roll clear,"
    " behind, take cover, weave,"
    " hit the deck, hit the dirt, twist away, step aside, step back, scramble, flinch, throw myself"
)
PARRY = "parry, block, deflect"
BLADES = "sword, sabre, saber, cutlass, rapier, blade, knife, dagger, axe, fist, spear, melee"
GUNS = "gun, pistol, rifle, bow, crossbow, musket, revolver, blaster, shotgun"
CREATE_AN_ADVANTAGE = "advantage, caa, ca, cad, adv, create advantage, maneuver, manoeuvre"
ROLLING = (
    "Overcome Advantage Discover Attack Defend Treat Engage Maneuver Clear BlockAction Sprint Push WorkBarrier Heal"
    " Acquire Repair RollInitiative"
)
SKILL_ROLL = {"trait": Ref("trait", of="actor"), "bonus": WholeNumber(), "comment": COMMENT}


DIALECT = Dialect(
    nicknames=meanings.nicknames,
    concerns=meanings.concerns,
    deeds=(meanings.a_point_on_condition,),
    on_the_ladder=("opponent", "difficulty", "rating", "quality", "total"),
    unsaid=("who_invokes", "pass_to_whom"),
    weighty="fp, fate point, free invoke, tag, consequence, caa, assist, teamwork, distract, feint, disarm, trip,"
    " opposes",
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
            also=f"{ROLL}, action, try, attempt, check, test, make, take, use, its bonus, the bonus",
            finish=meanings.counted_once,
        ),
        Usual(
            "Overcome Engage Advantage Maneuver",
            cues={"opponent": "at, needs, need, _ difficulty, _ opposition", "actor": "check for, roll for"},
            implied={"trait": meanings.trait_of_the_stunt},
            finish=meanings.opposed_as_said,
        ),
        Usual("Attack", cues={"target": "at, on, against, vs"}, implied={"target": meanings.foes}),
        Usual("Attack", finish=meanings.not_by_mistake),
        Usual("Attack", "hit, strike, go for, go after, lash out, attack again, come at, lay into, round on"),
        Usual(
            "Defend",
            first_way=True,
            cues={"ward": "protect, cover, shield"},
            also="attack, blow, shot, hit, swing, strike, get, back, away",
            finish=meanings.not_their_own_ward,
        ),
        Usual("Defend", f"resist, oppose, counter, avoid, {DODGE}, {PARRY}", owed=True),
        Usual("Defend", ROLL, owed=True, cues={"actor": "for"}),
        Usual(
            "Defend", "vs, against", owed=True, extras={"beaten": WholeNumber()}, finish=meanings.has_trait
        ),
        Usual("Defend", NO_VERB, owed=True, finish=meanings.has_trait),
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
            finish=meanings.labelled_roll,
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
                finish=meanings.labelled_roll,
            )
            for verb in (SECRET_ROLL, f"{ROLL}, check + {SECRETLY}")
        ),
        Usual("FreeRoll", NO_VERB, needs_actor=True, extras=SKILL_ROLL, finish=meanings.a_trait_alone),
        Usual("FreeRoll", cues={"actor": "for"}),
        Usual(
            "FreeRoll",
            "roll, r",
            extras={"bonus": WholeNumber()},
            cues={"bonus": "+"},
            finish=meanings.plain_dice,
        ),
        # Aspects and fate points
        Usual(
            "Invoke",
            narrated=True,
            extras={"plus": WholeNumber(), "total": WholeNumber()},
            cues={
                "plus": "_, for, add, get, take, bonus of, _ bonus",
                "total": "make it, make that, get to, get me to, up to, bring it to, brings me to, puts me at, total",
                "ally": "to help, help",
            },
            cued=("total",),
            also=f"{PAYING}, free, free invoke, free invocation, roll, dice, defence, defense,"
            " attack, bonus, boost, another, w, w/",
            finish=meanings.usual_bonus,
        ),
        Usual("Invoke", FATE_POINT, finish=meanings.while_rolling),
        Usual("Invoke", "tag, inv, use, call on, cash in, spend, burn, activate"),
        Usual("Invoke", "reroll, re roll, roll again", sets={"reroll": True}),
        Usual(
            "Invoke",
            NO_VERB,
            finish=lambda values, context: values if "aspect" in values and "plus" in values else None,
        ),
        Usual(
            "AddAspect",
            cues={"actor": "for, to"},
            also="character aspect, sheet, relationship, third, fourth, fifth, free, last",
        ),
        Usual("AddAspect", "high concept, concept, hc", also="aspect", finish=meanings.in_place(0)),
        Usual("AddAspect", "trouble", also="aspect", finish=meanings.in_place(1)),
        Usual(
            "AddSituation",
            also="aspect, scene, place, free, sticky",
            cues={"zone": "on, to, _ has, _ is now, _ gets"},
        ),
        Usual(
            "AddSituation",
            "scene aspect, situation aspect, situational aspect, aspect on scene, aspect to scene, environment aspect",
        ),
        Usual("AddSituation", "aspect", finish=meanings.by_the_gm),
        Usual("AddSituation", "aspect", finish=lambda values, context: values if "owner" in values else None),
        Usual("AddSituation", "put, place, add", finish=meanings.placed_by_the_gm),
        Usual("AddSituation", "put, place, add + on scene, to scene, in scene", finish=meanings.gm_only),
        Usual(
            "AddSituation",
            "is, is now, has, now has, gets, becomes, is full of",
            cues={"zone": "_", "owner": "_"},
            finish=meanings.said_of_something,
        ),
        Usual("RemoveAspect", "take, cross, strike, knock + off, away", finish=meanings.gm_only),
        Usual(
            "RemoveAspect",
            "lift, go away, clears up, dissipate, fade, wear off, go out, die down, stop, stopped, cleared, lifted",
            finish=meanings.gm_only,
        ),
        Usual("RemoveAspect", also="scene, situation, play, longer, away, boost"),
        Usual(
            "Compel",
            cues={"complication": "because, so"},
            also=f"offer, {PAYING}, self",
            finish=meanings.proposed_by_a_player,
        ),
        Usual("Compel", finish=meanings.of_its_owner),
        Usual(
            "Accept",
            narrated=True,
            also=f"compel, offer, take, gimme, give me, {FATE_POINT}, terms, concession, yes, complication, bring",
        ),
        Usual(
            "Accept",
            "yes, yeah, yep, ok, okay, sure, deal, fine, accepted, agree, agreed, take, bring it on, gimme, go for it,"
            " absolutely, of course, sounds good",
            owed=True,
        ),
        Usual(
            "Resist",
            narrated=True,
            also=f"compel, offer, {PAYING}, no, nope, nah, way, terms, concession, not this time, not today,"
            " not tonight, not now",
            finish=lambda v, c: v if c.words.isdisjoint(("yes", "yeah", "yep", "sure", "fine")) else None,
        ),
        Usual("Accept", "sure, ok, okay, yeah + why not", owed=True),
        Usual("Resist", "absolutely not, of course not, not a chance, no chance", owed=True),
        Usual("Resist", "refuse, decline, reject, buy off, buy out, turn down"),
        Usual(
            "Resist",
            "no, nope, nah, no way, no thanks, no deal, pay, deny, pass on, not this time, not today, not tonight",
            owed=True,
        ),
        Usual(
            "Withdraw",
            "withdraw, retract, cancel, take back, forget, scratch, drop + compel, offer",
            also="never mind, nvm, scratch that",
        ),
        Usual(
            "Declare",
            cues={"aspect": "using, with, because of, via"},
            also=f"{PAYING}, story detail, detail, fact, to say, to say that, to establish that",
            implied={"aspect": meanings.aspects_told_of},
        ),
        Usual("Declare", f"spend, pay + {FATE_POINT}", finish=meanings.tells_a_fact),
        Usual("Give", finish=lambda v, c: v if c.seat.gm or "give" in c.words else None),
        Usual("Give", narrated=True, also=f"{FATE_POINT}, back, extra, another"),
        Usual(
            "Give",
            f"give, award, grant, hand, add, get, gain, earn, receive, refund + {FATE_POINT}",
            finish=meanings.one_point,
        ),
        Usual(
            "Give",
            f"take away, remove, lose, deduct, dock, subtract + {FATE_POINT}",
            cues={"holder": "from"},
            finish=meanings.taken_away,
        ),
        Usual("Give", f"take + from, off + {FATE_POINT}", finish=meanings.taken_away),
        Usual(
            "Give",
            FATE_POINT,
            extras={"change": WholeNumber()},
            cues={"change": "+"},
            finish=meanings.has_amount,
        ),
        Usual(
            "Give", f"{FATE_POINT} + to", finish=lambda v, c: meanings.gm_only(meanings.one_point(v, c), c)
        ),
        Usual("Give", f"set + {FATE_POINT}", finish=meanings.set_to),
        # A point "for +1" buys a bonus, which `spend` does not give.
        Usual("Spend", also=FATE_POINT, finish=lambda v, c: None if any(w[0] == "+" for w in c.words) else v),
        Usual("Spend", f"spend, pay, use, burn + {FATE_POINT}", finish=meanings.one_point),
        # Sheets
        Usual(
            "RateTrait",
            "set, make, rate, put, take, pick, choose, last, remaining",
            cues={"actor": "for"},
            finish=lambda v, c: v if v.get("trait") in c.state.settings.trait_names() else None,
        ),
        Usual("RateTrait", "has, now has, give, get, add, bump, raise", finish=meanings.rated_by_the_gm),
        Usual(
            "CorrectRatings", "has, now has", finish=lambda v, c: v if len(v.get("traits", ())) > 1 else None
        ),
        Usual("RateTrait", NO_VERB, finish=meanings.has_a_rating),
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
        Usual("UseStunt", finish=meanings.adds_to_no_roll),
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
        Usual(
            "AdvanceSkill AdvanceSwap AdvanceAspect AdvanceRefresh AdvanceStunt",
            also="session, scenario, end of session, end of scenario, breakthrough",
        ),
        Usual(
            "AdvanceSkill",
            extras={"rating": WholeNumber(1)},
            cues={"rating": "to"},
            finish=meanings.one_higher,
        ),
        Usual("AdvanceRefresh", "raise, increase, improve + refresh", also="milestone, advance, one, by 1"),
        Usual("AdvanceSwap", "swap, switch", also="milestone, advance, next session"),
        Usual(
            "AdvanceAspect",
            "rewrite, change, reword",
            cues={"name": "to, as, into"},
            also="milestone, advance",
        ),
        Usual(
            "EndSession", "milestone, minor milestone", also="award, reach, everyone, everybody, hit, call"
        ),
        Usual("EndScenario", "breakthrough, significant milestone", also="award, reach, everyone, hit, call"),
        Usual("EndArc", "major milestone", also="award, reach, everyone, hit, call"),
        Usual("TakeConsequence", also="suffer, mark, take, get, consequence", cues={"actor": "for"}),
        Usual("TakeConsequence", "take, suffer, eat"),
        Usual("Recover", "clear, remove, heal, erase", also="consequence"),
        Usual("Recover Treat Heal", also="consequence, wound, injury"),
        # Turns, zones and contests
        Usual("Resolve Stand", also=THE_ROLL),
        Usual("Resolve Stand", SATISFIED, owed=True),
        Usual("Resolve Stand", "take, keep + failure, fail, tie, success, outcome, loss", owed=True),
        Usual(
            "Resolve", "keep, fail, moving on, move on, let it fail, not worth", also=FATE_POINT, owed=True
        ),
        Usual(
            "Resolve Stand",
            "keep, take, stick with, stay at, stand on, settle for, live with",
            owed=True,
            extras={"kept": WholeNumber()},
            finish=meanings.keeps_the_total,
        ),
        Usual("Resolve", "fail, failure, stands, thats final", finish=meanings.called_by_the_gm),
        Usual("Resolve Stand", also="fail, moving on"),
        Usual("Resolve", "close + roll"),
        Usual(
            "Advantage Maneuver",
            "put, place, make, knock, trip, distract, disarm, feint",
            finish=meanings.has_a_name_and_trait,
        ),
        Usual(
            "Advantage Maneuver",
            also="distract, feint, disarm, trip, set up, put, create, place, leave",
            cues={"owner": "_"},
        ),
        Usual(
            "Advantage Maneuver",
            "get, gain, earn, add, stack, build, for + free invoke, free invocation, another invoke",
            cues={"name": "on"},
            finish=meanings.on_an_aspect_in_play,
        ),
        Usual(
            "Advantage Maneuver",
            "set up, create, give, give us, leave, fill, get, gain, make, put, place, establish",
            cues={"zone": "_", "name": "with"},
            finish=meanings.has_a_title_and_trait,
        ),
        Usual(
            "Advantage Maneuver",
            CREATE_AN_ADVANTAGE,
            cues={"name": "on"},
            also="free invoke",
            finish=meanings.on_an_aspect_in_play,
        ),
        Usual("Advantage Maneuver", cues={"name": "for"}),
        Usual("AddAspect AddSituation", finish=meanings.not_rolled_for),
        Usual("Advantage Maneuver", "make, add, set up, establish + aspect", finish=meanings.has_trait),
        Usual("Discover", "discover, uncover, learn", also="aspect, one of", cues={"owner": "_, about"}),
        Usual("Declare", "declare that"),
        Usual("EndSession", also="milestone, minor milestone"),
        Usual("Resolve", "settle, finalize, finalise, apply", also="attack"),
        Usual(
            "Pass",
            also="turn, initiative, done, next, end turn, over, baton, go, nothing, action",
            cues={"successor": "to"},
        ),
        Usual(
            "Pass",
            "next, end turn, done, turn over, turn done, skip, skip turn, hold, do nothing, hand over, hand off, over"
            " to, thats my turn, finish turn, hold back, skip to",
        ),
        Usual(
            "Pass",
            "next, turn, youre up, your go, is up, 's up, you go",
            subject="successor",
            also="youre, act, pass, done, end turn, skip, hold",
            finish=lambda v, c: v if "successor" in v else None,
        ),
        Usual(
            "Guard",
            "full defense, full defence, total defense, total defence, all out defense, all out defence, defensive,"
            " extended defense, extended defence",
            narrated=True,
            also="take, turn, round, exchange, action",
        ),
        Usual(
            "Concede",
            also="conflict, fight, combat, battle, duel, offer, want",
            cues={"terms": "terms, if, but, and"},
        ),
        Usual("Concede", "give up, give in, surrender, yield, concession"),
        Usual(
            "Move",
            narrated=True,
            cues={"zone": "to, into, toward, towards"},
            also="one zone, free, down, out",
        ),
        Usual(
            "Move",
            "go, walk, run, head, step, enter, climb, dash, rush, retreat, fall back, sneak, slip, creep, crawl,"
            " wander, stroll, hurry, bolt, scramble, stumble, edge, make my way, return, descend",
        ),
        Usual(
            "Move",
            "flee, back, withdraw, duck, dive, jump, drop, follow, chase, leg it, make a break",
            finish=lambda v, c: v if "zone" in v else None,
        ),
        Usual("Place", "put, move, start, is in"),
        Usual("Place", "is + in, on, at", also="out, down, over", finish=meanings.gm_only),
        Usual("DrawZones", also="three, two, four, five"),
        Usual(
            "DrawZones",
            "zone",
            extras={"zone": Prose(200, "a name"), "beside": Ref("zone")},
            cues={
                "zone": "_",
                "beside": "next to, adjacent to, off, beside, connected to, above, below, behind",
            },
            cued=("beside",),
            finish=meanings.one_zone,
        ),
        Usual("DrawBorder", "connect, link, adjacent, next to", also="between"),
        Usual("DrawBorder", also="between, add"),
        Usual(
            "DrawBorder",
            "barrier + between",
            also="put, place, set",
            cues={"barrier": "_, of, strength"},
            finish=meanings.gm_only,
        ),
        Usual("TurnConflict", "conflict, fight + turn, become, change, switch"),
        Usual("StartContest", also="between", cues={"goal": "first to, _ victory, _ win"}),
        Usual("StartChallenge", also=START),
        Usual("Exchange", also="settle, resolve, end, next, score"),
        Usual(
            "DealHit",
            cues={"shifts": "for, _ stress, _ damage, _ shift hit", "total": "for, _ damage, _ shift"},
            also="hit, deal, take, trap",
        ),
    ),
)
