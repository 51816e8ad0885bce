"""What the glossary of the dice-pool game quotes from the settings."""

from fatelog.domain.rulesets.pool.settings import RESOURCES, PoolSettings
from fatelog.projections.core.glossary import Term, listed


def figures(settings: PoolSettings) -> dict[str, object]:
    reserves = {name: settings.resources.of(name) for name in RESOURCES}
    return {
        **{f"{name}_most": _formula(each.maximum) for name, each in reserves.items()},
        **{f"{name}_hourly": _formula(each.hourly) for name, each in reserves.items()},
        "milestone_list": "; ".join(
            f"{value:,} is {steps}" for steps, value in enumerate(settings.milestones, 1)
        ),
        "stat_list": listed(settings.stats),
        "initiative_from": _formula(settings.initiative),
        "wound_power": _formula(settings.wound_check.power),
        "wound_list": listed(
            f"{name} (missed by {each.missed_by}, -{each.penalty}{', an injury' if each.injury else ''})"
            for name, each in settings.wounds.items()
        ),
    }


def terms(settings: PoolSettings) -> dict[str, Term]:
    formulas = {"initiative": settings.initiative, "wound checks": settings.wound_check.power}
    for name in RESOURCES:
        reserve = settings.resources.of(name)
        formulas |= {f"maximum {name.upper()}": reserve.maximum, f"regaining {name.upper()}": reserve.hourly}
    found = {}
    for stat in settings.stats:
        uses = listed(use for use, formula in formulas.items() if formula.get(stat))
        text = "A stat, which adds to the power level of a roll that it fits."
        found[stat] = Term(f"{text} It also counts towards {uses}." if uses else text)
    return found


def _formula(weights: dict[str, int]) -> str:
    return (
        " + ".join(stat if weight == 1 else f"{weight} × {stat}" for stat, weight in weights.items()) or "0"
    )
