"""Harm with no attacker."""

from fatelog.domain.core import Command, Play, Refused
from fatelog.domain.language.arguments import Positive, Who
from fatelog.domain.rulesets.fate_common.arguments import Harm
from fatelog.domain.rulesets.fate_common.rolling.roll import Aim, Effort, Opposition, Roll
from fatelog.domain.rulesets.fate_common.scene.conflicts import require_standing
from fatelog.domain.rulesets.fate_common.sheets.consequences import TOPIC

from ..rolling.testing import RollMade
from ..state import KitGame, Task


class DealHit(Command[KitGame], frozen=True):
    """Attack with a fixed total and no attacker, as a trap or a fall does. The character defends as usual."""

    syntax = "hit {character} {total} [{harm}]"
    topic = TOPIC
    character: Who
    total: Positive
    harm: Harm | None = None

    def decide(self, play: Play[KitGame]) -> None:
        state, victim = play.state, self.character
        require_standing(state, victim)
        # As with a purchase, the roll is the defender's own, and a character has one at a time.
        if state.roll_by(victim):
            raise Refused(
                "roll_open", f"{state.name(victim)} has a roll open.", "Settle it with `resolve` first."
            )
        roll = Roll(
            id=play.step,
            actor=victim,
            action="hit",
            effort=Effort(rating=self.total),
            against=(Opposition(victim),),
            aim=Aim(harm=self.harm or state.settings.harms()[0]),
        )
        play.emit(RollMade(roll, Task()))
