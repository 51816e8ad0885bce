"""The `fate` mechanics, and how they are shown."""

from fatelog.domain.rulesets.fate.rolling.actions import defences
from fatelog.domain.rulesets.fate.rules import RULES
from fatelog.projections.core.plugin import RuleSetPlugin

from ..fate_common.contest_views import challenge_view, contest_view
from ..fate_common.odds import OddsCalculator
from ..fate_common.views import conflict_view
from . import log, panels, views
from .sheet_rows import ROW_FORMAT

PLUGIN = RuleSetPlugin(
    rules=RULES,
    narrator=log.tells,
    character=views.character,
    table=views.table,
    views={
        "roll": views.roll,
        "conflict": conflict_view,
        "contest": contest_view,
        "challenge": challenge_view,
    },
    named_views={"aspect": views.aspect},
    sheet=panels.sheet,
    panels=panels.table,
    odds=lambda before, after, command: OddsCalculator(before, after, defences).odds(command),
    row_format=ROW_FORMAT,
)
