"""Ways to absorb a hit that a card offers besides the few that the rules list."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from fatelog.domain.rulesets.fate.harm.stress import Absorb, absorbing_with, boxes_for
from fatelog.domain.rulesets.fate.state import Hit, StandardGame
from fatelog.domain.rulesets.fate_common.sheets.consequences import forfeitable

_OFFERED = 2


def lighter_ways(state: StandardGame, hit: Hit, usual: Sequence[Absorb]) -> list[Absorb]:
    """Pairs of consequences that are both lighter, and so sooner healed, than the heaviest of any usual way."""
    slots = state.free_slots(hit.character, hit.harm)
    heaviest = (max((slots[name].shifts for name in way.consequences), default=0) for way in usual)
    limit = min(heaviest, default=0)
    light = {name: slot.shifts for name, slot in slots.items() if slot.shifts < limit and not slot.extreme}
    pairs = sorted(combinations(light, 2), key=lambda pair: sum(light[name] for name in pair))
    enough = [
        pair
        for pair in pairs
        if boxes_for(state, hit, hit.shifts - sum(map(light.__getitem__, pair))) is not None
    ]
    return [absorbing_with(state, hit, pair) for pair in enough[:_OFFERED]]


def forfeits(state: StandardGame, way: Absorb) -> Iterator[Absorb]:
    """A way with an extreme consequence, once for each aspect that it could replace."""
    slots = state.slots_of(way.actor)
    extreme = next(slots[name] for name in way.consequences if slots[name].extreme)
    return (
        replace(way, replacing=each.id) for each in forfeitable(state, way.actor, extreme) if not each.hidden
    )
