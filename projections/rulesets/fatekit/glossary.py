"""What FATEKit's glossary quotes from the settings."""

from fatelog.domain.rulesets.fatekit.settings import KitSettings, Skill
from fatelog.projections.core.glossary import Term, listed


def figures(settings: KitSettings) -> dict[str, object]:
    def able(effect: str) -> str:
        return listed(
            (name.title() for name, skill in settings.skills.items() if getattr(skill, effect)), "or"
        )

    def by_conflict(effect: str) -> str:
        skills = ((name, getattr(skill, effect)) for name, skill in settings.skills.items())
        return listed(f"{name.title()} ({', '.join(kinds)})" for name, kinds in skills if kinds)

    reaches = ((name, skill.reach) for name, skill in settings.skills.items() if skill.reach is not None)
    return {
        **{f"skills_{effect}": by_conflict(effect) for effect in ("attacks", "defends", "initiative")},
        **{f"skills_{effect}": able(effect) for effect in ("resource", "repairs", "heals")},
        "reaches": listed(f"{name.title()} {reach}" for name, reach in reaches),
        "time_steps": ", ".join(settings.time),
        "aspect_costs": listed(map(str, settings.gear.aspects)),
    }


def terms(settings: KitSettings) -> dict[str, Term]:
    return {
        name: Term(_uses(skill), tasks=", ".join(skill.trappings)) for name, skill in settings.skills.items()
    }


def _uses(skill: Skill) -> str:
    sentences = {
        f"It covers {listed(skill.trappings)}.": skill.trappings,
        f"It attacks in {listed(skill.attacks)} conflicts.": skill.attacks,
        f"Its range in zones is {skill.reach}.": skill.reach is not None,
        f"It defends in {listed(skill.defends)} conflicts.": skill.defends,
        f"It sets initiative in {listed(skill.initiative)} conflicts.": skill.initiative,
        "It buys gear.": skill.resource,
        "It repairs burned gear.": skill.repairs,
        "It heals consequences.": skill.heals,
    }
    return " ".join(sentence for sentence, holds in sentences.items() if holds)
