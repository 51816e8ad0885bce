"""Hits that have no attacker, such as a trap's or a fall's."""

from fatelog.domain.core import Command, Play, Refused
from fatelog.domain.language.arguments import Positive, Who
from fatelog.domain.rulesets.fate_common.arguments import Harm
from fatelog.domain.rulesets.fate_common.rolling.roll import Aim, Effort, Opposition, Roll
from fatelog.domain.rulesets.fate_common.scene.conflicts import require_standing
from fatelog.domain.rulesets.fate_common.scene.turns import ways_to_settle
from fatelog.domain.rulesets.fate_common.sheets.consequences import TOPIC

from ..rolling.skill_tests import RollMade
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
        if own := state.roll_by(victim):
            message = f"{state.name(victim)} has a roll open."
            raise Refused("roll_open", message, "Settle it with `resolve` first.", *ways_to_settle(play, own))
        effort, against = Effort(rating=self.total), (Opposition(victim),)
        aim = Aim(harm=self.harm or state.settings.usual_harm)
        roll = Roll(id=play.step, actor=victim, action="hit", effort=effort, against=against, aim=aim)
        play.emit(RollMade(roll, Task()))
