"""How a round is mended after a ruling."""

from typing import Any

from fatelog.domain.core import Command, Owed
from fatelog.domain.core.mending import Mending

from .combat.actions import Act, Defend
from .combat.bonus_actions import Pass
from .combat.conflict import EndConflict, EndRound, RollInitiative
from .combat.intents import IntendWait
from .combat.resolution import Resolve


def _answer(owed: Owed, outdated: Command[Any] | None) -> Command[Any] | None:
    """A round waits for everybody, even for its prompts. Somebody who was not there for it only waits."""
    needed = (IntendWait, Pass, RollInitiative, Act, Defend, Resolve, EndRound)
    return next((way for way in owed.commands if owed.blocking or isinstance(way, needed)), None)


MENDING = Mending(answer=_answer, closing=(EndConflict(),))
