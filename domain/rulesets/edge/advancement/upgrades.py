"""Making an asset larger, or a follower more capable."""

from typing import Annotated

from fatelog.domain.core import Play, Refused, Suggestion
from fatelog.domain.core.trust import Ruled
from fatelog.domain.language.arguments import Positive
from fatelog.domain.language.kinds import Ref

from ..characters.sheet import Holding, HoldingUpgrade
from ..checks import owner, pc_or_none
from ..state import Edge
from .downtime import require_downtime
from .purchases import _Purchase, buy, follower_price


class UpgradeHolding(_Purchase, frozen=True):
    """In downtime, raise an asset to a larger size or a follower to a higher Cap, by one step unless you say
    which. It costs the difference in price, and takes the days of a new one."""

    syntax = "upgrade {holding} [{size}] [cap {cap}] [rush]"
    holding: Annotated[str, Ref("holding", of="actor")]
    size: Annotated[str, Ref("size")] | None = None
    cap: Ruled[Positive] | None = None
    rush: bool = False

    def decide(self, play: Play[Edge]) -> None:
        state = play.state
        sheet = owner(state, self.actor, self.holding)
        held = sheet.holding(self.holding)
        require_downtime(state)
        if sheet.creating:
            message = f"{sheet.name} is still in creation, and holdings are upgraded after it."
            raise Refused("creating", message, "End it with {0}.", Suggestion("Ready", actor=sheet.id))
        if held.lost:
            message = f"{held.name} is {held.status}, and cannot be upgraded."
            raise Refused("lost", message, "The GM can `mend` that.", Suggestion("Mend", holding=held.id))
        if sheet.upgrading(held.id):
            raise Refused("upgrading", f"{held.name} is being upgraded already.", "Finish that first.")
        upgrade, days = self._follower(state, held) if held.cap else self._asset(state, held)
        credit = held.price if state.settings.advancement.upgrade == "difference" else 0
        buy(play, sheet, upgrade, upgrade.price - credit, days, self.rush, [])

    def _asset(self, state: Edge, held: Holding) -> tuple[HoldingUpgrade, int]:
        if self.cap:
            raise Refused("not_a_follower", f"{held.name} is an asset, which has a size and no Cap.")
        sizes = state.settings.assets
        larger = [size for size in sizes if sizes[size].xp > held.price and size != held.size]
        if not larger:
            raise Refused("at_most", f"{held.name} is {held.size}, and no asset is larger.")
        size = self.size or min(larger, key=lambda each: sizes[each].xp)
        if size not in larger:
            raise Refused("no_upgrade", f"{held.name} is {held.size}, so {size} is no upgrade.")
        return HoldingUpgrade(held.id, held.name, sizes[size].xp, size=size), sizes[size].days

    def _follower(self, state: Edge, held: Holding) -> tuple[HoldingUpgrade, int]:
        if self.size or self.rush:
            message = f"{held.name} is a follower, who has no size and cannot be rushed."
            raise Refused("not_an_asset", message, "Give a `cap`, or only the name.")
        rates, cap = state.settings.advancement, self.cap or (held.cap or 0) + 1
        if cap <= (held.cap or 0):
            raise Refused("no_upgrade", f"{held.name} has Cap {held.cap}, so Cap {cap} is no upgrade.")
        return HoldingUpgrade(held.id, held.name, follower_price(rates, cap), cap=cap), rates.follower_days

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        sheet = pc_or_none(state, actor)
        ready = bool(sheet and not sheet.creating and any(not each.lost for each in sheet.holdings))
        return ready and state.downtime.running
