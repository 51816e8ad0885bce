"""What upkeep costs, and whether a character can still meet it."""

from typing import Literal

from fatelog.domain.core import Play, listing

from ..characters.sheet import Holding, Sheet
from ..settings import UpkeepTerms
from ..state import Edge

Way = Literal["efficient", "intensive"]
WAYS: tuple[Way, ...] = ("efficient", "intensive")


def upkeep_cost(terms: UpkeepTerms, holding: Holding, way: Way) -> tuple[int, int]:
    """What one downtime's upkeep costs, as (XP, days)."""
    if way == "intensive":
        return terms.intensive_xp, terms.intensive_days
    price = holding.paid if terms.basis == "paid" else holding.price
    return max(1, -(-price // terms.efficient_divisor)), 0


def affordable(state: Edge, sheet: Sheet, holding: Holding, way: Way) -> bool:
    xp, days = upkeep_cost(state.settings.upkeep, holding, way)
    return xp <= max(0, sheet.available) and days <= state.days_left(sheet)


def least_xp(state: Edge, sheet: Sheet, holdings: list[Holding]) -> int:
    """The least XP that keeps up all of these: the days that are left go to the dearest."""
    terms = state.settings.upkeep
    costs = sorted((upkeep_cost(terms, each, "efficient")[0] for each in holdings), reverse=True)
    tended = state.days_left(sheet) // terms.intensive_days if terms.intensive_days else len(costs)
    return sum(min(cost, terms.intensive_xp) for cost in costs[:tended]) + sum(costs[tended:])


def xp_short(state: Edge, sheet: Sheet) -> int:
    """The XP that a character lacks to pay all the upkeep that they still owe."""
    return max(0, least_xp(state, sheet, state.unpaid(sheet)) - max(0, sheet.available))


def warn_of_upkeep(play: Play[Edge], character: str) -> None:
    """After XP or days were spent, say so if too little is left for the upkeep that is still owed."""
    state, sheet = play.state, play.state.characters[character]
    if xp_short(state, sheet):
        unpaid = state.unpaid(sheet)
        fates = listing(f"{each.name} will be {each.worse}" for each in unpaid)
        play.notice(
            f"{sheet.name} has {sheet.available} XP left, and their upkeep needs at least "
            f"{least_xp(state, sheet, unpaid)}. Unpaid, {fates}."
        )
