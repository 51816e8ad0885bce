"""What a table calls the settings of FATEKit."""

from fatelog.domain.core.setting_labels import Labels

from ..fate_common import labels
from ..fate_common.labels import harm

LABELS: Labels = {
    **labels.LABELS,
    "guard_bonus": "Bonus for an extended defence",
    "guard_boost": "An extended defence that nobody tests earns a boost",
    "slots.*.shifts": "What it adds to a defence",
    "conflicts": "Types of conflict",
    "conflicts.*": "Type",
    "gm_rolls": "NPCs roll dice",
    "fan_mail": "Fan Mail: Spin is given from a pool on the table",
    "time": "How long tasks take, from the shortest up",
    "time.*": "Step",
    "combat_bonus": "Most that a stunt adds to an attack or a defence",
    "trapping_reach": "Reach of an attack with an unlisted trapping, in zones",
    "initiative_spin": "An initiative of 3 or more gives Spin",
    "consequences_on_any_roll": "A consequence can raise any roll",
    "free_invokes_for_all": "Anybody may take a free invoke",
    "things_resist": "An attack on a thing must beat its quality",
    "gear": "Gear",
    "gear.burn": "Bonus for burning a piece",
    "gear.burn_stunt": "The same, with its burn stunt",
    "gear.range": "Zones that a range stunt adds",
    "gear.aspects": "Costs from which a piece has one more aspect",
    "gear.aspects.*": "Cost",
    "gear.bonuses_stack": "Several bonuses of one piece add up",
    "skills": "Skills",
    "skills.*": "Skill",
    "skills.*.trappings": "Trappings",
    "skills.*.trappings.*": "Trapping",
    "skills.*.attacks": "It attacks in",
    "skills.*.attacks.*": harm("Type of conflict"),
    "skills.*.reach": "Reach, in zones",
    "skills.*.defends": "It defends in",
    "skills.*.defends.*": harm("Type of conflict"),
    "skills.*.initiative": "It sets the order in",
    "skills.*.initiative.*": harm("Type of conflict"),
    "skills.*.resource": "It buys gear",
    "skills.*.repairs": "It restores burned gear",
    "skills.*.heals": "It removes consequences",
}
