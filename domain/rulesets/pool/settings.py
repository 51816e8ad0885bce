"""The tables and formulas of the game, as data."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct

from fatelog.domain.core import folded, limits, nearest
from fatelog.domain.core.game import Settings

from .labels import LABELS
from .rolling.damage_dice import PATTERN, DamageDice

Resource = Literal["hp", "mp", "sp"]
RESOURCES: tuple[Resource, ...] = ("hp", "mp", "sp")

Word = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Words = Annotated[tuple[Word, ...], Meta(min_length=1, max_length=50)]
Formula = Annotated[dict[Word, Annotated[int, Meta(ge=0, le=1000)]], Meta(max_length=50)]
"""A weighted sum of stats: each stat's name, and what it is multiplied by."""
Milestone = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Successes = Annotated[int, Meta(ge=0, le=1000)]
Lead = Annotated[int, Meta(ge=1, le=1000)]


class Reserve(Struct, frozen=True, forbid_unknown_fields=True):
    maximum: Formula
    hourly: Formula


class Resources(Struct, frozen=True, forbid_unknown_fields=True):
    hp: Reserve
    mp: Reserve
    sp: Reserve

    def of(self, resource: Resource) -> Reserve:
        reserve: Reserve = getattr(self, resource)
        return reserve


class Defence(Struct, frozen=True, forbid_unknown_fields=True):
    bonus_action_lead: Lead
    off_balance_lead: Lead
    off_balance_penalty: Successes


class WoundCheck(Struct, frozen=True, forbid_unknown_fields=True):
    percent: Annotated[int, Meta(ge=1, le=100)]
    margin: Lead
    power: Formula


class Wound(Struct, frozen=True, forbid_unknown_fields=True):
    missed_by: Lead
    penalty: Successes
    injury: bool = False


class Usual(Struct, frozen=True, forbid_unknown_fields=True):
    """What a character fights with when a line does not say."""

    attack: Words
    damage: Annotated[str, Meta(pattern=f"^{PATTERN}$")]
    defence: Words


class PoolSettings(Settings, frozen=True, kw_only=True, forbid_unknown_fields=True):
    labels = LABELS
    milestones: Annotated[tuple[Milestone, ...], Meta(min_length=1, max_length=200)]
    stats: Words
    dice: Annotated[int, Meta(ge=1, le=20)]
    stat_dice: Annotated[int, Meta(ge=0, le=50)]
    even_difficulty: Successes
    round_seconds: Annotated[int, Meta(ge=1, le=3600)]
    initiative: Formula
    resources: Resources
    defence: Defence
    wound_check: WoundCheck
    wounds: Annotated[dict[Word, Wound], Meta(max_length=20)]
    usual: Usual
    opponent_rolls: bool = True

    def steps(self, value: int) -> int:
        """The number of milestones at or below a value."""
        return bisect_right(self.milestones, value)

    def difficulty(self, own_steps: int, their_steps: int) -> int:
        """The Difficulty Challenge: the successes that one power level needs against another."""
        return max(0, self.even_difficulty + their_steps - own_steps)

    def wound(self, missed_by: int) -> str | None:
        """The worst wound that a wound check missed by this much gives."""
        reached = [(wound.missed_by, name) for name, wound in self.wounds.items()]
        return max((each for each in reached if each[0] <= missed_by), default=(0, None))[1]

    def faults(self) -> Iterator[str]:
        for lower, higher in pairwise(self.milestones):
            if higher <= lower:
                yield f"`milestones` must rise, but {higher:,} follows {lower:,}."
        yield from _faulty_names("stats", self.stats)
        yield from _faulty_names("wounds", self.wounds)
        yield from _faulty_names("usual.attack", self.usual.attack)
        yield from _faulty_names("usual.defence", self.usual.defence)
        for key, formula in self._formulas():
            for stat in formula:
                if stat not in self.stats:
                    yield f'`{key}` names "{stat}", which is not a stat. {nearest(stat, self.stats)}'.strip()
        if len({wound.missed_by for wound in self.wounds.values()}) < len(self.wounds):
            yield "`wounds` has two wounds with the same `missed_by`."
        if fault := DamageDice.read(self.usual.damage).fault():
            yield f"`usual.damage` is too large. {fault}"

    def _formulas(self) -> Iterator[tuple[str, dict[str, int]]]:
        yield "initiative", self.initiative
        yield "wound_check.power", self.wound_check.power
        for resource in RESOURCES:
            yield f"resources.{resource}.maximum", self.resources.of(resource).maximum
            yield f"resources.{resource}.hourly", self.resources.of(resource).hourly


def _faulty_names(key: str, names: Iterable[str]) -> Iterator[str]:
    seen = set()
    for name in names:
        if name != folded(name).strip():
            yield f'`{key}` must have "{name}" in lower case, with no space around it.'
        if name in seen:
            yield f'`{key}` has "{name}" twice.'
        seen.add(name)
