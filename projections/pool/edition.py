"""The milestone dice-pool game, and how it is shown."""

from ...domain.pool.rules import RULES
from ..edition import Edition
from . import panels, views
from .log import NARRATOR
from .odds import odds
from .transcript import TRANSCRIBER

EDITION = Edition(
    rules=RULES,
    narrator=NARRATOR,
    character=views.character,
    table=views.table,
    views={"roll": views.roll, "conflict": views.conflict},
    sheet=panels.sheet,
    panels=panels.panels,
    odds=odds,
    currency=("HP", "hp.current"),
    transcriber=TRANSCRIBER,
)
