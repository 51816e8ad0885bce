"""Told harm, healing and spending, the time that passes, and who has left a fight."""

from typing import Any

from fatelog.domain.core import Command
from fatelog.domain.language.everyday.values import ValueReader

from ..characters.clock import SECONDS, PassTime, Unit
from ..characters.resources import Heal, Hit, Spend
from ..combat.conflict import Leave
from ..settings import Resource
from .sentence import Named, Sentence

_RESOURCES: dict[Resource, str] = {
    "hp": "hp, health, hit point, hitpoint, life, damage, dmg",
    "mp": "mp, mana, magic point",
    "sp": "sp, stamina",
}
_GAINS = (
    "heal, healed, regain, regained, restore, restored, recover, recovered, back, refund, gain, regen,"
    " regenerate, mend"
)
_PAYS = "spend, spent, pay, paid, use, used, burn, burned, cost, expend, cast, deduct, subtract, mark off, take off"
_LOSSES = "lose, lost, drain, drained, damage, dmg, suffer, hit for, knock, dock, remove"
_UNITS: dict[Unit, str] = {
    "days": "day",
    "hours": "hour, hr, h",
    "minutes": "minute, min",
    "seconds": "second",
}
_PASSING = (
    "rest, breather, sleep, nap, camp, travel, walk, march, ride, hike, search, explore, meditate, recover, study,"
    " catch their breath, catch our breath, catch your breath, pass, passed, go by, went by, elapse, elapsed, later,"
    " skip, fast forward, advance, regen, regenerate, regeneration, downtime, timeskip, spend, it takes, that takes"
)
_NIGHT = 8
"""The hours of a night's sleep."""


def change(reader: ValueReader) -> Command[Any] | None:
    told = Sentence(reader)
    return (_time(told) or _points(told) or _departure(told)) if told.is_plain else None


def _packed(ids: tuple[str, ...]) -> str | tuple[str, ...]:
    return ids[0] if len(ids) == 1 else ids


def _points(told: Sentence) -> Command[Any] | None:
    """One number of HP, MP or SP, which somebody gains or loses."""
    resources = [name for name, words in _RESOURCES.items() if told.find(words)]
    if (
        len(told.numbers) != 1
        or len(resources) > 1
        or told.find("max, maximum, per, left, temp, temporary, bonus")
    ):
        return None
    (at, amount), typed = told.numbers[0], told.typed
    resource = resources[0] if resources else "hp"
    unit = typed.past(
        at + 1, ("more", "points", "point", "of", "my", "his", "her", "fire", "poison", "fall", "falling")
    )
    counted = told.says(_RESOURCES[resource], unit) or (
        typed.shape(unit) != "word" and typed.key(at - 1) == "for"
    )
    if amount < 1 or not counted or typed.key(at - 1) in ("to", "at", "has", "have"):
        return None
    gains, pays = told.find(_GAINS), told.find(_PAYS)
    losses = told.find(_LOSSES) or (told.find("hit, take") if not gains else [])
    if resource != "hp" and pays and not told.find("back, refund, regain, restore, recover, gain"):
        # What the points are spent on may well be healing.
        busy = told.actor in told.state.without_intent() and told.others
        return Spend(told.actor, amount, resource) if told.actor and not busy else None
    ids = _affected(told, min(gains or losses or [at]))
    if not ids or bool(gains) == bool(losses or (pays and not gains)):
        return None
    if gains:
        return Heal(_packed(ids), amount, resource)
    if resource == "hp" and losses:
        return Hit(_packed(ids), amount)
    return Spend(ids[0], amount, resource) if len(ids) == 1 else None


def _affected(told: Sentence, verb: int) -> tuple[str, ...]:
    """Whom the change befalls. In "Wren heals Kael" and "Kael takes 5 from the rat", that is Kael."""
    named = [each for each in told.characters if not _is_the_cause(told, each)]
    later = [each for each in named if each.start > verb]
    deals = told.find("deal, dealt, do, hit, inflict")
    if deals and not later and told.subject.ids and deals[0] == told.verb:
        return ()
    ids = tuple(dict.fromkeys(id for each in later or named for id in each.ids))
    if not named:
        return told.subject.ids
    together = later or len(named) == 1 or ids == told.subject.ids
    return ids if together else ()


def _is_the_cause(told: Sentence, named: Named) -> bool:
    before = named.start - 1 - (told.typed.key(named.start - 1) == "the")
    return bool(told.subject.end) and told.typed.key(before) in ("from", "by")


def _time(told: Sentence) -> Command[Any] | None:
    if not told.find(_PASSING) or told.find(
        "break, me, i, im, ill, back, ago, start, game, dice, hp, mp, sp"
    ):
        return None
    spans = [(at, unit) for unit, words in _UNITS.items() for at in told.find(words)]
    seconds = [_length(told, at, unit) for at, unit in spans] + [
        _length(told, at, "days") * 7 for at in told.find("week")
    ]
    if not seconds and told.find("sleep, rest, camp") and told.find("overnight, the night"):
        seconds = [_NIGHT * SECONDS["hour"]]
    if not seconds or not all(seconds) or len(told.numbers) > len(seconds):
        return None
    total = int(sum(seconds))
    unit = next(each for each in _UNITS if total % SECONDS[each[:-1]] == 0)
    return PassTime(total // SECONDS[unit[:-1]], unit) if total > 0 else None


def _length(told: Sentence, at: int, unit: Unit) -> float:
    """The seconds of "20 minutes", "half an hour" or "an hour and a half". It is 0 for "some hours"."""
    typed, before = told.typed, at - 1
    while typed.key(before) in ("more", "full", "whole", "of", "-"):
        before -= 1
    key = typed.key(before)
    count: float = dict(told.numbers).get(before, {"a": 1, "an": 1, "another": 1, "couple": 2}.get(key, 0))
    if typed.shape(before) == "number":
        count = max(0, float(key))
    if key == "half" or (key in ("a", "an") and typed.key(before - 1) == "half"):
        count = 0.5
    elif told.says("quarter of an", before - 2):
        count = 0.25
    if told.says("and a half", before - 2):
        return 0
    return (count + 0.5 * told.says("and a half", at + 1)) * SECONDS[unit[:-1]]


def _departure(told: Sentence) -> Command[Any] | None:
    """The GM says that some combatants are gone, and not that they mean to go."""
    if (
        not (told.context.seat.gm and told.state.conflict.active)
        or told.counts
        or told.find("try, want, intent, going, gonna, will")
    ):
        return None
    ids = tuple(dict.fromkeys(id for each in told.characters for id in each.ids))
    gone = told.find(
        "out of the fight, out of combat, out of the initiative, from the fight, from combat, from initiative"
    )
    flee = told.says("flee, scatter, run away, run off, scurry off, scurry away, escape, leave", told.verb)
    fighting = all(told.state.conflict.combatant(each) for each in ids)
    return (
        Leave(_packed(ids))
        if ids and fighting and (gone or flee) and ids == (told.subject.ids or ids)
        else None
    )
