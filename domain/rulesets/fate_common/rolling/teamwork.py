"""Lending a skill to another's roll."""

from fatelog.domain.core import Play, Refused
from fatelog.domain.shared.house import House

from ..scene.turns import require_able, require_free, require_turn_taker, use_action
from ..state import F
from .roll import Bonus, Effort


def enlist(play: Play[F], roller: str, helpers: tuple[str, ...]) -> None:
    """Check that the helpers are free to help. In a conflict it takes their action."""
    if play.state.settings.teamwork == "none":
        capped = House("teamwork", '"capped"')
        raise Refused("no_teamwork", "These rules have no teamwork.", "The GM can say {0}.", capped)
    if len({roller, *helpers}) <= len(helpers):
        raise Refused("named_twice", "Each helper is named once, and the one who rolls is no helper.")
    for helper in helpers:
        play.permit(play.state.is_pc(helper), "Only the GM can have an NPC help.")
        require_turn_taker(play.state, helper)
        require_able(play, helper)
        require_free(play, helper)
        if play.state.in_conflict(helper):
            use_action(play, helper)


def helped(play: Play[F], effort: Effort, trait: str) -> Effort:
    """Add the teamwork bonus. Unless anyone may help, each needs the skill, and no more of it than the roller."""
    if not effort.helpers:
        return effort
    tested = () if play.state.settings.teamwork == "anyone" else effort.helpers
    for sheet in filter(None, map(play.state.characters.get, tested)):
        if sheet.rating(trait) < 1:
            play.waivable("unskilled_help", f"{sheet.name} needs {trait} at +1 or better to help.")
        elif sheet.rating(trait) > effort.rating:
            play.waivable("better_helper", f"{sheet.name} is better at {trait}, and the best one rolls.")
    bonus = len(effort.helpers)
    if play.state.settings.teamwork == "capped":
        bonus = min(bonus, max(effort.rating, 0))
    return effort.minus("teamwork").plus(Bonus("teamwork", bonus))
