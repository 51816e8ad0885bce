"""Paying upkeep on followers and assets, and raising or lowering their status."""

from typing import Annotated, Literal

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion, plural
from fatelog.domain.language.arguments import Who
from fatelog.domain.language.kinds import Ref

from ..characters.gear import TOPIC as HOLDINGS
from ..characters.sheet import Holding, Sheet, Status
from ..checks import owner, pc_or_none
from ..settings import UpkeepTerms
from ..state import Edge
from .downtime import TOPIC, DaysSpent, require_downtime
from .purchases import follower_limit_faults
from .xp import pay, shortfall

Way = Literal["efficient", "intensive"]
WAYS: tuple[Way, ...] = ("efficient", "intensive")
AnyHolding = Annotated[str, Ref("holding", on=True)]


class UpkeepPaid(Event[Edge], frozen=True):
    """A holding was kept up for this downtime."""

    character: str
    holding: str
    way: Way

    def evolve(self, state: Edge) -> Edge:
        return state.change_holding(self.character, self.holding, kept_through=state.downtime.number)


class _StatusChanged(Event[Edge], frozen=True):
    character: str
    holding: str
    status: Status

    def evolve(self, state: Edge) -> Edge:
        return state.change_holding(self.character, self.holding, status=self.status)


class HoldingMended(_StatusChanged, frozen=True):
    """The GM raised a holding to this status."""


class HoldingStrained(_StatusChanged, frozen=True):
    """The GM lowered a holding to this status."""


def upkeep_cost(terms: UpkeepTerms, holding: Holding, way: Way) -> tuple[int, int]:
    """What one downtime's upkeep costs, as (XP, days)."""
    if way == "intensive":
        return terms.intensive_xp, terms.intensive_days
    return max(1, -(-holding.price // terms.efficient_divisor)), 0


def affordable(state: Edge, sheet: Sheet, holding: Holding, way: Way) -> bool:
    xp, days = upkeep_cost(state.settings.upkeep, holding, way)
    return xp <= max(0, sheet.available) and days <= state.days_left(sheet)


def affordable_upkeep(state: Edge, sheet: Sheet, holding: Holding) -> tuple["PayUpkeep", ...]:
    return tuple(PayUpkeep(sheet.id, holding.id, w) for w in WAYS if affordable(state, sheet, holding, w))


class PayUpkeep(Command[Edge], frozen=True):
    """Keep up a follower or an asset for this downtime: `efficient` for a third of its price, or `intensive`
    for 1 XP and a day."""

    syntax = "upkeep {holding} {way}"
    topic = TOPIC
    primary = "holding"
    actor: Who
    holding: Annotated[str, Ref("holding", of="actor")]
    way: Way

    def decide(self, play: Play[Edge]) -> None:
        state = play.state
        require_downtime(state)
        sheet = owner(state, self.actor, self.holding)
        holding = sheet.holding(self.holding)
        if not state.owes_upkeep(holding):
            why = f"is {holding.status}" if holding.lost else "is new or paid for"
            raise Refused("nothing_owed", f"{holding.name} {why}, and owes no upkeep this downtime.")
        xp, days = upkeep_cost(state.settings.upkeep, holding, self.way)
        what = f"{self.way} upkeep of {holding.name}"
        if short := shortfall(sheet, xp, f"The {what}"):
            raise Refused("no_xp", short[0])
        if days > (left := state.days_left(sheet)):
            message = f"The {what} takes {plural(days, 'day')}; {sheet.name} has {left} left."
            ways = affordable_upkeep(state, sheet, holding)
            play.waivable("no_days", message, "Efficient upkeep takes none.", *ways)
        play.emit(UpkeepPaid(sheet.id, holding.id, self.way))
        pay(play, sheet.id, xp, "upkeep", what)
        if used := min(days, left):
            play.emit(DaysSpent(sheet.id, used, holding.name))

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return bool((sheet := pc_or_none(state, actor)) and any(map(state.owes_upkeep, sheet.holdings)))


class Mend(Command[Edge], frozen=True):
    """Raise a follower's loyalty or an asset's status a step."""

    syntax = "mend {holding}"
    topic = HOLDINGS
    holding: AnyHolding

    def decide(self, play: Play[Edge]) -> None:
        sheet = play.state.owner_of(self.holding)
        holding = sheet.holding(self.holding)
        if not (place := holding.statuses.index(holding.status)):
            raise Refused("at_best", f"{holding.name} is {holding.status}, and can be no better.")
        if holding.lost and holding.kind == "follower":
            for fault in follower_limit_faults(play.state, sheet):
                drop = Suggestion("Drop", actor=sheet.id)
                play.waivable("too_many_followers", fault, "`drop` another first.", drop)
        play.emit(HoldingMended(sheet.id, holding.id, holding.statuses[place - 1]))

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return any(each.status != each.statuses[0] for sheet in state.pcs for each in sheet.holdings)


class Strain(Command[Edge], frozen=True):
    """Lower a follower's loyalty or an asset's status a step, for something that happened in play."""

    syntax = "strain {holding}"
    topic = HOLDINGS
    holding: AnyHolding

    def decide(self, play: Play[Edge]) -> None:
        sheet = play.state.owner_of(self.holding)
        holding = sheet.holding(self.holding)
        if holding.lost:
            raise Refused("lost", f"{holding.name} is {holding.status}, and can be no worse.")
        play.emit(HoldingStrained(sheet.id, holding.id, holding.worse))

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return any(not each.lost for sheet in state.pcs for each in sheet.holdings)
