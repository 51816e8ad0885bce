"""Words that the log and the odds share."""

from fatelog.domain.core import listing
from fatelog.domain.rulesets.fate.harm.weapons import Arms


def arms_named(arms: Arms) -> str:
    """Weapon:2 and Armor:1"""
    ratings = {"Weapon": arms.weapon, "Armor": arms.armor}
    named = [f"{name}:{rating}" for name, rating in ratings.items() if rating]
    return listing(named) if named else ""
