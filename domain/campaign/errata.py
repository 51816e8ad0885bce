"""The errata of what every game shares, and the version of the rules that an entry records."""

from typing import Any

from ..core import RuleSet
from ..core.errata import Errata, Erratum
from ..table.free_roll import has_stray_term

RulesVersion = tuple[int, int]
"""How many errata were known: the shared ones, and the rule set's own."""
FIRST_RELEASE: RulesVersion = (0, 0)

ERRATA: Errata = (
    Erratum("Messages were reworded."),
    Erratum("A seat has a key, which a new name keeps.", "SeatPlayer", adds="Seat.key", quiet=True),
    Erratum("A player's disputes now close when they leave play.", "Unseat SeatPlayer", adds="DisputeClosed"),
    Erratum(
        "A player now needs the GM's word for a line that sets their own result, or passes their seat's limits.",
        "*",
        refuses="needs_word borrowed_name seat_limit",
    ),
    Erratum(
        "A free roll whose comment looks like a part of the roll is now refused.",
        "FreeRoll HiddenRoll",
        refuses="stray_term",
        when=lambda game, command: has_stray_term(command.formula),
    ),
    Erratum("A colon after a new name is no longer taken for a part of it.", "*", refuses="stray_colon"),
)


def rules_version(rules: RuleSet[Any]) -> RulesVersion:
    return len(ERRATA), len(rules.errata)


def errata_since(rules: RuleSet[Any], version: RulesVersion) -> Errata:
    return (*ERRATA[version[0] :], *rules.errata[version[1] :])
