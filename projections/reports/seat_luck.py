"""Whether a seat's dice are more than chance explains."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, erfc, sqrt

from msgspec import Struct

from fatelog.domain.core.dice import faces_of

from .luck import Luck

EXACT_UP_TO = 600
"""Dice. Past this the normal curve is used, which is then as good as exact."""
RARE = 1 / 1_000
"""How seldom a page of fair dice is called unusual, however many seats and kinds of dice it has."""


class LuckBar(Struct, frozen=True):
    label: str
    count: int
    expected: float


class SeatLuck(Struct, frozen=True, kw_only=True):
    """One seat's throws of one kind of dice: `rolled` by the engine, `typed`, or `unknown` as the line is hidden."""

    player: str
    dice: str
    source: str
    count: int
    mean: float
    fair_mean: float
    bars: tuple[LuckBar, ...]
    chance: float
    """That fair dice would have an average at least this far from theirs, in either direction."""
    unusual: bool
    remark: str


def seat_luck(rows: Sequence[Luck]) -> tuple[SeatLuck, ...]:
    return tuple(_judged(each, len(rows)) for each in rows)


def _judged(luck: Luck, rows: int) -> SeatLuck:
    sides = len(faces_of(luck.sides))
    chance = chance_of(luck.count * luck.together, sides, abs(luck.mean - luck.fair_mean) * luck.count)
    # Among many rows, one is bound to look odd. Each has only its share of the allowance.
    unusual = chance * rows < RARE
    return SeatLuck(
        player=luck.player,
        dice=luck.dice,
        source=luck.source,
        count=luck.count,
        mean=round(float(luck.mean), 2),
        fair_mean=float(luck.fair_mean),
        bars=tuple(LuckBar(each.label, each.count, round(float(each.expected), 2)) for each in luck.bars),
        chance=chance,
        unusual=unusual,
        remark=_remark(chance, luck.mean > luck.fair_mean) if unusual else "Chance explains that average.",
    )


def _remark(chance: float, high: bool) -> str:
    how_often = (
        f"about 1 time in {float(f'{1 / chance:.2g}'):,.0f}"
        if chance > 1e-6
        else "less than 1 time in a million"
    )
    if high:
        return f"This is unusually high. Fair dice stray so far {how_often}, and the log cannot say why these did."
    return f"This is unusually low. Fair dice stray so far {how_often}, and the log cannot say why these did."


def chance_of(dice: int, sides: int, distance: Fraction) -> float:
    """That the sum of so many fair dice lies at least this far from its mean."""
    if not distance:
        return 1.0
    if dice > EXACT_UP_TO:
        return erfc((float(distance) - 0.5) / sqrt(dice * (sides**2 - 1) / 6))
    # With faces counted from 0, the ways to throw `most` or less, by inclusion and exclusion.
    most = int(Fraction(dice * (sides - 1), 2) - distance)
    ways = sum(
        (-1) ** k * comb(dice, k) * comb(most - k * sides + dice, dice) for k in range(most // sides + 1)
    )
    return float(2 * Fraction(ways, sides**dice))
