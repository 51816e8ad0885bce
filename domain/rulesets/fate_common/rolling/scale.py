"""Scale: the edge that a greater being has over a lesser one."""

from collections.abc import Iterable

from ..state import FateGame
from .roll import Bonus, Effort, Roll


def scale_of(state: FateGame, *ids: str | None) -> int:
    """The greatest scale among these characters and extras."""
    return max((state.characters[id].scale for id in ids if id in state.characters), default=0)


def levels_above(state: FateGame, effort: Effort, opponents: Iterable[str | None]) -> int:
    """How far the roller, or the extra that they use, outranks the greatest of their opponents."""
    others = [each for each in opponents if each]
    return max(scale_of(state, effort.character, effort.using) - scale_of(state, *others), 0) if others else 0


def attackers(roll: Roll) -> tuple[str, str | None]:
    """Those whose scale a defender is measured against."""
    return roll.actor, roll.effort.using


def scaled(state: FateGame, effort: Effort, opponents: Iterable[str | None]) -> Effort:
    """An effort with scale's usual benefit, which is 1 a level."""
    levels = levels_above(state, effort, opponents)
    return effort.plus(Bonus("scale", levels)) if levels else effort
