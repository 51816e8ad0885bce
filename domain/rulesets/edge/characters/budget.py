"""What a starting build costs, and which rules it breaks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from fatelog.domain.core import Refused, nearest

from ..settings import MOST_RATING, EdgeSettings, Start
from .sheet import Sheet, rated


class Budget:
    """One character's starting ratings, set against what creation gives for free."""

    def __init__(self, settings: EdgeSettings, start: int, ratings: Mapping[str, int], prodigy: bool) -> None:
        self.settings = settings
        self.start: Start = settings.starts[str(start)]
        self.ratings = ratings
        self.prodigy = prodigy
        gifted = (each for each in settings.attributes if ratings.get(each) == settings.prodigy.rating)
        self.gifted = next(gifted, None) if prodigy else None
        """The attribute whose last step Prodigy pays for."""
        self._attributes = sorted(ratings.get(a, 0) - (a == self.gifted) for a in settings.attributes)
        self._array = sorted(settings.creation.array)
        self._skills = [ratings.get(each, 0) for each in settings.all_skills]

    @classmethod
    def of(cls, settings: EdgeSettings, sheet: Sheet) -> "Budget":
        return cls(settings, sheet.start, sheet.build, sheet.prodigy)

    @property
    def price(self) -> int:
        rates, start = self.settings.advancement, self.start
        attributes = _least_paid(self._attributes, self._array, start.attribute_points)
        skills = _least_paid(self._skills, [0] * len(self._skills), start.skill_points)
        return attributes * rates.attribute_xp + skills * rates.skill_xp

    @property
    def free_attribute_points(self) -> int:
        above = [rating - free for rating, free in zip(self._attributes, self._array, strict=True)]
        unused = sum(-each for each in above if each < 0) + (self.prodigy and self.gifted is None)
        return unused + max(0, self.start.attribute_points - sum(each for each in above if each > 0))

    @property
    def free_skill_points(self) -> int:
        return max(0, self.start.skill_points - sum(self._skills))

    def past_caps(self, traits: Iterable[str]) -> Iterator[str]:
        for trait in traits:
            rating = self.ratings[trait]
            attribute = trait in self.settings.attributes
            cap = self.start.attribute_cap if attribute else self.start.skill_cap
            if rating > cap and trait != self.gifted:
                yield f"{rated(trait, rating)} is past the starting cap of {cap}."
            if attribute and rating < self.settings.least_attribute:
                yield f"{rated(trait, rating)} is below the least attribute, {self.settings.least_attribute}."


def _least_paid(ratings: Sequence[int], floors: Sequence[int], points: int) -> int:
    """The least sum of the steps left to buy, when each rating begins at its floor and `points` steps are free.

    A step counts as its new rating. The free steps of one rating are its lowest, so this is a small knapsack.
    """
    least = [0] * (points + 1)
    for rating, floor in zip(ratings, floors, strict=True):
        steps = range(floor + 1, rating + 1)
        least = [
            min(least[used - free] + sum(steps[free:]) for free in range(min(used, len(steps)) + 1))
            for used in range(points + 1)
        ]
    return least[points]


def check_ratings(ratings: Mapping[str, int], known: Sequence[str] | None, more: Iterable[str] = ()) -> None:
    """Refuse ratings out of range or traits not `known` (None allows any), adding `more` to the message."""
    unknown = [trait for trait in ratings if known is not None and trait not in known]
    faults = [f'There is no attribute or skill called "{trait}".' for trait in unknown]
    faults += [
        f"{rated(trait, rating)} is not from 0 to {MOST_RATING}."
        for trait, rating in ratings.items()
        if not 0 <= rating <= MOST_RATING
    ]
    if faults:
        hint = nearest(unknown[0], known or ()) if unknown else ""
        raise Refused("bad_ratings", " ".join((*faults, *more)), hint)
