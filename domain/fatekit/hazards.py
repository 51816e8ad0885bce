"""Harm with no attacker."""

from ..arguments import Positive, Who
from ..command import Command
from ..errors import Refused
from ..fate.common.arguments import Harm
from ..fate.common.conflicts import require_standing
from ..fate.common.consequences import TOPIC
from ..fate.common.roll import Aim, Effort, Opposition, Roll
from ..play import Play
from .state import KitGame, Task
from .testing import RollMade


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
