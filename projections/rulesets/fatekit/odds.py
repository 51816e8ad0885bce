"""The chances of a test, initiative included."""

from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Command
from fatelog.domain.rulesets.fate_common.rolling.roll import Roll
from fatelog.domain.rulesets.fatekit.rolling.skill_tests import defences
from fatelog.domain.rulesets.fatekit.state import KitGame
from fatelog.projections.core.odds import Odds

from ..fate_common.odds import OddsCalculator


def odds(before: KitGame, after: KitGame, command: Command[Any]) -> Odds | None:
    for character, old in before.initiative_rolls.items():
        if after.initiative_rolls.get(character, old) != old:
            before, after = _as_open_roll(before, character), _as_open_roll(after, character)
    return OddsCalculator(before, after, defences).odds(command)


def _as_open_roll(state: KitGame, character: str) -> KitGame:
    """The game with a character's initiative among its open rolls, where the calculator looks."""
    effort = state.initiative_rolls[character].effort
    roll = Roll(id="initiative", actor=character, action="initiative", effort=effort)
    return replace(state, rolls={**state.rolls, roll.id: roll})
