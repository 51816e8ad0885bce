"""The arguments of these rules' own with which a player could set their own result."""

from typing import Annotated, Any

from fatelog.domain.core import Play
from fatelog.domain.core.trust import NeedsWord, outside
from fatelog.domain.language.arguments import Number
from fatelog.domain.language.kinds import Ref

from ..fate_common.arguments import Few, Headcount
from .state import StandardGame

BEST_RATING = 4
"""The highest weapon or armor rating that the books suggest."""
MOST_BOXES = 2
_TOO_HIGH = f"A rating above {BEST_RATING} is the GM's to grant."


def _in_the_thick(play: Play[StandardGame], command: Any, value: object) -> str | None:
    state, actor = play.state, command.actor
    rolls = (
        roll for roll in state.rolls.values() if roll.involves(actor) or roll.involves(state.keeper(actor))
    )
    if state.hits_on(actor) or any(rolls):
        return "While a roll or a hit is open, that is the GM's to grant."
    return None


def _raised(play: Play[StandardGame], command: Any, rating: int) -> str | None:
    state, sheet = play.state, play.state.characters[command.actor]
    # An extra is the GM's making, so it has no time of creation in which it is its player's.
    if rating > getattr(sheet, command.path) and (sheet.id in state.rolled or not sheet.pc):
        return "Once a character is in play, better arms are the GM's to hand out."
    return None


def _roll_weapon(play: Play[StandardGame], command: Any, rating: int) -> str | None:
    if rating > play.state.characters[command.actor].weapon:
        return "A better weapon than the sheet has is the GM's to grant."
    return None


def _slot(play: Play[StandardGame], command: Any, slot: str) -> str | None:
    slots = play.state.settings.slots
    if slots[slot].shifts > min(each.shifts for each in slots.values()):
        return "A stunt that gives more than the lightest slot is the GM's to grant."
    return None


RollWeapon = Annotated[Few, NeedsWord(_roll_weapon)]
ArmsRating = Annotated[
    Number, outside(0, BEST_RATING, _TOO_HIGH), NeedsWord(_in_the_thick), NeedsWord(_raised)
]
StuntBoxes = Annotated[
    Headcount,
    outside(1, MOST_BOXES, f"A stunt that gives more than {MOST_BOXES} boxes is the GM's to grant."),
    NeedsWord(_in_the_thick),
]
StuntSlot = Annotated[str, Ref("severity"), NeedsWord(_slot), NeedsWord(_in_the_thick)]
