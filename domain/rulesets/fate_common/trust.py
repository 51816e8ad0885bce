"""The arguments with which a player could set their own result, and when each needs the GM's word."""

from typing import Annotated, Any

from fatelog.domain.core import Play, folded
from fatelog.domain.core.trust import NeedsWord, always, outside
from fatelog.domain.language.arguments import Number, Ratings, Several, Signed, Who

from .arguments import Opponent
from .state import FateGame

WORST_PENALTY = -4
"""A worse one would throw the roll, which can hand somebody else a result."""


def _opposition(play: Play[FateGame], command: Any, opponent: int | str) -> str | None:
    for defender in _defenders(play, command):
        if defender != opponent and not play.state.obeys(defender, play.by):
            return f"{play.state.name(defender)} defends against that, unless the GM says otherwise."
    if isinstance(opponent, int) and opponent < 0:
        return "A difficulty below 0 is the GM's to give."
    return None


def _defenders(play: Play[FateGame], command: Any) -> list[str]:
    """Whoever the roll would put an aspect on, find one on, or as an opponent take one from."""
    state = play.state
    if owner := getattr(command, "owner", None):
        return [owner] if isinstance(owner, str) else list(owner)
    if name := getattr(command, "name", None):
        known = (each for each in state.aspects.values() if not each.hidden and not each.fleeting)
        return [each.owner for each in known if each.owner and folded(each.name) == folded(name)]
    removed = state.aspects.get(getattr(command, "aspect", None) or "")
    if removed and removed.owner in state.characters and state.is_active(removed.owner):
        return [] if state.allied(command.actor, removed.owner) else [removed.owner]
    return []


def _ward(play: Play[FateGame], command: Any, ward: str) -> str | None:
    if play.state.with_players(ward):
        return None
    return f"{play.state.name(ward)}'s defence is the GM's to give up."


def _helpers(play: Play[FateGame], command: Any, helpers: tuple[str, ...]) -> str | None:
    for helper in helpers:
        if play.state.is_pc(helper) and play.state.in_conflict(helper) and not play.by.controls(helper):
            return f"Helping would use up {play.state.name(helper)}'s action, which is not yours to spend."
    return None


def _stunt_bonus(play: Play[FateGame], command: Any, bonus: int) -> str | None:
    state, actor = play.state, command.actor
    if any(roll.sides_of(actor) for roll in state.rolls.values()):
        return "A bonus that is written down while the dice are on the table is the GM's to grant."
    if actor in state.rolled and not (command.actions or command.traits or command.cost or command.once):
        return "A new stunt whose bonus applies to every roll is the GM's to grant."
    return None


def _ratings(play: Play[FateGame], command: Any, ratings: dict[str, int] | int) -> str | None:
    """An array bounds the ratings by itself. Without one, only the ladder does."""
    settings = play.state.settings
    if settings.array:
        return None
    if getattr(command, "actor", None) in play.state.rolled:
        return "Once a character has rolled, a new rating is the GM's to grant."
    top = settings.ladder.lowest + len(settings.ladder.names) - 1
    highest = max(ratings.values(), default=0) if isinstance(ratings, dict) else ratings
    return f"A rating above {top:+} is the GM's to grant." if highest > top else None


RollBonus = Annotated[Number, outside(WORST_PENALTY, 0, "A bonus on a roll is the GM's to grant.")]
AmendedBonus = Annotated[Number, always("Once the dice are seen, only the GM changes a roll's bonus.")]
FixedDefence = Annotated[Number, always("The target defends, unless the GM gives a difficulty instead.")]
Against = Annotated[Opponent, NeedsWord(_opposition)]
Ward = Annotated[Who, NeedsWord(_ward)]
Helpers = Annotated[Several, NeedsWord(_helpers)]
StuntBonus = Annotated[Signed, NeedsWord(_stunt_bonus)]
OwnRating = Annotated[Number, NeedsWord(_ratings)]
OwnRatings = Annotated[Ratings, NeedsWord(_ratings)]
