"""The usual words for the verbs that every rule set has."""

import re
from collections.abc import Callable

from ..core.text import plain
from ..language.everyday.context import ReadingContext
from ..language.everyday.english import SECRECY
from ..language.everyday.tokens import keys_of, listed
from ..language.everyday.usual import NO_VERB, Dialect, Usual, Values
from ..language.kinds import OneOf, Prose, Ref, Rest, WholeNumber
from ..language.lists import Many
from ..language.syntax import verb_of
from ..table.free_roll import has_stray_term
from .usual_questions import QUESTIONS

START = "start, begin, open, new, next, kick off, another, fresh"
END = "end, finish, close, stop, over, done, wrap, wrap up, ended, finished"
ROLL = "roll, r, rolled, throw dice, rolled for"
SECRET_ROLL = "gmroll, gr, gm roll, secret roll, hidden roll, private roll, blind roll, sroll"
SECRETLY = "secretly, secret, in secret, hidden, privately, private, gm only, to gm"
SATISFIED = (
    "done, that will do, thatll do, that do, keep it, keep that, keep the roll, take it, take that, take the result,"
    " leave it, let it stand, let it ride, stand, stands, stick, stick with it, stay, im good, good enough, fine by me,"
    " no invoke, not invoking, no more invoke, no reroll, nothing more, nothing else, nothing to add, thats it,"
    " thats all, thats fine, thats enough, lock it in, final, accept, no more, as is, happy with that, live with it,"
    " leave as is, no thanks"
)
THE_ROLL = "roll, result, outcome, total, dice, no, nah, good, enough, success, failure, miss, tie, hit"

_KEEP_IT_HIDDEN = ", ".join(
    f"{joiner} {keep} {hidden} {whom}"
    for joiner in ("", "but", "and")
    for keep in ("keep", "keep it", "make it", "kept", "its", "it is", "which is", "thats", "that is")
    for hidden in ("hidden", "secret", "private")
    for whom in ("", "from players")
)
"""Each is one cue, or its first words would be taken for the end of a name."""

_PLAYER = Ref("player")
_THE_PLAYERS = {"everyone", "everybody", "all", "both", "of", "you", "and", "two"}
_CALL = re.compile(
    r"(?:(?:ok|okay|alright|right|so),? )?(?:(?=.*(?<!for )\b(?:every(?:one|body)|(?:both|all) of you)\b(?!'))"
    r"|(?:@?(?P<whom>[\w ]{1,40}?) )?(?:give me|gimme) |@?(?P<who>[\w ]{1,40}?)(?:,| needs? to| must| please| roll) )",
    re.IGNORECASE,
)


def _statted(values: Values, context: ReadingContext) -> Values | None:
    """With no word for what is added, only ratings make it an NPC, beside a count or a proper name."""
    traits = {each.id for each in context.things("trait")}
    rated = sum(len(traits & each.keys()) for each in values.values() if isinstance(each, dict))
    plain = rated > 0 if values.get("count", 1) > 1 else rated > 1 and values.get("name", "")[:1].isupper()
    return values if context.seat.gm and plain and "npc" not in context.words else None


def _arrives(values: Values, context: ReadingContext) -> Values | None:
    """ "Another thug joins: Thug3, Fight 1, Athletics 1"."""
    name, characters = values.get("name", ""), context.things("character")
    new = " " not in name and not context.scope.exactly(name, characters)
    arriving = not context.words.isdisjoint(("joins", "arrives", "enters", "appears", "another", "add"))
    traits = {each.id for each in context.things("trait")}
    known = all(traits.issuperset(each) for each in values.values() if isinstance(each, dict))
    return _statted(values, context) if new and arriving and known else None


def _by_a_newcomer(values: Values, context: ReadingContext) -> Values | None:
    return values if not (context.seat.gm or context.own) and values.get("name", "")[:1].isupper() else None


def _not_passed_on(values: Values, context: ReadingContext) -> Values | None:
    """The GM's "Bo says yes" passes on a player's answer, and puts no words in their character's mouth."""
    said = context.words.difference(keys_of(values.get("text", "")))
    players = {key for seat in context.seats if not seat.gm for key in keys_of(seat.player)}
    played = {key for each in context.state.characters.values() for key in keys_of(each.name)}
    rolled = "says" in said and not context.words.isdisjoint(("dv", "dc"))  # "Isa says the rite, DV 4"
    return None if rolled or (context.seat.gm and not said.isdisjoint(players - played)) else values


def _calls_for_a_roll(values: Values, context: ReadingContext) -> Values | None:
    """The GM's "Ines, give me a Notice roll" is said to the table, and her player rolls."""
    text, words = values.get("call", ""), context.words
    call = _CALL.match(text)
    if not (call and context.seat.gm) or "actor" in values or not words.isdisjoint(SECRECY):
        return None
    if keys_of(text)[0] != context.keys[0]:
        return None
    npcs = {key for id in context.own for key in keys_of(context.state.characters[id].name)}
    called = call["who"] or call["whom"] or "you"
    if not {*keys_of(called)} <= (context.people - npcs - {"gm"}) | _THE_PLAYERS:
        return None
    rolled = not words.isdisjoint(("roll", "check", "test", "defend", "initiative", "init"))
    rated = any(each.id in words for each in context.things("trait"))
    asked = words >= {"give", "me"} or not words.isdisjoint(("needs", "beat", "vs", "difficulty"))
    return {"text": text} if rolled or (rated and asked) else None


def _to_somebody(values: Values, context: ReadingContext) -> Values | None:
    """In "Isa whispers to the flame", the name before the verb is not whom it is for."""
    verb = next((at for at, key in enumerate(context.keys) if key.startswith("whisper")), 0)
    return None if verb and context.keys[verb] == "whispers" else values


def _formula(values: Values, context: ReadingContext) -> Values | None:
    """Other spellings of Fate dice, and a modifier that comes after its label: "4dF fight +3"."""
    if "formula" not in values:
        return values
    text = re.sub(r"(?<![a-z])df(ate|udge|\.2)\b", "dF", plain(values["formula"]), flags=re.IGNORECASE)
    text = text.removesuffix(".").removeprefix("[[").removesuffix("]]")
    if not re.match(r"[0-9]*d(f(?![a-z])|[0-9])", text, re.IGNORECASE):
        return None
    if late := re.fullmatch(r"(\w+) ([^\W\d][^][\d+-]{0,40}?) ?([-+]) ?([0-9]+)( dice .*)?", text):
        text = f"{late[1]} {late[3]} {late[4]}[{late[2]}]{late[5] or ''}"
    return None if has_stray_term(text) or _names_an_owed_roll(context) else values | {"formula": text}


def _names_an_owed_roll(context: ReadingContext) -> bool:
    """ "4dF for initiative" is that roll, while it is owed, and no free one."""
    debts = (debt for debt in context.owed if debt.blocking and context.seat.controls(debt.character))
    rolls = (way for debt in debts for way in debt.commands if "dice" in way.__struct_fields__)
    verbs = {verb_of(type(way))[0] for way in rolls}
    spellings = (each for verb in verbs for each in (verb, *listed(context.dialect.synonyms.get(verb, ""))))
    return not context.words.isdisjoint(spellings)


def _ticked_by(values: Values, context: ReadingContext) -> Values | None:
    if "change" not in values or values.keys().isdisjoint(("countdown", "timer")):
        return None
    return values | dict.fromkeys(("boxes", "segments"), values["change"])


def _not_its_end(values: Values, context: ReadingContext) -> Values | None:
    """ "Scene over, trim Boons" begins no scene, and nor does "put Smoke on the scene"."""
    title = values.get("title", "")
    ends = "over" in context.words.difference(keys_of(title)) or title.partition(",")[0] in listed(END)
    furnishes = not context.words.difference(keys_of(title)).isdisjoint(("put", "place", "add"))
    return None if ends or furnishes else values


def _wound_back(values: Values, context: ReadingContext) -> Values:
    steps: int = values.get("boxes") or values.get("segments") or 1
    return values | dict.fromkeys(("boxes", "segments"), -abs(steps))


def correction(*fields: str) -> Usual:
    """The GM's way of setting one of these numbers on a sheet, with no reason given."""

    def finish(values: Values, context: ReadingContext) -> Values | None:
        if not context.seat.gm or not {"field", "value"} <= values.keys():
            return None
        return {"reason": "a correction"} | values | {"value": str(values["value"])}

    extras = {"field": OneOf(*fields), "value": WholeNumber(0)}
    return Usual(
        "Adjust", "set, has, is at, is now at", extras=extras, cues={"value": "to, at"}, finish=finish
    )


def _has_formula(values: Values, context: ReadingContext) -> Values | None:
    return values if "formula" in values else None


def _named_in_full(values: Values, context: ReadingContext) -> Values | None:
    """No undo brings a prep back, so a part of its name will not do."""
    return values if context.words.issuperset(keys_of(values.get("name", ""))) else None


def _the_only(kind: str) -> Callable[[Values, ReadingContext], list[str]]:
    return lambda values, context: [each.id for each in context.things(kind)]


def numbered_singly(values: Values, context: ReadingContext) -> Values:
    """ "3 thugs" are Thug1 to Thug3."""
    name = values.get("name", "")
    several = values.get("count", 1) > 1 and re.search("[^sui]s$", name)
    return values | {"name": name[:-1]} if several else values


DIALECT = Dialect(
    unsaid=("bad_prep",),
    weighty="less, fewer, penalty",
    synonyms={
        "start": START,
        "end": END,
        "with": "using, use, via, by, w/, w",
        "vs": "against, versus, v, difficulty, diff, dc, dv, tn, opposition, target, opposed by, beat, needing",
        "dice": "rolled, got, faces, showing",
        "hidden": "secret, secretly, in secret, private, privately, hide, gm only, hide it, hidden from players,"
        f" secret from players, hidden sheet, sheet hidden, {_KEEP_IT_HIDDEN}",
        "because": "reason, since, cause",
        "count": "x, copies, times, of them",
        "bonus": "modifier, mod",
        "session": "game session, game, tonights session",
        "scenario": "adventure, story, episode",
        "conflict": "combat, fight, battle, encounter, brawl",
        "pc": "character, player character, char, hero",
        "npc": "enemy, monster, villain, mook, minion, foe, opponent, adversary, baddie",
        "trait": "skill, approach, attribute, stat, rating",
        "initiative": "init, ini",
        "defend": "defence, defense, def",
        "attack": "atk, att",
        "remove": "delete, clear, erase, drop, discard, get rid of, gone, cancel, destroy, scrap, wipe, rm, del",
        "reveal": "unhide, expose",
        "armour": "armor",
        "search": "look up, lookup",
        "whisper": "w, dm, pm, msg",
        "hours": "hr, hrs, h",
        "minutes": "min, mins",
        "seconds": "sec, secs",
    },
    usual=(
        # Talk and dice
        Usual("Say", "said, shout, yell, ic"),
        Usual("Emote", "emote"),
        Usual("SayOutOfCharacter", "ooc"),
        Usual(
            "Note", "make note, take note, add note, new note, write down, jot down, note that, note to self"
        ),
        Usual("Note", "gm note, gmnote, secret note, hidden note, private note", sets={"hidden": True}),
        Usual("Say", NO_VERB),
        Usual("Say", finish=_not_passed_on),
        Usual("Say", NO_VERB, extras={"call": Rest()}, finish=_calls_for_a_roll),
        Usual("Whisper", extras={"player": _PLAYER}, cues={"player": "to"}, finish=_to_somebody),
        Usual("Whisper", "secretly tell, privately tell"),
        Usual(
            "GiveHandout RevealEntry ConfideThing",
            extras={"to": Many(_PLAYER, ",")},
            cues={"to": "for, only"},
        ),
        Usual("SeatPlayer", "plays, controls", extras={"player": _PLAYER}, cues={"plays": "_"}),
        Usual(
            "FreeRoll HiddenRoll",
            also="dice, fate dice, fudge dice",
            extras={"formula": Rest()},
            finish=_formula,
        ),
        Usual("FreeRoll", ROLL, finish=_has_formula),
        Usual("FreeRoll", NO_VERB, finish=_has_formula),
        Usual("HiddenRoll", SECRET_ROLL),
        Usual("HiddenRoll", f"{ROLL} + {SECRETLY}"),
        *QUESTIONS,
        # History
        Usual(
            "Undo",
            also="last, latest, previous, one, roll, move, action, entry, line, thing, command, oops, whoops, sorry,"
            " wait, no, my bad, misclick, mistake, typo, wrong, can, step, back, attack, defence, defense",
            cues={"to": "back to"},
        ),
        Usual(
            "Undo",
            "take back, takeback, scratch that, revert, rewind, go back, roll back, rollback, cancel that,"
            " scrap that",
        ),
        Usual("Redo", also="last, one, wait, no"),
        Usual(
            "Dispute", "contest entry, challenge entry, object to, disagree with", cues={"reason": "because"}
        ),
        Usual("Dispute Uphold Overrule Insert Retract RevealEntry Allow Deny", also="entry, line, number"),
        Usual("Unprepare", finish=_named_in_full),
        Usual("Overrule", "strike entry, retcon"),
        Usual("Allow", "approve, allowed, approved, granted", also="yes, ask, request"),
        Usual("Deny", "denied, disallow", also="no, ask, request"),
        Usual("Unask", "withdraw ask, cancel ask, withdraw request, cancel request", also="entry, number"),
        # Characters and seats
        Usual(
            "CreatePc CreateNpc CreateMob", also="skill, approach, stat, rating, attribute, has, character"
        ),
        Usual("CreateNpc CreateMob", also="to scene, to fight, to combat"),
        Usual("CreateNpc", cues={"count": "_, _ x", "name": "called, named"}, finish=numbered_singly),
        Usual("CreateNpc", "spawn, newnpc, addnpc"),
        Usual("CreatePc", "newchar, newcharacter, newpc, addchar, createchar"),
        Usual("CreatePc", "im playing, ill play, i play, my character is"),
        Usual("CreateNpc", "add, create, new", finish=_statted),
        Usual("CreatePc", also="play"),
        Usual("CreatePc CreateNpc", also="guy, man, woman, girl, boy, lady, fellow, person"),
        Usual("CreateNpc", NO_VERB, finish=_arrives),
        Usual("Note", also="for the scene, for later, for the record"),
        Usual("CreatePc", "create", finish=_by_a_newcomer),
        Usual("RevealEntry", cues={"to": "_"}),
        Usual("Rename", cues={"name": "to, as"}, also="aspect, character, stunt, zone"),
        Usual("Away", "absent, not here, out today, missing", also="mark, today, tonight, session, week"),
        Usual("Back", "returns, present", also="mark"),
        Usual("Retire", "remove, delete", also="npc, pc, from game, from campaign"),
        Usual(
            "Reveal",
            "reveal, unhide",
            also="sheet, aspect, stats, table, player, everyone, hidden, timer, clock",
        ),
        Usual("SeatPlayer", cues={"plays": "as, playing, controls"}, also="player"),
        Usual("Adjust", "set, change, correct, fix"),
        Usual("House", "house rule, houserule"),
        # Scenes and sessions
        Usual("StartSession", also="new, play, everyone, everybody, tonight, welcome, refresh, all"),
        Usual("EndSession", also="tonight, today, everyone, everybody, night, good, all"),
        Usual("EndSession", "call it a night, thats a wrap, thats it for tonight, thats all for tonight"),
        Usual(
            "StartScene",
            also="next, open, change, frame, cut to, jump to, move to, on to",
            cues={"title": "called, named, titled"},
        ),
        Usual("StartScene", finish=_not_its_end),
        Usual("EndScene", also="current, cut"),
        Usual(
            "StartConflict",
            also=f"{START}, between, initiative, roll initiative, break out",
            cues={"harm": "_"},
        ),
        Usual("StartConflict", "fight"),
        Usual("EndConflict", also="current"),
        Usual("EndConflict", "cancel, call off, abort + conflict, combat, fight, battle, encounter"),
        Usual(
            "Join",
            "enter, add, jump in",
            cues={"ally": "on, alongside, side of, _ side"},
            also="conflict, combat, fight, side, contest",
        ),
        Usual("Join", also="conflict, combat, fight, side, contest", cues={"ally": "on, alongside, _ side"}),
        Usual("Leave", "leave, flee, run away, escape, exit", also="conflict, combat, fight, contest"),
        Usual(
            "Leave", "take, remove + out of fight, from fight, out of conflict, from conflict, out of combat"
        ),
        # Countdowns
        Usual(
            "StartCountdown StartTimer",
            cues={"boxes": "_ box, _ segment, _ tick, _ step", "segments": "_ box, _ tick, _ step"},
        ),
        Usual(
            "TickCountdown Tick",
            cues={
                "boxes": "by, _ box, _ segment, _ tick, _ step, _ times",
                "segments": "by, _ box, _ tick, _ step, _ times",
            },
            also="forward, once, more, another",
            implied={"countdown": _the_only("countdown"), "timer": _the_only("timer")},
        ),
        Usual("TickCountdown Tick", "advance, mark, fill, bump, increase"),
        Usual(
            "TickCountdown Tick",
            NO_VERB,
            extras={"change": WholeNumber()},
            cues={"change": "+"},
            cued=("boxes", "segments"),
            finish=_ticked_by,
        ),
        Usual(
            "TickCountdown Tick",
            "untick, unmark, reduce",
            finish=_wound_back,
        ),
        Usual("TickCountdown Tick", "twice + tick, advance", sets={"boxes": 2, "segments": 2}),
        Usual(
            "EndCountdown EndTimer",
            implied={"countdown": _the_only("countdown"), "timer": _the_only("timer")},
        ),
        Usual("EndCountdown EndTimer", "remove, delete, cancel, end", finish=lambda v, c: v or None),
    ),
)

COMMENT = Prose(1000, "a comment")
"""What a free roll is for."""
