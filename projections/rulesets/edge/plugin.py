"""Fate's Edge, and how it is shown."""

from fatelog.domain.rulesets.edge.rules import RULES
from fatelog.projections.core.plugin import RuleSetPlugin

from . import panels, views
from .downtime import downtime
from .ledger import ledger
from .log import NARRATOR
from .odds import odds
from .reputation import reputation
from .sheet_rows import ROW_FORMAT

PLUGIN = RuleSetPlugin(
    rules=RULES,
    narrator=NARRATOR,
    character=views.character,
    table=views.table,
    views={"roll": views.roll, "reputation": reputation, "downtime": downtime},
    ledgers={"ledger": ledger},
    sheet=panels.sheet,
    panels=panels.panels,
    odds=odds,
    currency=("XP earned", "xp.earned"),
    row_format=ROW_FORMAT,
)
