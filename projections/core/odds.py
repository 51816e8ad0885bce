"""Exact chances."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

K = TypeVar("K")
Spread = dict[int, Fraction]


class Chance(Struct, frozen=True):
    outcome: str
    numerator: int
    denominator: int
    percent: float
    label: str = ""
    """The outcome in the game's words, for people to read."""

    @property
    def exactly(self) -> Fraction:
        return Fraction(self.numerator, self.denominator)


class Case(Struct, frozen=True):
    """One way to go about it, or one thing assumed of the opponent."""

    label: str
    chances: tuple[Chance, ...]
    best_first: bool = False
    """Whether the outcomes run from the roller's best to their worst, and not the other way."""


class Odds(Struct, frozen=True):
    text: str
    cases: tuple[Case, ...]
    advice: str = ""
    summary: str = ""
    """The one chance that the roller cares about, in a sentence."""


def percent(chance: Fraction | int) -> str:
    """Rounded, but never to a certainty that it is not."""
    rounded = round(chance * 100)
    return "<1%" if chance and not rounded else ">99%" if chance < 1 and rounded == 100 else f"{rounded}%"


def chance_of(found: Case, *outcomes: str) -> str:
    return percent(sum((each.exactly for each in found.chances if each.outcome in outcomes), Fraction(0)))


def summed(faces: Iterable[int], count: int) -> Spread:
    """The chance of each sum of `count` dice, each showing one of these equally likely values."""
    die = Counter(faces)
    ways = Counter({0: 1})
    for _ in range(count):
        more: Counter[int] = Counter()
        for total, before in ways.items():
            for face, sides in die.items():
                more[total + face] += before * sides
        ways = more
    return {total: Fraction(each, die.total() ** count) for total, each in sorted(ways.items())}


def case(
    label: str,
    spread: Mapping[K, Fraction],
    outcome: Callable[[K], str],
    order: Iterable[str] = (),
    words: Callable[[str], str] = str,
) -> Case:
    """Group a spread by outcome. Those in `order` come first, even if they cannot happen. `words` labels each."""
    chances = dict.fromkeys(order, Fraction(0))
    for value, chance in spread.items():
        name = outcome(value)
        chances[name] = chances.get(name, Fraction(0)) + chance
    return Case(
        label,
        tuple(
            Chance(k, p.numerator, p.denominator, round(float(p) * 100, 2), words(k))
            for k, p in chances.items()
        ),
    )
