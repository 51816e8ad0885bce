"""Fate's Edge, and how it is shown."""

from ...domain.edge.rules import RULES
from ..edition import Edition
from . import panels, views
from .downtime import downtime
from .ledger import ledger
from .log import NARRATOR
from .odds import odds
from .reputation import reputation
from .transcript import TRANSCRIBER

EDITION = Edition(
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
    transcriber=TRANSCRIBER,
)
