"""The `fate` mechanics, and how they are shown."""

from ...domain.fate.actions import defences
from ...domain.fate.rules import RULES
from ..edition import Edition
from . import log, panels, views
from .common.contest_views import challenge_view, contest_view
from .common.odds import Reckoner
from .common.views import conflict_view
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
