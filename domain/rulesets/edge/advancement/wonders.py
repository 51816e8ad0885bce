"""Wonders: miraculous works of a craft, which cost XP and Obligation."""

from typing import Annotated

from fatelog.domain.core import Play, Refused
from fatelog.domain.language.arguments import Name
from fatelog.domain.language.kinds import WholeNumber

from ..characters.obligation import MOST_SEGMENTS, Patron, mark_obligation
from ..characters.sheet import Talent
from ..checks import claim_name, player_character
from ..settings import MOST_DAYS
from ..state import Edge
from .purchases import _Purchase, buy
from .xp import Amount


class MakeWonder(_Purchase, frozen=True):
    """Make a Wonder, in creation or in downtime, for the XP and the Obligation that the GM sets. A roll claims
    it as it does a talent."""

    syntax = "wonder {name} cost {cost} [obligation {segments}] [to {patron}] [days {days}] [rush]"
    gm_only = True
    name: Name
    cost: Amount
    segments: Annotated[int, WholeNumber(0, MOST_SEGMENTS)] | None = None
    patron: Patron | None = None
    days: Annotated[int, WholeNumber(1, MOST_DAYS)] | None = None
    rush: bool = False

    def decide(self, play: Play[Edge]) -> None:
        sheet, rules = player_character(play.state, self.actor), play.state.settings.wonders
        claim_name(play, sheet, self.name)
        if segments := rules.obligation if self.segments is None else self.segments:
            patron = self.patron or (next(iter(sheet.obligation)) if len(sheet.obligation) == 1 else None)
            if patron is None:
                hint = "Name a Patron after `to`, or give `obligation 0`."
                raise Refused("no_patron", f"{self.name} costs Obligation, which is owed to somebody.", hint)
            mark_obligation(play, sheet.id, patron, segments, self.name)
        wonder = Talent(play.new_id("wonder"), self.name, self.cost, wonder=True)
        buy(play, sheet, wonder, self.cost, self.days or rules.days, self.rush, [])
