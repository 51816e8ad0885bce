"""The usual words of Fate's Edge. Those for XP and downtime are in usual_growth.py."""

from collections.abc import Iterator

from fatelog.domain.campaign.usual_words import ROLL, SATISFIED, SECRET_ROLL, SECRETLY, THE_ROLL, correction
from fatelog.domain.language.everyday.usual import NO_VERB, Dialect, Usual
from fatelog.domain.language.kinds import OneOf, Ref, WholeNumber
from fatelog.domain.language.lists import Many

from . import usual_meanings as means
from . import usual_pools as pools
from .state import Edge
from .usual_deeds import acting_on_a_bond, deed
from .usual_growth import EVERYBODY, GROWTH

_BOON = "boon"
_BEAT = "beat, story beat, sb"
_SPEND = "spend, use, burn, pay, blow, cash in"
_GAIN = "take, get, gain, suffer, mark, add, deal, give, receive, apply, put, cost, do, inflict, tick"
_A_BOON = f"{_SPEND}, boon, 1 boon, one boon, one of my boon, last boon, another boon, other boon"
_TRAIT = Ref("trait", of="actor")
_CHECK = f"{ROLL}, check, test, try, attempt"
_SCENERY = "ward, light, heavy, minor, major, choice, hands, mend, strain, flaw, wonder, settle, the body, the spirit"
"""Words of a story that are, or look like, words of the rules which have no part in a roll."""
_HELP = "help, assist, aid"
_HELPING = f"{_HELP}, help out, help me, assist me, lend a hand, give me a hand, back me up"
_GIVING = "give, pass, hand, share, send, toss, throw, lend, transfer, donate, slide, offer"
_RELIEF = (
    "recover, clear, remove, lose, heal, reduce, reset, restore, unmark, shake off, take off, drop, gone"
)
_AT_A_DIE = (
    "die, dice, failed, failure, fail, miss, showing, of my, one of, lowest, worst, highest, yes, both, all"
)


def _concerns(state: Edge, entry: str) -> Iterator[str]:
    for roll in state.open_rolls:
        if roll.id == entry:
            yield from filter(None, (roll.hand.character, roll.opponent))


_ROLLS = (
    Usual(
        "Check Oppose CastSpell",
        narrated=True,
        cued=("assistant", "their_trait", "aid"),
        extras={"with_trait": _TRAIT, "their_trait": Ref("trait")},
        cues={
            "traits": "roll, r",
            "with_trait": "_, with, using, use, on, off, but, but with, but using, but use, but on, but off",
            "their_trait": "against, vs, versus, opposed by",
            "dv": "at dv, at difficulty, at dc, at a dv, need, _ successes needed",
            "opponent": "vs, versus, opposed by, contested by",
            "extra": "+, _ extra dice, _ extra die, _ bonus dice, _ bonus die, _ die, _ d",
            "boon": "spend boon, use boon, spend 1 boon, spend one boon, burn boon, with boon, 1 boon",
            "sources": "_, with, use",
            "aid": "_ dice of help, _ assist dice",
            "position": "_, from, at, in",
            "assistant": ", ".join(f"_ {each}" for each in _HELPING.split(", ")),
        },
        also=f"{ROLL}, make, try, attempt, test, action, position, improve, raise, bump, better, pool, use, skill,"
        " attribute, raw, straight, flat, plain, alone, only, no skill, without skill, untrained, unskilled,"
        " im untrained, no ranks, opposed, contested, get, for the assist, for the help, for helping, from the assist",
        finish=pools.whole_pool,
    ),
    Usual("Check Oppose CastSpell", finish=pools.helped_once),
    Usual("Check Oppose CastSpell", finish=pools.stated_once),
    Usual("Check CastSpell", finish=pools.one_opposition),
    Usual("Check Oppose OfferHelp", also=_SCENERY),
    Usual("Check", _CHECK, finish=means.has("traits")),
    Usual(
        "Check",
        "attack, strike, hit, shoot, stab, swing, slash, punch, lunge, charge, fire, smash, grapple, tackle, shove,"
        " smack, bash, kick, go for",
        cues={"opponent": "_, at"},
        finish=means.has("traits"),
    ),
    Usual("Check", "on, at", cues={"opponent": "_"}, finish=pools.on_a_foe),
    Usual("Check", "against, vs", finish=pools.against_a_thing),
    Usual("Check", "cast a spell, to cast", finish=pools.a_spell_with_no_tags),
    Usual(
        "Check",
        "heal, first aid, medicine",
        cues={"patient": "_, on"},
        extras={"patient": Ref("character")},
        finish=pools.as_a_healer,
    ),
    Usual("Check", NO_VERB, finish=pools.by_its_pool_alone),
    Usual(
        "Check",
        cues={"opponent": "lie to, talk to, speak to", "actor": "for"},
        finish=pools.not_an_answer,
    ),
    Usual(
        "Oppose",
        also="check, attack, back",
        extras={"to_beat": WholeNumber(0)},
        cues={"actor": "for", "to_beat": "_, against, vs, dv, beat, to beat, _ successes"},
        implied={"traits": pools.usual_answer},
        finish=pools.against_their_successes,
    ),
    Usual("Oppose", f"{ROLL}, try, check, defend, resist, counter, contest, respond, answer", owed=True),
    Usual("Oppose", "dodge, parry, block", owed=True, finish=means.has("traits")),
    Usual("Oppose", NO_VERB, owed=True, finish=means.has("traits")),
    Usual(
        "CastSpell",
        also="spell, tag, free, a spell, a ward, her hands, his hands, my hands",
        cues={"opponent": "at, on, around", "traits": "_", "tags": "tags"},
        finish=pools.whole_spell,
    ),
    Usual("CastSpell", "spell, weave, conjure, [", finish=pools.in_brackets),
    Usual("CastSpell", "cast + on, at, around, over", finish=pools.at_a_thing),
    Usual("CastSpell", finish=pools.at_a_foe),
    *(
        Usual(
            "HiddenRoll",
            verb,
            needs_actor=True,
            extras={"traits": Many(_TRAIT, "+"), "dv": WholeNumber(1)},
            cues={"traits": "_", "dv": "vs, dv", "actor": "for"},
            finish=pools.secret_pool,
        )
        for verb in (SECRET_ROLL, f"{ROLL} + {SECRETLY}")
    ),
    Usual(
        "OfferHelp",
        narrated=True,
        extras={"how": Many(_TRAIT, "+")},
        cues={"how": "_, with, using", "ally": "to, for"},
        also="next, roll, check, out, +1, +1 die, 1 die, die, extra die, give, can, try, add",
        implied={"ally": means.the_other_player},
        finish=means.as_a_helper,
    ),
    Usual("OfferHelp", "lend, give + a hand"),
    Usual(
        "OfferHelp",
        "give, add + +1 die, 1 die, a die, extra die",
        finish=lambda v, c: None if c.seat.gm else v,
    ),
    Usual("OfferHelp", "back her up, back him up, pitch in"),
)

_OPEN_ROLLS = (
    Usual("Amend", also="was", implied={"actor": means.rollers}),
    Usual(
        "Amend",
        "meant, should be, should have been, forgot, change",
        also="sorry, oops, wait, use, add, roll",
        cues={"extra": "+, _ die, _ dice"},
    ),
    Usual(
        "Amend",
        "give, add, take, get, roll + extra die, bonus die, another die, one more die, +1 die, 1 die, a die",
        cues={"actor": "to, for"},
        sets={"extra": 1},
    ),
    Usual(
        "Amend",
        "make, set, change, lower, raise, drop, bump, call, actually + dv, difficulty, dc",
        also="only, instead",
        cues={"dv": "_, to"},
        finish=means.has("dv"),
    ),
    Usual(
        "Amend",
        "dv, difficulty, dc",
        also="only, should be, should have been, instead",
        cues={"dv": "_"},
        finish=lambda v, c: v if c.seat.gm and "dv" in v else None,
    ),
    Usual(
        "Reroll",
        also=f"{_A_BOON}, {_AT_A_DIE}, again, try, w/, one short, one die, 1 die, one failure, one failed,"
        " 1 failure, 1 failed",
        extras={"amount": WholeNumber(2)},
        cues={
            "amount": "_ boon, _ dice, _ failures, _ failed, _ of my boon",
            "face": "on, for, showing",
            "others": "_",
        },
        finish=means.dice_to_reroll,
    ),
    Usual("Reroll", "re roll, rr, rethrow"),
    Usual("Reroll", "reroll two dice, reroll 2 dice", finish=lambda v, c: {"amount": 2} | v),
    Usual(
        "Reroll",
        "boon + again, another go, another try, another shot, second chance, redo, retry, fix, get rid of, success",
        also="roll, throw, one, 1, another, more, third, extra",
    ),
    Usual("Reroll", _BOON, also="roll, improve", finish=means.on_a_failure),
    Usual(
        "Resolve",
        also=f"{THE_ROLL}, partial, boon, save, keep, hold, clean, as is, no boon, not spending, no need, can,"
        " not worth a boon, for later, rather",
        extras={"successes": WholeNumber(0)},
        cues={"successes": "with, _ success, _ hit"},
        finish=means.as_it_stands,
    ),
    Usual("Resolve", "partial, miss", finish=lambda v, c: v if c.seat.gm and c.state.open_rolls else None),
    Usual(
        "Resolve", "lock in, let stand", finish=lambda v, c: v if c.seat.gm and c.state.open_rolls else None
    ),
    Usual("Resolve", "partial, miss, happy with, go with, stay with, stick with", also="take", owed=True),
    Usual("Resolve", "close, settle, finalise, finalize, finish, lock, end, confirm + roll"),
    Usual(
        "Resolve",
        f"{SATISFIED}, take the partial, take the miss, is fine, keep, partial it is, moving on, move on, live with,"
        " settle, settle for, confirm, pass, no boon, not rerolling, wont reroll, dont reroll, not spending,"
        " not going to reroll, not gonna reroll, skip reroll, no need to reroll, dont want to reroll,"
        " save boon, go with it, go with that, partial works, so be it, no thanks, lock in, finalise, finalize",
        owed=True,
    ),
    Usual("SetNextPosition", also="set, put, next, action, roll"),
    Usual("SetNextPosition", "next roll, next action, next check"),
    Usual("SetNextPosition", NO_VERB, finish=lambda v, c: v if c.seat.gm and len(v) == 2 else None),
    Usual("Tick", "rises, go up, move up, progress", finish=means.has("timer", "segments")),
    Usual("EndTimer", "get rid of, scrap", finish=means.has("timer")),
    Usual("StartTimer", "timer add, clock add, timer new, clock new, timer create, clock create"),
    Usual("Push", also=f"{ROLL}, on, rush"),
    Usual("Push", ROLL, owed=True),
)

_BOONS_AND_BEATS = (
    Usual(
        "GiveBoons", also=f"{_BOON}, {EVERYBODY}, another, extra, more", narrated=True, finish=means.the_party
    ),
    Usual(
        "GiveBoons",
        f"give, award, grant, get, gain, earn, worth, add, receive, take a, take one, take 1, have a + {_BOON}",
        finish=means.by_the_gm,
    ),
    Usual(
        "GiveBoons", _BOON, extras={"change": WholeNumber()}, cues={"change": "+"}, finish=means.changed_by
    ),
    Usual("GiveBoons", also="bond, worth", finish=means.granted),
    correction("boons"),
    Usual(
        "Adjust",
        _BOON,
        also="take, lose, remove, away",
        extras={"less": WholeNumber(1), "change": WholeNumber(-100, -1)},
        cues={"character": "from"},
        finish=means.taken_away,
    ),
    Usual("GiveBoons", f"{_BOON} + for, to, each, all round", finish=means.by_the_gm),
    Usual(
        "Gift",
        also=f"{_BOON}, of my, of mine, both, all, bonded, bond, last, spare, for the reroll, to reroll,"
        " so she can reroll, so he can reroll, so you can reroll",
        cues={"amount": "_ boon"},
        implied={"ally": means.the_other_player},
        finish=means.as_a_gift,
    ),
    Usual("Gift", "have, take, can have, can use + one of mine", subject="ally", finish=means.has("ally")),
    Usual("Gift", f"{_GIVING} + {_BOON}"),
    Usual(
        "Gift",
        f"have, take, get, can have, can take, can use + {_BOON}",
        subject="ally",
        finish=means.of_ones_own,
    ),
    Usual(
        "Gift",
        f"{_BOON} + to, for, from me",
        finish=lambda v, c: v if "ally" in v and not c.seat.gm else None,
    ),
    Usual(
        "SpendBoons",
        f"remove, lose, subtract + {_BOON}",
        finish=lambda v, c: None if c.seat.gm else {"amount": 1} | v,
    ),
    Usual(
        "SpendBoons",
        _BOON,
        extras={"change": WholeNumber(-100, -1)},
        finish=lambda v, c: None if c.seat.gm else means.lessened("amount")(v, c),
    ),
    Usual("SpendBoons", f"{_SPEND} + {_BOON}", cues={"purpose": "on, to"}, finish=means.for_the_story),
    Usual(
        "SpendBeats",
        also="gm, of my, another, more, all, both, last, banked, worth of",
        cues={"purpose": "on, to, _"},
        finish=means.beats_counted,
    ),
    Usual("SpendBeats", f"{_SPEND}, spent, drop, cash + {_BEAT}"),
    Usual(
        "SpendBeats", _BEAT, extras={"change": WholeNumber()}, cues={"change": "+"}, finish=means.beats_spent
    ),
    Usual("BankBeats", also="gm, another, more, extra, pool, bank"),
    Usual(
        "BankBeats", f"bank, add, gain, take, get, give me, give myself + {_BEAT}", finish=means.one("amount")
    ),
    Usual("BankBeats", f"{_BEAT} + for me, to me, for gm, to gm, more, another", finish=means.by_the_gm),
    Usual(
        "BankBeats", _BEAT, extras={"change": WholeNumber(1)}, cues={"change": "+"}, finish=means.changed_by
    ),
    Usual("Activate", also=f"{_A_BOON}, asset, mend, repair", narrated=True),
    Usual("Activate", "use, call on, tap, fire up, draw on, bring in"),
    Usual("Activate", _BOON, finish=means.has("asset")),
    Usual("Activate", "activate, use + asset", implied={"asset": means.assets}),
    Usual(
        "ActOnBond",
        "bond",
        also="act, use, invoke, trigger, claim, boon",
        cues={"ally": "with", "description": "by"},
        implied={"ally": means.bonded},
        finish=lambda v, c: v if c.words & {":", "by"} and v.get("ally") != v.get("actor") else None,
    ),
)

_HARM = (
    Usual("Recover", also=f"{_A_BOON}, 1, one, point"),
    Usual(
        "Recover",
        f"{_RELIEF}, negate, cancel, ignore, get rid of, shrug off, boon + fatigue",
        finish=means.paid_for,
    ),
    Usual(
        "Hit MarkFatigue",
        also=f"{EVERYBODY}, another, more",
        cues={"character": "for"},
        finish=means.the_party,
    ),
    Usual("Hit MarkFatigue", finish=means.suffered),
    Usual(
        "Hit",
        cues={"level": "for, harm, _ harm, _ damage, _ dmg"},
        also="harm, level, damage, before armour, before armor, apply armour, apply armor",
    ),
    Usual(
        "Hit",
        "hit, strike, stab, deal, cut, catch",
        extras={"attacker": Ref("character")},
        cues={"attacker": "by"},
        subject="attacker",
        finish=means.has("attacker", "character", "level"),
    ),
    Usual("Hit", "harm, damage, dmg, wound", also=_GAIN),
    Usual("Hit", "take, suffer, deal, mark + harm, damage", narrated=True, finish=means.one("level")),
    Usual("Hit", "hurt, wounded, injured + harm", finish=means.has("level")),
    Usual("Hit", "harm + to, on, for", narrated=True, finish=means.has("level")),
    Usual("MarkFatigue", also=f"{_GAIN}, point, level, box"),
    Usual("MarkFatigue", "fatigue + to, on", narrated=True),
    Usual("MarkFatigue", "take, mark, suffer, gain, get, cost + fatigue", narrated=True),
    Usual(
        "Heal",
        also="harm, level, by, step, all, fully, full, completely, back, down",
        extras={"to": WholeNumber(0), "old": WholeNumber(1)},
        cues={"to": "to, to harm", "old": "from, from harm", "character": "from, off", "levels": "by"},
        finish=means.healed_to,
    ),
    Usual("Heal", "heal, recover, reduce, lower, drop, lose, down, ease, take off + harm"),
    Usual("Heal", "healed, patched up, cure"),
    Usual("Heal", "clear, remove, reset + harm", finish=means.all_harm),
    Usual(
        "Heal",
        "harm",
        extras={"change": WholeNumber()},
        cues={"change": "+"},
        finish=means.lessened("levels"),
    ),
    correction("harm", "fatigue"),
    Usual(
        "Adjust",
        _RELIEF,
        extras={"field": OneOf("fatigue"), "value": WholeNumber(1), "less": WholeNumber(1)},
        cues={"character": "from, off", "less": "_, by"},
        also="all, all of, point, level",
        cued=("value",),
        finish=means.relieved,
    ),
    Usual(
        "Adjust",
        "fatigue",
        extras={"value": WholeNumber(-100, -1)},
        cues={"value": "_"},
        finish=lambda v, c: (
            v | {"field": "fatigue", "value": str(v["value"]), "reason": "a correction"}
            if c.seat.gm and "value" in v and "field" not in v
            else None
        ),
    ),
    Usual(
        "TakeRest",
        also=f"{EVERYBODY}, take, 1, one, good, get, full, have, whole, proper, fatigue, clear, recover, sit, down",
        narrated=True,
        cued=("company",),
        finish=means.in_company,
    ),
    Usual(
        "TakeRest",
        "sleep, camp, bed down, turn in, hole up, bunk down, spend the night, stay the night, rest till morning,"
        " rest until morning, rest until dawn",
        also="make, till morning, until morning, till dawn, until dawn, off",
        sets={"length": "night"},
    ),
    Usual(
        "TakeRest",
        "breather, catch breath, nap, rest a bit, rest a while, rest for a bit, rest for a while,"
        " rest up for a bit",
        also="bit, while, moment",
        sets={"length": "hour"},
    ),
)

DIALECT = GROWTH + Dialect(
    concerns=_concerns,
    deeds=(acting_on_a_bond, deed),
    unsaid=("bad_pool", "bad_tags"),
    weighty="cast, boon, extra die, bonus die, sb, story beat, xp, harm, desperate, dominant, controlled",
    synonyms={
        "boons": "boon",
        "beats": _BEAT,
        "story beats": "sb, beats",
        "position": "pos",
        "timer": "clock",
        "assist": "assisted by, helped by, help from, assist from, assistance from, assistance, aided by, help, aid",
        "extra": "bonus",
        "piercing": "armour piercing, armor piercing, ap, ignore armour, ignore armor, no armour, no armor,"
        " through armour, through armor, bypass armour, bypass armor, past armour, past armor",
        "night": "overnight, long, full, sleep",
        "hour": "short, quick, brief",
        "deception": "deceive",
        "insight": "perception, investigation",
        "sway": "persuasion, intimidation",
    },
    usual=(*_ROLLS, *_OPEN_ROLLS, *_BOONS_AND_BEATS, *_HARM),
)
