"""The usual ways of asking to see something, in every rule set."""

import re

from ..language.everyday.context import ReadingContext
from ..language.everyday.tokens import keys_of
from ..language.everyday.usual import NO_VERB, Usual, Values
from ..language.kinds import Ref
from ..language.lists import Many
from ..language.words import quoted

_LOOK = "show, look, look at, view, see, display, list, check, print, info, tell me, show me, remind me"
_ASK = "what, whats, how many, how much, how, hows, which, who, whos, where, wheres, any"
_OF_LOOKING = (
    "current, currently, left, have, has, got, does, in play, in scene, on scene, on table, active, available, all,"
    " again, many, much, look like, can, now, remaining, still, total, count, track, marked, taken, free, everyone,"
    " everybody, doing, me, stand, level, character, we, far, gm, full, everyones, open, days, empty,"
    " carrying, wearing, could"
)
_OF_ASKING = "did, was, were, need, get, yet, after, next, last, rolled, exactly, which"
_ACTING = (
    "roll, go, gone, act, acted, declare, declared, intent, initiative, init, turn, round, exchange, upkeep"
)
_ASKING = {"?", "'s", "everyones", *keys_of(f"{_LOOK} {_ASK}")}
_WHO = {"who": Ref("character")}
_A_PART = {"who": Ref("character"), "heading": Ref("heading")}


def _subject(values: Values, context: ReadingContext) -> Values | None:
    """`show` takes its subject as one piece of text."""
    if "subject" in values:
        return None
    mine = "heading" in values and not context.words.isdisjoint(("my", "i"))
    if not context.words.isdisjoint(("everyone", "everybody")) and context.words.isdisjoint(_ASKING):
        return None  # "Refresh everyone" is an order.
    if values.get("heading") == "roll" and not context.words.isdisjoint(("who", "whos", "whose")):
        return None  # "Who has to roll?" asks what is owed.
    if (
        "heading" not in values
        and not context.words.isdisjoint(("where", "wheres"))
        and context.things("zone")
    ):
        return None  # The map answers that.
    who = values.get("who", context.me if mine else None)
    words = (
        [quoted(context.state.characters[who].name, [each.id for each in context.things("view")])]
        if who
        else []
    )
    subject = " ".join([*words, values.get("heading", "")]).strip()
    return {"subject": subject} if subject else None


def _not_mine(values: Values, context: ReadingContext) -> Values | None:
    """ "Show my skills" is not about everybody's."""
    heading = values.get("subject", "").lower()
    everybodys = any(each.id == heading for each in context.things("heading")) and heading not in (
        "roll",
        "owed",
    )
    return None if everybodys and context.me and context.words >= {"show", "my"} else values


def _own_sheet(values: Values, context: ReadingContext) -> Values | None:
    return _sheet_or_table({"who": context.me, **values}, context)


def _sheet_or_table(values: Values, context: ReadingContext) -> Values | None:
    if context.me and not context.words.isdisjoint(("my", "i")):
        values = {"who": context.me, **values}
    return None if "subject" in values else _subject(values, context) or {}


def _only_a_heading(values: Values, context: ReadingContext) -> Values | None:
    exclaimed = "!" in context.words  # "Boon!" spends one.
    return _subject(values, context) if "heading" in values and not exclaimed else None


def _no_subject(values: Values, context: ReadingContext) -> Values | None:
    return None if values else values


def _question(subject: str, *ways: str, also: str = "") -> tuple[Usual, ...]:
    """Ways of asking what `show` answers with this subject, where the rules have it."""

    def finish(values: Values, context: ReadingContext) -> Values | None:
        known = subject == "owed" or any(each.id == subject for each in context.things("heading"))
        of_a_sheet = subject == "roll" and "have" in context.words and "to" not in context.words
        return {"subject": subject} if known and "subject" not in values and not of_a_sheet else None

    return tuple(
        Usual("Show", way, also=f"{_OF_ASKING}, {also}", cued=("subject",), extras=_WHO, finish=finish)
        for way in ways
    )


def _sheet_with_the_trait(values: Values, context: ReadingContext) -> Values | None:
    return _own_sheet(values, context) if "traits" in values and (context.me or "who" in values) else None


def _not_a_number(values: Values, context: ReadingContext) -> Values | None:
    return (
        None
        if re.search(r"^\W*(last|latest|recent)?\W*\d*\W*(entries|lines)?\W*$", values.get("words", ""))
        else values
    )


QUESTIONS = (
    Usual("Show", also=f"{_OF_LOOKING}, {_LOOK}, {_ASK}, max, maximum, to spend, due", finish=_not_mine),
    Usual("Show", f"{_LOOK}, {_ASK}", extras=_A_PART, finish=_subject),
    Usual("Show", NO_VERB, extras=_A_PART, finish=_only_a_heading),
    Usual(
        "Show",
        "sheet, my character, character sheet, char sheet, stats, whoami, who am i",
        extras=_WHO,
        finish=_own_sheet,
    ),
    Usual(
        "Show",
        "status, state, hurt, wounded, injured",
        extras=_WHO,
        finish=_sheet_or_table,
    ),
    Usual(
        "Show",
        "look, whos here, table, board, overview, happening, going on, scene, situation",
        finish=_no_subject,
    ),
    Usual(
        "Show",
        "whose turn, whos turn, who turn, whos up, who up, whos next, who next, who go next, waiting, owe, owed,"
        " pending, what now, whats next, what next, whose go",
        also="turn",
        cued=("subject",),
        sets={"subject": "owed"},
    ),
    *_question(
        "owed",
        "who, whos + hasnt, has not, havent, still, yet, need, left to, has to",
        "whos left, who is left, whose roll, whose move",
        "what, whats + upkeep",
        "my options, what are options, what do i do, what can i do now",
        "am i next, am i up, is it my turn, is it my go",
        also=f"{_ACTING}, owe",
    ),
    *_question(
        "conflict",
        "turn order, initiative order, init order, whos first, who first, who go first, who acts first",
        "what, whats, which + round, phase, exchange",
        "show, list, whats, display + initiative, init, intent",
        "who, whos + after",
        also="order, turn",
    ),
    *_question(
        "roll",
        "last roll, latest roll, open roll, current roll",
        "did + fail, succeed, work, make it, hit, win, pass",
        "what, whats + to beat, total, result, attack, difficulty, dv, dc, margin, multiplier",
        "what did, how many successes did, how much did + get, roll, win by, lose by",
        "how much, how many, how far + short, behind, ahead, winning, losing",
        "show + dice",
        "how many successes, how many shifts",
        "how much, how many + need",
        also="successes, shifts",
    ),
    *_question("zones", "where, wheres", "which zone, what zone"),
    *_question("aspects", "what, which + invoke, tag, compel", also="aspect"),
    Usual(
        "Show",
        "what, whats, how good, how high",
        extras=_WHO | {"traits": Many(Ref("trait"), "+")},
        also="rating, skill, score, power, power level, pool",
        finish=_sheet_with_the_trait,
    ),
    Usual(
        "Show",
        "party, pcs, players, npcs, characters, enemies + show, status, list, hows",
        finish=_no_subject,
    ),
    Usual(
        "Help",
        "how + make, create, build + character, pc",
        cued=("verb",),
        sets={"verb": "pc"},
        also="can, new",
    ),
    Usual(
        "ShowLog",
        "log, history, what happened, what just happened, recent entries, entries",
        cues={"count": "last, latest"},
        also=f"{_LOOK}, last, latest, recent, entry, entries, line, far",
    ),
    Usual("Search", "log, search log, search for, search log for", finish=_not_a_number),
    Usual("Search", finish=lambda v, c: v if c.keys[0] not in {*c.people, "i", "im", "ill", "we"} else None),
    Usual("AskRecap", "recap, summary, summarise, summarize", also=f"{_LOOK}, last, session, please"),
    Usual(
        "Help",
        "commands, verbs, how do i play, what can i do, halp",
        also=f"{_LOOK}, {_ASK}",
        finish=_no_subject,
    ),
    Usual("Help", "how do i, how to, help with, help on"),
    Usual("AskOdds", "odds, chance, probability", cues={"line": "of, if, for, to, on"}, also=_ASK),
    Usual("Preview", "what if, what happens if, dry run"),
)
