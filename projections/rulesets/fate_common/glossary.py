"""What the glossary of every Fate game quotes from its settings."""

from collections import Counter

from fatelog.domain.core import plural
from fatelog.domain.rulesets.fate_common.settings import Basics, Choices
from fatelog.projections.core.glossary import Term, listed

_ADVANCES = {
    "swap": "swap two ratings",
    "aspect": "rewrite an aspect",
    "concept": "rewrite the high concept",
    "stunt": "rewrite a stunt",
    "new_stunt": "buy a stunt",
    "skill": "raise a rating by 1",
    "refresh": "raise refresh by 1",
}


def figures(settings: Basics) -> dict[str, object]:
    slots, advances = settings.slot_table(), settings.advancement
    return {
        "rungs": ", ".join(f"{total:+} {name}" for total, name in settings.rungs().items()),
        "slot_list": listed(f"{name} {slot.shifts}" for name, slot in slots.items() if not slot.trait),
        "extra_slots": listed(
            f"{(slot.trait or '').title()} {slot.rating:+} ({name.replace('_', ' ')}, {slot.shifts})"
            for name, slot in slots.items()
            if slot.trait
        ),
        "has_extreme": any(slot.extreme for slot in slots.values()),
        "pyramid": listed(f"{count} at {rating:+}" for rating, count in Counter(settings.array).items()),
        "trait_list": listed(name.title() for name in settings.trait_names()),
        "free_stunts": plural(settings.stunts.free, "stunt") if settings.stunts.free else "",
        "stunts_cost": settings.stunts.cost,
        "elective": settings.turn_order == "elective",
        "has_teamwork": settings.teamwork != "none",
        "teamwork_capped": settings.teamwork == "capped",
        "helpers_skilled": settings.teamwork in ("capped", "uncapped"),
        "after_session": _advances(advances.session),
        "after_scenario": _advances(advances.scenario),
        "after_arc": _advances(advances.arc) if advances.arc != advances.scenario else "",
    }


def terms(settings: Basics) -> dict[str, Term]:
    return {}


def _advances(choices: Choices) -> str:
    return "; and also ".join(listed((_ADVANCES[each] for each in choice), "or") for choice in choices)
