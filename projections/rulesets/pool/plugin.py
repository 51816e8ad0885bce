"""The milestone dice-pool game, and how it is shown."""

from fatelog.domain.rulesets.pool.rules import RULES
from fatelog.projections.core.plugin import RuleSetPlugin

from . import panels, views
from .log import NARRATOR
from .odds import odds
from .sheet_rows import ROW_FORMAT

PLUGIN = RuleSetPlugin(
    rules=RULES,
    narrator=NARRATOR,
    character=views.character,
    table=views.table,
    views={"roll": views.roll, "conflict": views.conflict},
    sheet=panels.sheet,
    panels=panels.panels,
    odds=odds,
    currency=("HP", "hp.current"),
    row_format=ROW_FORMAT,
)
