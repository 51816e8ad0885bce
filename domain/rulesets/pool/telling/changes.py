"""Told changes to a sheet or to the clock: harm, healing, spending, conditions and time."""

import json
from typing import Any

from fatelog.domain.core import Command
from fatelog.domain.language.everyday.values import ValueReader
from fatelog.domain.shared.adjust import Adjust

from ..characters.clock import SECONDS, PassTime, Unit
from ..characters.fields import OFF_BALANCE
from ..characters.harm import HealWound
from ..characters.resources import Heal, Hit, Spend
from ..combat.conflict import Leave
from ..settings import Resource
from .sentence import Named, Sentence

_RESOURCES: dict[Resource, str] = {
    "hp": "hp, health, hit point, hitpoint, life, damage, dmg",
    "mp": "mp, mana, magic point",
    "sp": "sp, stamina",
}
_GAINS = "heal, healed, regain, regained, restore, restored, recover, recovered, back, refund, gain, regen, regenerate, mend"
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
_ENDED = "no longer, remove, clear, cure, heal, healed, regain, recover, steady, gone"
_NIGHT = 8
"""The hours of a night's sleep."""
_REASON = "the GM's ruling"


def change(reader: ValueReader) -> Command[Any] | None:
    told = Sentence(reader)
    if told.context.seat.gm and (condition := _condition(told)):
        return condition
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
        or told.find("try, want, intent")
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


def _condition(told: Sentence) -> Command[Any] | None:
    """The GM's word on one character's balance, wounds, bonus actions or death."""
    if not (told.characters and told.characters[0].ids) or len(set(each.ids for each in told.characters)) > 1:
        return None
    if len(told.characters[0].ids) > 1 or not (
        told.is_plain or (told.find("is no longer") and "?" not in told.typed.keys)
    ):
        return None
    who, ended = told.state.characters[told.characters[0].ids[0]], told.find(_ENDED)
    if (
        told.find("action")
        and told.find("gain, get, give, earn, grant, award")
        and not told.find("dice, die, success, roll")
    ):
        count = told.numbers[0][1] if told.numbers else 1
        plain = told.find(
            "an action, bonus action, extra action, another action, free action, 1 action, one action"
        )
        return (
            Adjust(who.id, "bonus_actions", f"{count:+}", _REASON)
            if plain and len(told.numbers) < 2
            else None
        )
    if told.counts:
        return None
    if told.find("off balance, offbalance, unbalanced, balance, footing"):
        off = told.find("off balance, offbalance, unbalanced, lose balance, lose footing")
        declares = told.find("try, want, intent, intend")
        conditions = json.dumps([] if ended else [OFF_BALANCE])
        return Adjust(who.id, "conditions", conditions, _REASON) if (off or ended) and not declares else None
    wounds = [each for each in told.state.settings.wounds if each in told.typed.keys]
    if told.find("wound, injury, wounded, injured") and not told.find("roll, check"):
        if ended:
            meant = wounds or list(dict.fromkeys(who.wounds))
            return HealWound(who.id, meant[0]) if len(meant) == 1 and not told.find("all") else None
        wounds = wounds or [
            name for name, each in told.state.settings.wounds.items() if each.injury and told.find("injury")
        ]
        given = len(wounds) == 1 and told.find("give, take, get, suffer, has, add, mark, gain")
        return Adjust(who.id, "wounds", json.dumps([*who.wounds, *wounds]), _REASON) if given else None
    dies = told.find(
        "is dead, dies, died, killed, slain, destroyed, is down, taken out, knocked out, drops dead, dead"
    )
    ordered = told.says("kill, mark", 0) or told.find("mark it, mark him, mark her")
    threat = told.find("will, going, gonna, so, nearly, about, look, play")
    if ((dies and (ordered or not who.pc)) or told.says("kill", 0)) and not threat:
        return Adjust(who.id, "hp", "0", _REASON)
    return None
