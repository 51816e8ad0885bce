"""The `fatekit` mechanics, and how they are shown."""

from fatelog.domain.rulesets.fatekit.rolling.skill_tests import defences
from fatelog.domain.rulesets.fatekit.rules import RULES
from fatelog.projections.core.plugin import RuleSetPlugin

from ..fate_common.conflict import conflict_view
from ..fate_common.contest import challenge_view, contest_view
from ..fate_common.odds import OddsCalculator
from . import sentences, sheet, table
from .sheet_rows import ROW_FORMAT

PLUGIN = RuleSetPlugin(
    rules=RULES,
    narrator=sentences.tells,
    character=sheet.character,
    table=table.table_view,
    views={
        "roll": table.latest_roll,
        "conflict": conflict_view,
        "contest": contest_view,
        "challenge": challenge_view,
    },
    named_views={"aspect": table.aspect},
    sheet=sheet.panel,
    panels=table.table_panels,
    odds=lambda before, after, command: OddsCalculator(before, after, defences).odds(command),
    row_format=ROW_FORMAT,
)
