"""In each rule set, Ana's Mira and Bo's Jun face an Oni. Nobody has rolled."""

from .games import GATE
from .table import Table

_SEATED = 'seat Ana plays Mira\nseat Bo plays Jun\nsession start\nscene "The Gate"'
_CASTS = {
    "condensed": "pc Mira fight 4 athletics 3 will 3\npc Jun fight 2 shoot 4\nnpc Oni fight 2",
    "fatekit": "pc Mira\npc Jun\nnpc Oni",
    "edge": "pc Mira body 3 wits 2 spirit 2 presence 1 melee 1\npc Jun body 2 wits 3\nnpc Oni body 3",
    "pool": "pc Mira strength 25 endurance 10 swords 30\npc Jun agility 20 endurance 10\nnpc Oni endurance 40",
}
ROLLS = {
    "accelerated": "overcome with quick vs 2",
    "condensed": "overcome with fight vs 2",
    "fatekit": "engage with athletics vs 2",
    "edge": "check with body+melee vs 2",
    "pool": "check with strength+swords vs 25",
}
"""An ordinary roll of Mira's."""


def party(rules, before=""):
    """`before` is played before the first game session."""
    if rules == "accelerated":
        return Table(rules, GATE.replace("session start", f"{before}\nsession start"))
    return Table(rules, f"{_CASTS[rules]}\n{before}\n{_SEATED}")
