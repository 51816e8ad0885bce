"""What a table calls the settings of the dice-pool game."""

from operator import attrgetter

from fatelog.domain.core import setting_labels
from fatelog.domain.core.setting_labels import Among, Labels


def _formula(key: str, label: str) -> Labels:
    return {key: Among(f"{label}: each stat's multiplier", attrgetter("stats")), f"{key}.*": "Stat"}


def _resource(name: str) -> Labels:
    key = f"resources.{name}"
    return {
        key: name.upper(),
        **_formula(f"{key}.maximum", "Maximum"),
        **_formula(f"{key}.hourly", "Regained in an hour"),
    }


LABELS: Labels = {
    **setting_labels.LABELS,
    "milestones": "Milestones",
    "milestones.*": "Milestone",
    "stats": "Stats",
    "stats.*": "Stat",
    "dice": "Dice that every roll begins with",
    "stat_dice": "Most dice that the primary stat adds",
    "even_difficulty": "Successes needed between equal power levels",
    "round_seconds": "Seconds in a round",
    "opponent_rolls": "Whoever opposes a check rolls too",
    **_formula("initiative", "Initiative"),
    "resources": "HP, MP and SP",
    **_resource("hp"),
    **_resource("mp"),
    **_resource("sp"),
    "defence": "A strong defence",
    "defence.bonus_action_lead": "Lead that earns a bonus action",
    "defence.off_balance_lead": "Lead that leaves the attacker off balance",
    "defence.off_balance_penalty": "Successes lost while off balance",
    "wound_check": "Wound checks",
    "wound_check.percent": "Damage that calls for one, as a percentage of HP",
    "wound_check.margin": "Lead in successes that calls for one",
    **_formula("wound_check.power", "Power level"),
    "wounds": "Wounds",
    "wounds.*": "Wound",
    "wounds.*.missed_by": "For a check missed by",
    "wounds.*.penalty": "Successes lost on later rolls",
    "wounds.*.injury": "It is a lasting injury",
    "usual": "What a new character fights with",
    "usual.attack": "Attack",
    "usual.attack.*": "Stat or skill",
    "usual.damage": "Damage dice",
    "usual.defence": "Defence",
    "usual.defence.*": "Stat or skill",
}
