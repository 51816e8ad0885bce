"""Paying upkeep on followers and assets, and raising or lowering their status."""

from typing import Annotated

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion, plural
from fatelog.domain.language.arguments import Who
from fatelog.domain.language.kinds import Ref

from ..characters.gear import TOPIC as HOLDINGS
from ..characters.sheet import Holding, Sheet, Status
from ..checks import owner, pc_or_none
from ..rolling.boons import Convert
from ..state import Edge
from .downtime import TOPIC, DaysSpent, UpkeepMissed, require_downtime
from .dues import WAYS, Way, affordable, least_xp, upkeep_cost, warn_of_upkeep
from .purchases import follower_limit_faults
from .xp import pay, shortfall

AnyHolding = Annotated[str, Ref("holding", on=True)]


class UpkeepPaid(Event[Edge], frozen=True):
    """A holding was kept up for this downtime."""

    character: str
    holding: str
    way: Way

    def evolve(self, state: Edge) -> Edge:
        return state.change_holding(self.character, self.holding, kept_through=state.downtime.number)


class UpkeepForgone(Event[Edge], frozen=True):
    """A character chose not to keep up a holding, and owes no more for it in this downtime."""

    character: str
    holding: str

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


def affordable_upkeep(state: Edge, sheet: Sheet, holding: Holding) -> tuple["PayUpkeep", ...]:
    return tuple(PayUpkeep(sheet.id, holding.id, w) for w in WAYS if affordable(state, sheet, holding, w))


def _owing(state: Edge, actor: str, id: str) -> tuple[Sheet, Holding]:
    require_downtime(state)
    sheet = owner(state, actor, id)
    holding = sheet.holding(id)
    if not state.owes_upkeep(holding):
        if holding.lost:
            message = f"{holding.name} is {holding.status}, and owes no upkeep this downtime."
            raise Refused("nothing_owed", message)
        hint = "Upkeep is paid or neglected once in each downtime, from the one after a holding is gained."
        raise Refused("nothing_owed", f"{holding.name} owes no upkeep until the next downtime.", hint)
    return sheet, holding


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
        sheet, holding = _owing(state, self.actor, self.holding)
        xp, days = upkeep_cost(state.settings.upkeep, holding, self.way)
        what = f"{self.way} upkeep of {holding.name}"
        if short := shortfall(sheet, xp, f"The {what}"):
            raise Refused("no_xp", short[0], "Try {0}.", *ways_to_settle(state, sheet, holding))
        if days > (left := state.days_left(sheet)):
            message = f"The {what} takes {plural(days, 'day')}; {sheet.name} has {left} left."
            ways = affordable_upkeep(state, sheet, holding)
            play.waivable("no_days", message, "Efficient upkeep takes none.", *ways)
        play.emit(UpkeepPaid(sheet.id, holding.id, self.way))
        pay(play, sheet.id, xp, "upkeep", what)
        if used := min(days, left):
            play.emit(DaysSpent(sheet.id, used, holding.name))
        warn_of_upkeep(play, sheet.id)

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return bool((sheet := pc_or_none(state, actor)) and state.unpaid(sheet))


class Neglect(Command[Edge], frozen=True):
    """Leave a follower or an asset without its upkeep. It worsens a step now, and not at the downtime's end."""

    syntax = "neglect {holding}"
    topic = TOPIC
    actor: Who
    holding: Annotated[str, Ref("holding", of="actor")]

    def decide(self, play: Play[Edge]) -> None:
        sheet, holding = _owing(play.state, self.actor, self.holding)
        play.emit(UpkeepForgone(sheet.id, holding.id))
        play.emit(UpkeepMissed(sheet.id, holding.id, holding.worse))

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return PayUpkeep.offered(state, actor)


def ways_to_settle(state: Edge, sheet: Sheet, holding: Holding) -> tuple[Command[Edge], ...]:
    """The ways to pay; or else a conversion of Boons that would be enough, and doing without."""
    if ways := affordable_upkeep(state, sheet, holding):
        return ways
    rules, neglect = state.settings.boons, Neglect(sheet.id, holding.id)
    lacking = least_xp(state, sheet, [holding]) - sheet.available
    enough = lacking <= rules.most_converted_xp and lacking * rules.per_xp <= sheet.boons
    if enough and Convert.offered(state, sheet.id):
        return Convert(sheet.id, lacking * rules.per_xp), neglect
    return (neglect,)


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
        if holding.lost and play.state.owes_upkeep(play.state.characters[sheet.id].holding(holding.id)):
            play.notice(f"{holding.name} now owes upkeep, and unpaid will be {holding.status} again.")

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
