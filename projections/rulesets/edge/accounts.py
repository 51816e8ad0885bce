"""A character's account in the XP ledger: its lines, their sums, and the road to the next tier."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct

from fatelog.domain.rulesets.edge.advancement.reputation import tier_name
from fatelog.domain.rulesets.edge.advancement.xp import span
from fatelog.domain.rulesets.edge.characters.sheet import Sheet
from fatelog.domain.rulesets.edge.state import Edge
from fatelog.projections.core.panels import Bar, Item, Items, Panel, Stat, Stats, Widget, filled

LATEST = 10
"""The lines that a panel lists one by one."""


class LedgerLine(Struct, frozen=True, kw_only=True):
    """A character's `earned` and `spent` columns sum to their sheet. A refund is negative spending."""

    entry: int
    session: int
    character: str
    """Their latest name."""
    category: str
    reason: str
    earned: int
    spent: int
    available: int
    """The balance after this line."""
    tier: int
    character_id: str


class CategorySums(Struct, frozen=True):
    """XP by category. A refund is negative spending."""

    earned: dict[str, int]
    spent: dict[str, int]


class NextTierView(Struct, frozen=True):
    tier: int
    title: str
    at: int
    """The XP earned at which it begins."""
    xp_needed: int
    sessions: tuple[int, int] | None
    """The fewest and the most game sessions that will take at the table's pace. Null if the pace may award 0."""


class AccountView(Struct, frozen=True, kw_only=True):
    id: str
    earned: int
    spent: int
    available: int
    tier: int
    next_tier: NextTierView | None
    totals: CategorySums
    sessions: dict[int, CategorySums]
    """What follows a game session, until the next begins, counts with it. 0 is what came before the first."""


def account(state: Edge, sheet: Sheet, lines: list[LedgerLine]) -> AccountView:
    by_session = defaultdict(list)
    for line in lines:
        by_session[line.session].append(line)
    return AccountView(
        id=sheet.id,
        earned=sheet.earned,
        spent=sheet.spent,
        available=sheet.available,
        tier=state.tier(sheet),
        next_tier=_next_tier(state, sheet),
        totals=_sums(lines),
        sessions={number: _sums(some) for number, some in by_session.items()},
    )


def _sums(lines: list[LedgerLine]) -> CategorySums:
    earned, spent = Counter[str](), Counter[str]()
    for line in lines:
        earned[line.category] += line.earned
        spent[line.category] += line.spent
    return CategorySums(*({category: xp for category, xp in each.items() if xp} for each in (earned, spent)))


def _next_tier(state: Edge, sheet: Sheet) -> NextTierView | None:
    settings, tier = state.settings, state.tier(sheet)
    if tier == len(settings.ladder):
        return None
    goal, (slow, fast) = settings.ladder[tier], settings.paces[settings.pacing]
    needed = goal.xp - sheet.earned
    sessions = (-(-needed // fast), -(-needed // slow)) if slow else None
    return NextTierView(tier + 1, goal.title, goal.xp, needed, sessions)


def account_panel(name: str, view: AccountView, lines: list[LedgerLine]) -> Panel:
    totals = {"Earned": view.earned, "Spent": view.spent, "To spend": view.available}
    widgets: list[Widget] = [Stats("", tuple(Stat(label, str(xp)) for label, xp in totals.items()))]
    if goal := view.next_tier:
        widgets.append(Bar(f"To {tier_name(goal.tier)}", view.earned, goal.at))
    for number, sums in view.sessions.items():
        widgets.append(Items(f"Game session {number}" if number else "Before play", tuple(_items(sums))))
    widgets.append(Items("In all", tuple(_items(view.totals))))
    widgets.append(Items("Latest", tuple(map(_line_item, reversed(lines[-LATEST:])))))
    return Panel("ledger", f"{name}'s XP", filled(widgets), _road(view))


def _line_item(line: LedgerLine) -> Item:
    what = ": ".join(filter(None, (line.category.capitalize(), line.reason)))
    return Item(what, f"{line.earned - line.spent:+}", f"leaves {line.available}")


def _items(sums: CategorySums) -> Iterator[Item]:
    for label, amounts in (("earned", sums.earned), ("spent", sums.spent)):
        if amounts:
            parts = ", ".join(f"{category} {xp}" for category, xp in amounts.items())
            yield Item(str(sum(amounts.values())), label, parts)


def _road(view: AccountView) -> str:
    if (goal := view.next_tier) is None:
        return f"{tier_name(view.tier)}, the highest"
    road = f"{goal.xp_needed} XP to {tier_name(goal.tier)}, {goal.title}"
    if goal.sessions is None:
        return road
    return f"{road}: {span(goal.sessions)} game session{'' if goal.sessions[1] == 1 else 's'} at this pace"
