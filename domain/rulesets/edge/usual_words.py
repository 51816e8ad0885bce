"""The usual words of Fate's Edge."""

from collections.abc import Iterator

from fatelog.domain.campaign.usual_words import (
    ROLL,
    SATISFIED,
    SECRET_ROLL,
    SECRETLY,
    START,
    THE_ROLL,
    correction,
)
from fatelog.domain.language.everyday.context import ReadingContext
from fatelog.domain.language.everyday.english import ARTICLES, LINKS
from fatelog.domain.language.everyday.usual import NO_VERB, Dialect, Finish, Usual, Values
from fatelog.domain.language.kinds import OneOf, Ref, WholeNumber
from fatelog.domain.language.lists import Many

from .rolling.hand import LEAST_SUCCESS
from .state import Edge

_BOON = "boon"
_BEAT = "beat, story beat, sb"
_SPEND = "spend, use, burn, pay"
_GAIN = "take, get, gain, suffer, mark, add, deal, give, receive"
_A_BOON = f"{_SPEND}, boon, 1 boon, one boon"
_POOL = {"traits": Many(Ref("trait", of="actor"), "+")}


def _one(field: str) -> Finish:
    return lambda values, context: {field: 1} | values


def _has(*fields: str) -> Finish:
    return lambda values, context: values if all(field in values for field in fields) else None


def _attribute_first(values: Values, context: ReadingContext) -> Values:
    attributes = context.state.settings.attributes
    traits = sorted(values.get("traits", ()), key=lambda trait: trait not in attributes)
    return values | {"traits": tuple(traits)} if traits else values


def _secret_pool(values: Values, context: ReadingContext) -> Values | None:
    """A secret check is a free roll of the pool, since a check's Story Beats and Boons would give it away."""
    if "traits" not in values or "formula" in values:
        return None
    if "actor" not in values:
        return values
    size = max(1, sum(context.rating(values["actor"], trait) for trait in values["traits"]))
    label = " and ".join(trait.title() for trait in values["traits"])
    against = f" vs {values['dv']}" if "dv" in values else ""
    return values | {"formula": f"{size}d10>{LEAST_SUCCESS}[{label}]{against}"}


def _failed_faces(values: Values, context: ReadingContext) -> list[int]:
    hands = (hand for roll in context.state.open_rolls for hand in (roll.hand, roll.opposition) if hand)
    return sorted(
        {face for h in hands if h.character == values.get("actor") for face in h.dice if face < LEAST_SUCCESS}
    )


def _any_failure(values: Values, context: ReadingContext) -> list[int]:
    """One failed die is as good as another to roll again, since a 1 gives its Story Beat either way."""
    return _failed_faces(values, context)[-1:]


def _marked(values: Values, context: ReadingContext) -> Values | None:
    """A line that clears Fatigue is not to be offered one that marks it."""
    return (
        values
        if context.words.isdisjoint(("clear", "clears", "recover", "recovers", "remove", "loses"))
        else None
    )


def _relieved(values: Values, context: ReadingContext) -> Values | None:
    """The GM takes Fatigue away by a correction, which costs no Boon. With no number, all of it goes."""
    if "less" not in values and (sheet := context.state.characters.get(values.get("character"))):
        values = values | {"less": 1 if context.words & {"a", "one"} else sheet.fatigue}
    if not context.seat.gm or not {"field", "less"} <= values.keys() or "value" in values:
        return None
    return {"reason": "a correction"} | values | {"value": f"-{values['less']}"}


def _all_harm(values: Values, context: ReadingContext) -> Values:
    sheet = context.state.characters.get(values.get("character"))
    one = not context.words.isdisjoint(("a", "level"))
    return {"levels": sheet.harm} | values if sheet and sheet.harm and not one else values


def _lowest(values: Values, context: ReadingContext) -> Values | None:
    faces = _failed_faces(values, context)
    return {"face": faces[0]} | values if faces else None


def _by_a_player(values: Values, context: ReadingContext) -> Values | None:
    return {"amount": 1} | values if "actor" in values else None


def _by_the_gm(values: Values, context: ReadingContext) -> Values | None:
    return {"amount": 1} | values if context.seat.gm else None


def _as_boons(values: Values, context: ReadingContext) -> Values | None:
    price = context.state.settings.boons.per_xp
    boons = values.get("boons", values.get("xp", 1) * price)
    return values | {"boons": boons} if values.get("xp") in (None, boons // price) else None


def _single_words(values: Values, context: ReadingContext) -> Values | None:
    return (
        None
        if any(" " in tag or tag.lower() in LINKS | ARTICLES for tag in values.get("tags", ()))
        else values
    )


def _not_an_answer(values: Values, context: ReadingContext) -> Values | None:
    """Whoever must oppose a check makes no other."""
    waiting = (roll.opponent for roll in context.state.open_rolls if not roll.opposition)
    return None if values.get("actor", "") in waiting else values


def _rollers(values: Values, context: ReadingContext) -> list[str]:
    return [roll.hand.character for roll in context.state.open_rolls]


def _for_the_story(values: Values, context: ReadingContext) -> Values | None:
    """A Boon for Position or a failed die goes with a roll. Spent by itself, it would buy nothing."""
    for_a_roll = context.words & {"position", "roll", "reroll", "die", "dice"} or (
        "purpose" not in values and _failed_faces(values, context)
    )
    return None if for_a_roll else {"amount": 1} | values


def _paid_for(values: Values, context: ReadingContext) -> Values | None:
    """Only a line that names the Boon may spend it."""
    return None if context.words.isdisjoint(("boon", "boons")) else values


def _alone(values: Values, context: ReadingContext) -> Values | None:
    together = not context.words.isdisjoint(("we", "us", "everyone", "party", "all", "both"))
    return None if together and not context.seat.gm else values


def _two_players(values: Values, context: ReadingContext) -> Values | None:
    return values if sum(each.pc for each in context.state.characters.values()) == 2 else None


def _one_step(values: Values, context: ReadingContext) -> Values | None:
    rating = context.rating(values.get("actor", ""), values.get("trait", ""))
    fits = values.get("to") in (None, rating + 1) and values.get("old") in (None, rating)
    return values if "trait" in values and fits else None


def _concerns(state: Edge, entry: str) -> Iterator[str]:
    for roll in state.open_rolls:
        if roll.id == entry:
            yield from filter(None, (roll.hand.character, roll.opponent))


DIALECT = Dialect(
    concerns=_concerns,
    weighty="boon, extra die, bonus die, sb, story beat, xp, harm, desperate, dominant, controlled",
    synonyms={
        "boons": "boon",
        "beats": _BEAT,
        "story beats": "sb, beats",
        "xp to spend": "xp, experience, exp",
        "position": "pos",
        "timer": "clock",
        "assist": "assisted by, helped by, help from, assist from, help, aid",
        "extra": "bonus",
        "piercing": "armour piercing, armor piercing, ap, ignore armour, ignore armor",
        "rush": "rushed, haste",
        "night": "overnight, long, full, sleep",
        "hour": "short, quick",
        "efficient": "efficiently",
        "intensive": "intensively",
        "holding": "asset, follower",
        "holdings": "assets, followers",
        "all": "everyone, everybody, party, each, group",
        "award": "give, grant, get, gain, earn",
        "deception": "deceive",
    },
    usual=(
        Usual(
            "Check Oppose CastSpell",
            narrated=True,
            cued=("assistant",),
            cues={
                "traits": "roll, r",
                "dv": "at dv, at difficulty",
                "opponent": "vs, versus, opposed by",
                "extra": "+, _ extra dice, _ extra die, _ bonus dice, _ bonus die, _ die, _ d",
                "boon": "spend boon, use boon, spend 1 boon, burn boon",
                "sources": "_, with, use",
                "position": "_",
            },
            also=f"{ROLL}, make, try, attempt, test, action, position, improve, raise, pool, use",
            finish=_attribute_first,
        ),
        Usual("Check", f"{ROLL}, test, try, attempt", finish=_has("traits")),
        Usual(
            "Check",
            "attack, strike, hit, shoot, stab, swing",
            cues={"opponent": "_, at"},
            finish=_has("traits"),
        ),
        Usual(
            "Check",
            NO_VERB,
            finish=lambda v, c: v if len(v.get("traits", ())) > 1 or {"traits", "dv"} <= v.keys() else None,
        ),
        Usual("Check", cues={"opponent": "lie to, talk to, speak to, on"}, finish=_not_an_answer),
        Usual("Oppose", first_way=True, also="check, attack", cues={"actor": "for"}),
        Usual("Oppose", f"{ROLL}, try, defend, resist, counter, contest, dodge, parry, block", owed=True),
        Usual("Oppose", NO_VERB, owed=True, finish=_has("traits")),
        Usual("CastSpell", also="spell", cues={"opponent": "at, on"}, finish=_single_words),
        *(
            Usual(
                "HiddenRoll",
                verb,
                needs_actor=True,
                extras=_POOL | {"dv": WholeNumber(1)},
                cues={"traits": "_", "dv": "vs, dv", "actor": "for"},
                finish=_secret_pool,
            )
            for verb in (SECRET_ROLL, f"{ROLL} + {SECRETLY}")
        ),
        Usual(
            "Amend",
            "meant, should be, should have been, forgot, change",
            also="sorry, oops, wait, use, add",
            cues={"extra": "+"},
        ),
        Usual("Amend", also="was"),
        Usual(
            "Amend",
            "give, add, take, get + extra die, bonus die, another die, one more die",
            cues={"actor": "to, for"},
            sets={"extra": 1},
        ),
        Usual(
            "Reroll",
            also=f"{_A_BOON}, die, dice, failed, failure, showing, of my",
            implied={"face": _any_failure},
        ),
        Usual("Amend", implied={"actor": _rollers}),
        Usual(
            "Amend",
            "make, set, change, lower, raise, actually + dv, difficulty, dc",
            cues={"dv": "_, to"},
            finish=_has("dv"),
        ),
        Usual(
            "Amend",
            "dv, difficulty, dc",
            cues={"dv": "_"},
            finish=lambda v, c: v if c.seat.gm and "dv" in v else None,
        ),
        Usual(
            "Resolve", "partial, miss", finish=lambda v, c: v if c.seat.gm and c.state.open_rolls else None
        ),
        Usual("Reroll", "re roll, rr"),
        Usual("Resolve", "close + roll"),
        Usual("Reroll", "boon on", finish=_has("face")),
        Usual("Reroll", "boon on + lowest, worst", finish=_lowest),
        Usual("Reroll", "reroll, re roll + lowest, worst", finish=_lowest),
        Usual("Resolve", also=f"{THE_ROLL}, partial, boon, save, keep"),
        Usual(
            "Resolve",
            f"{SATISFIED}, take the partial, take the miss, is fine, keep, partial it is, moving on",
            owed=True,
        ),
        # Boons and Story Beats
        Usual("GiveBoons", also=_BOON, narrated=True),
        Usual("GiveBoons", f"give, award, grant, get, gain, earn, add, receive + {_BOON}", finish=_by_the_gm),
        Usual(
            "GiveBoons",
            _BOON,
            extras={"change": WholeNumber()},
            cues={"change": "+"},
            finish=lambda v, c: v | {"amount": v["change"]} if "change" in v else None,
        ),
        Usual("GiveBoons", f"{_BOON} + for, to", finish=_by_the_gm),
        Usual("Gift", also=f"{_BOON}, of my"),
        Usual("Gift", f"give, pass, hand, share, send + {_BOON}", finish=_by_a_player),
        Usual("SpendBoons", f"{_SPEND} + {_BOON}", cues={"purpose": "on, to"}, finish=_for_the_story),
        Usual("SpendBeats", f"{_SPEND} + {_BEAT}", cues={"purpose": "on, to, _"}, finish=_one("amount")),
        Usual(
            "SpendBeats",
            _BEAT,
            cues={"purpose": ":"},
            finish=lambda v, c: v if c.seat.gm and v.get("amount", 0) > 0 and "purpose" in v else None,
        ),
        Usual("BankBeats", f"bank, add, gain, take, get + {_BEAT}", also="gm", finish=_one("amount")),
        Usual(
            "BankBeats",
            _BEAT,
            extras={"change": WholeNumber(1)},
            cues={"change": "+"},
            finish=lambda v, c: v | {"amount": v["change"]} if "change" in v else None,
        ),
        Usual(
            "Convert",
            "convert, trade, exchange, turn, cash in",
            extras={"xp": WholeNumber(1)},
            cues={"xp": "_ xp"},
            also="xp, boon",
            finish=_as_boons,
        ),
        Usual("Activate", also=f"{_A_BOON}, asset, mend, repair", narrated=True),
        Usual("Activate", "use, call on, tap"),
        Usual(
            "ActOnBond", "bond", also="act, use, invoke, trigger", cues={"ally": "with", "description": "by"}
        ),
        # Harm and Fatigue
        Usual(
            "Recover",
            "recover, clear, remove, shake off + fatigue",
            also=f"{_A_BOON}, 1, one, point",
            finish=_paid_for,
        ),
        Usual("Hit", cues={"level": "for, harm, _ harm, _ damage"}, also="harm, level, damage"),
        Usual("Hit", "harm, damage", also=_GAIN),
        Usual("Hit", "take, suffer, deal + harm, damage", narrated=True, finish=_has("level")),
        Usual("MarkFatigue", also=f"{_GAIN}, point, level", finish=_marked),
        Usual("MarkFatigue", "take, mark, suffer, gain + fatigue", narrated=True),
        Usual("Heal", "heal, recover, reduce + harm", also="level, by"),
        Usual("Heal", "clear, remove + harm", also="level, all", finish=_all_harm),
        Usual("Heal", also="harm, level"),
        correction("harm", "fatigue"),
        Usual(
            "Adjust",
            "recover, clear, remove, lose, heal",
            extras={"field": OneOf("fatigue"), "value": WholeNumber(1), "less": WholeNumber(1)},
            cues={"character": "from", "less": "_"},
            cued=("value",),
            finish=_relieved,
        ),
        Usual("TakeRest", also="take, everyone, party, all, both, 1, one, good, get, full", finish=_alone),
        Usual(
            "TakeRest",
            "sleep, camp",
            also="everyone, party, all, make, till morning, until morning",
            sets={"length": "night"},
        ),
        Usual("SetNextPosition", also="set, next, action, roll"),
        Usual("SetNextPosition", "next roll, next action"),
        # Growth
        Usual(
            "Award AwardAll",
            cues={"amount": "_ xp, _ exp, _ experience, xp"},
            also="xp, each, more, extra, both, both of you",
            sets={"deed": "play"},
        ),
        Usual("AwardAll", "award, give, get, gain, earn + both, both of you, you both", finish=_two_players),
        Usual("Award", "xp, exp, experience", also="award, give, grant, get, gain, earn, each, add"),
        Usual(
            "StartDowntime",
            also=f"{START}, take, have, get, everyone",
            finish=lambda v, c: {"length": 1} | v if "unit" in v else v,
        ),
        Usual("Train", also="xp, spend, skill, new skill, attribute, by 1, one"),
        Usual(
            "Train",
            "raise, improve, increase, advance, level up, upgrade, bump, learn, buy, spend xp, study, practise",
            extras={"to": WholeNumber(), "old": WholeNumber()},
            cues={"to": "_, to", "old": "from"},
            finish=_one_step,
        ),
        Usual(
            "Train",
            "rush",
            extras={"to": WholeNumber()},
            cues={"to": "_, to"},
            sets={"rush": True},
            finish=_one_step,
        ),
        Usual(
            "Train",
            "train",
            extras={"to": WholeNumber()},
            cues={"to": "to"},
            finish=lambda v, c: (
                v if v.get("to") == c.rating(v.get("actor", ""), v.get("trait", "")) + 1 else None
            ),
        ),
        Usual("UpgradeHolding", "raise, increase, improve", also="cap"),
        Usual(
            "SetTrait",
            "set",
            cues={"actor": "for"},
            finish=lambda v, c: v if v.get("trait") in c.state.settings.traits else None,
        ),
        Usual(
            "BuyTalent BuyAsset BuyFollower",
            also="buy, learn, purchase, acquire, recruit, hire, pick",
            cues={"cost": "for, _ xp"},
        ),
        Usual(
            "BuyTalent",
            "buy, learn, take, purchase",
            finish=lambda v, c: v if c.scope.exactly(v.get("name", ""), c.things("listed_talent")) else None,
        ),
        Usual("BuyFollower", "recruit, hire"),
        Usual("PayUpkeep", also="pay, do, spend, xp, option, way", narrated=True),
        Usual("Neglect", "skip + upkeep"),
        Usual("Neglect", "neglected, let slide, let go"),
        Usual("PayUpkeep", "maintain, keep up"),
        Usual("Drop", "dismiss, sell, give up"),
        Usual("Equip", "wear, wield, pick up, put on"),
        Usual("FormBond", also="form, between", cues={"second": "with"}),
        Usual("Describe", "concept", cues={"concept": "_"}),
        Usual("Describe", "culture", cues={"culture": "_"}),
        Usual("Ready", "done, finished + character, creation"),
        Usual("Settle", "resolve, resolved, clear + complication"),
        Usual("Push", also=f"{ROLL}, on, rush"),
        Usual("Push", ROLL, owed=True),
    ),
)
