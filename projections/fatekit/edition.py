"""The `fatekit` mechanics, and how they are shown."""

from ...domain.fatekit.rules import RULES
from ...domain.fatekit.testing import defences
from ..edition import Edition
from ..fate.common.contest_views import challenge_view, contest_view
from ..fate.common.odds import Reckoner
from ..fate.common.views import conflict_view
from . import log, panels, views
from .transcript import TRANSCRIBER

EDITION = Edition(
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
    odds=lambda before, after, command: Reckoner(before, after, defences).odds(command),
    currency=("Fate points", "fate_points"),
    transcriber=TRANSCRIBER,
)
