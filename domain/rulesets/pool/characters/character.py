"""A character's sheet, and the numbers that follow from it."""

from collections.abc import Mapping

from msgspec import Struct

from fatelog.domain.core.game import Character

from ..settings import PoolSettings, Resource

HOUR = 3600
"""Resources are kept in parts, 3,600 to the point. A second then regains a whole number of parts, which is
the hourly rate, and nothing is ever rounded."""


class Habits(Struct, frozen=True):
    """What a character last fought with. Whatever is empty falls back on the settings."""

    attack: tuple[str, ...] = ()
    damage: str = ""
    defence: tuple[str, ...] = ()


class PoolCharacter(Character, frozen=True, kw_only=True):
    known: bool = True
    """False in the players' game for a hidden NPC, whose numbers there are blanks and not facts."""
    traits: dict[str, int] = {}
    lacks: dict[str, int] = {}
    """How many parts each resource is below its maximum. Stored so, it rises with the maximum."""
    offsets: dict[str, int] = {}
    """What the GM has added to a formula's result, by its path in the view, such as `hp.max`."""
    habits: Habits = Habits()
    wounds: tuple[str, ...] = ()
    taken_out: bool = False
    bonus_actions: int = 0
    off_balance_until: int | None = None
    """The round at whose end they are steady again."""

    def rating(self, trait: str) -> int:
        return self.traits.get(trait, 0)

    def weighted(self, formula: Mapping[str, int]) -> int:
        return sum(weight * self.traits.get(stat, 0) for stat, weight in formula.items())

    def maximum(self, resource: Resource, settings: PoolSettings) -> int:
        formula = settings.resources.of(resource).maximum
        return max(0, self.weighted(formula) + self.offsets.get(f"{resource}.max", 0))

    def hourly(self, resource: Resource, settings: PoolSettings) -> int:
        formula = settings.resources.of(resource).hourly
        return max(0, self.weighted(formula) + self.offsets.get(f"{resource}.hourly", 0))

    def parts(self, resource: Resource, settings: PoolSettings) -> int:
        """What is left of a resource, in parts (see `HOUR`)."""
        if resource == "hp" and self.taken_out:
            return 0
        return max(0, self.maximum(resource, settings) * HOUR - self.lacks.get(resource, 0))

    def current(self, resource: Resource, settings: PoolSettings) -> int:
        """The whole points left."""
        return self.parts(resource, settings) // HOUR

    def wound_penalty(self, settings: PoolSettings) -> int:
        return sum(settings.wounds[wound].penalty for wound in self.wounds)

    def usual(self, settings: PoolSettings) -> Habits:
        own, default = self.habits, settings.usual
        return Habits(
            own.attack or default.attack, own.damage or default.damage, own.defence or default.defence
        )
