"""Buying ratings, talents, assets and followers."""

from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Play, Refused, Suggestion, folded, limits, nearest, plural
from fatelog.domain.core.trust import Ruled
from fatelog.domain.language.arguments import Name, Positive, Who
from fatelog.domain.language.kinds import Prose, Ref, WholeNumber

from .. import trust
from ..characters.budget import Budget
from ..characters.creation import reprice
from ..characters.gear import TOPIC
from ..characters.readiness import finish_creation
from ..characters.sheet import PRODIGY, Gain, Holding, Sheet, Talent, Training
from ..checks import claim_name, pc_or_none, player_character
from ..settings import MOST_DAYS, Advancement, EdgeSettings, ListedTalent
from ..state import Edge
from .downtime import TOPIC as DOWNTIME
from .downtime import work
from .dues import warn_of_upkeep
from .gains import deliver
from .reputation import tier_name
from .rush import begin_rush
from .xp import Amount, expense_of, pay, shortfall, span


def buy(
    play: Play[Edge], sheet: Sheet, gain: Gain, price: int, days: int, rush: bool, faults: list[str]
) -> None:
    """Pay for a purchase, then deliver it or begin its days or rush. `faults` are rules already broken."""
    running = play.state.downtime.running
    if rush and (sheet.creating or not running):
        hint = "Leave `rush` out."
        raise Refused("no_rush", "Only a purchase in downtime, after creation, takes days.", hint)
    if not (sheet.creating or running):
        faults.append(f"{sheet.name}'s creation is over, and no downtime is running.")
    short = shortfall(sheet, price, gain.name)
    if short and not sheet.creating:
        raise Refused("no_xp", " ".join(short + faults))
    if short or faults:
        ways = [] if sheet.creating or running else [Suggestion("StartDowntime")]
        play.waivable("creation" if sheet.creating else "purchase", " ".join(short + faults), "", *ways)
    pay(play, sheet.id, price, expense_of(gain), gain.name)
    if sheet.creating or not (running and days):
        deliver(play, sheet.id, gain)
    elif rush:
        begin_rush(play, sheet, gain, days)
    else:
        work(play, sheet.id, gain, days)
    warn_of_upkeep(play, sheet.id)


class _Purchase(Command[Edge], frozen=True):
    topic = TOPIC
    actor: Who

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return bool((sheet := pc_or_none(state, actor)) and (sheet.creating or state.downtime.running))


class Train(_Purchase, frozen=True):
    """In downtime, raise an attribute for 3 XP times its new rating, or a skill for 2 XP times its new
    rating. It takes a day for each point of the new rating, or with `rush`, a push for each."""

    syntax = "train {trait} [rush]"
    topic = DOWNTIME
    trait: Annotated[str, Ref("trait", of="actor")]
    rush: bool = False

    def decide(self, play: Play[Edge]) -> None:
        state, rates = play.state, play.state.settings.advancement
        sheet = player_character(state, self.actor)
        gain, name = Training(self.trait, sheet.rating(self.trait) + 1), self.trait.capitalize()
        if gain.rating > rates.most_rating:
            message = f"Ratings stop at {rates.most_rating}, and {sheet.name}'s {name} is there."
            raise Refused("at_most", message)
        if any(isinstance(each, Training) and each.trait == self.trait for each in sheet.pending):
            raise Refused("in_training", f"{sheet.name} is training {name} already.", "Finish that first.")
        if sheet.creating:
            if not state.downtime.running:
                hint = "In creation, `trait` sets a rating."
                set_trait = Suggestion("SetTrait", actor=sheet.id, trait=self.trait)
                raise Refused("no_downtime", "Training needs downtime.", hint, set_trait)
            finish_creation(play, sheet)
        faults = []
        until = state.settings.prodigy.until_tier
        if state.tier(sheet) < until and Budget.of(state.settings, sheet).gifted == self.trait:
            faults.append(f"Prodigy freezes {sheet.name}'s {name} until {tier_name(until)}.")
        price = training_price(state.settings, self.trait, gain.rating)
        buy(play, play.state.characters[sheet.id], gain, price, gain.rating, self.rush, faults)
        if self._was_free(state, sheet):
            play.notice(
                f"{sheet.name} has a free starting point that would have bought {gain.name} for no XP."
            )

    def _was_free(self, state: Edge, sheet: Sheet) -> bool:
        chosen = {self.trait: sheet.rating(self.trait) + 1}
        budget = Budget(state.settings, sheet.start, sheet.build | chosen, sheet.prodigy)
        untrained = sheet.rating(self.trait) == sheet.build.get(self.trait, 0)
        return untrained and budget.price <= sheet.build_xp and not any(budget.past_caps(chosen))

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return state.downtime.running and pc_or_none(state, actor) is not None


def training_price(settings: EdgeSettings, trait: str, rating: int) -> int:
    rates = settings.advancement
    return rating * (rates.attribute_xp if trait in settings.attributes else rates.skill_xp)


class BuyTalent(_Purchase, frozen=True):
    """Buy a talent, in creation or in downtime. One that the rule file does not list needs its `cost`. It takes
    a day, unless its description gives more `days`."""

    syntax = "talent {name} [cost {cost}] [days {days}] [rush]"
    name: Annotated[str, Prose(limits.NAME, "a talent", suggest="listed_talent")]
    cost: Annotated[Amount, trust.TALENT_COST] | None = None
    days: Annotated[int, WholeNumber(1, MOST_DAYS), trust.TALENT_DAYS] | None = None
    rush: bool = False

    def decide(self, play: Play[Edge]) -> None:
        state = play.state
        sheet, listed = player_character(state, self.actor), self._listed(state.settings)
        claim_name(play, sheet, listed.name)
        price = listed.xp if self.cost is None else self.cost
        talent = Talent(play.new_id("talent"), listed.name, price, listed.fatigue)
        days = self.days or state.settings.advancement.talent_days
        buy(play, sheet, talent, price, days, self.rush, _talent_faults(state, sheet, talent))
        if price != listed.xp:
            play.notice(f"{listed.name} is listed at {listed.xp} XP, and was bought for {price}.")
        if sheet.creating:
            reprice(play, sheet.id)

    def _listed(self, settings: EdgeSettings) -> ListedTalent:
        talents, key = {folded(each.name): each for each in listed_talents(settings)}, folded(self.name)
        if key in talents:
            return talents[key]
        if self.cost is not None:
            return ListedTalent(self.name, self.cost)
        if len(begun := [each for name, each in talents.items() if name.startswith(key)]) == 1:
            return begun[0]
        close = nearest(self.name, (each.name for each in begun or talents.values()))
        hint = f"{close} Any other needs `cost N`.".strip()
        raise Refused("unlisted_talent", f'"{self.name}" is not a listed talent.', hint)


def listed_talents(settings: EdgeSettings) -> list[ListedTalent]:
    return [*settings.talents.values(), ListedTalent(PRODIGY, settings.prodigy.xp)]


def _talent_faults(state: Edge, sheet: Sheet, talent: Talent) -> list[str]:
    if talent.name == PRODIGY:
        return [] if sheet.creating else ["Prodigy is bought only in creation."]
    most = state.caps(sheet).talent_xp
    if most is None or talent.paid <= most:
        return []
    ladder = enumerate(state.settings.ladder, 1)
    needed = next((n for n, tier in ladder if tier.talent_xp is None or talent.paid <= tier.talent_xp), None)
    rule = f"needs {tier_name(needed)}" if needed else "is past every tier's cap"
    return [f"A talent of {talent.paid} XP {rule}; {sheet.name} is at {tier_name(state.tier(sheet))}."]


class BuyAsset(_Purchase, frozen=True):
    """Buy a minor, standard or major asset, in creation or in downtime. It needs upkeep in each later one."""

    syntax = "asset {name} {size} [rush]"
    name: Name
    size: Annotated[str, Ref("size")]
    rush: bool = False

    def decide(self, play: Play[Edge]) -> None:
        size = play.state.settings.assets[self.size]
        id = play.new_id("holding")
        asset = Holding(id=id, name=self.name, status="stable", price=size.xp, paid=size.xp, size=self.size)
        _buy_holding(play, self.actor, asset, size.days, self.rush)


class BuyFollower(_Purchase, frozen=True):
    """Recruit a follower for Cap squared XP, in creation or in downtime. It takes a day, or up to 3 `days`.
    They need upkeep in each later downtime."""

    syntax = "follower {name} cap {cap} [days {days}]"
    late_keywords = ("days",)
    name: Name
    cap: Ruled[Positive]
    days: Ruled[Annotated[int, WholeNumber(1, MOST_DAYS)]] | None = None

    def decide(self, play: Play[Edge]) -> None:
        rates = play.state.settings.advancement
        id, price = play.new_id("holding"), follower_price(rates, self.cap)
        days, most = self.days or rates.follower_days, max(rates.follower_days, rates.most_follower_days)
        if not rates.follower_days <= days <= most:
            play.waivable(
                "follower_days", f"Recruiting a follower takes {span((rates.follower_days, most))} days."
            )
        follower = Holding(id=id, name=self.name, status="faithful", price=price, paid=price, cap=self.cap)
        _buy_holding(play, self.actor, follower, days, False)


def follower_price(rates: Advancement, cap: int) -> int:
    if cap > rates.most_cap:
        raise Refused("bad_cap", f"A follower's Cap is from 1 to {rates.most_cap}.")
    return cap**2


def _buy_holding(play: Play[Edge], character: str, holding: Holding, days: int, rush: bool) -> None:
    sheet = player_character(play.state, character)
    claim_name(play, sheet, holding.name)
    faults = follower_limit_faults(play.state, sheet) if holding.kind == "follower" else []
    if sheet.creating:
        price, broken = starting_terms(play.state.settings, sheet, holding)
        holding, faults = replace(holding, paid=price), faults + broken
    buy(play, sheet, holding, holding.paid, days, rush, faults)


def starting_terms(settings: EdgeSettings, sheet: Sheet, holding: Holding) -> tuple[int, list[str]]:
    """A holding's price in creation, and the rules of creation that it breaks."""
    rules, free = settings.creation, settings.starts[str(sheet.start)].free_holdings
    kinds = [each.kind for each in (*sheet.holdings, holding) if not each.lost]
    past = max(0, kinds.count("follower") - rules.followers) + max(0, kinds.count("asset") - rules.assets)
    faults = []
    if past > free:
        allowance = f"{plural(rules.followers, 'follower')} and {plural(rules.assets, 'asset')}"
        faults.append(f"Creation allows {allowance}{f', and {free} more of either' if free else ''}.")
    if holding.cap not in (None, rules.follower_cap):
        return holding.price, [*faults, f"A starting follower has Cap {rules.follower_cap}."]
    if holding.size not in (None, rules.asset_size):
        return holding.price, [*faults, f"A starting asset is {rules.asset_size}."]
    if sum(not each.paid for each in sheet.holdings) < free:
        return 0, faults
    return (rules.follower_xp if holding.cap else holding.price), faults


def follower_limit_faults(state: Edge, sheet: Sheet) -> list[str]:
    """A sentence saying that the character's tier allows no more followers, or nothing if it does."""
    holdings = (each for each in (*sheet.holdings, *sheet.pending) if isinstance(each, Holding))
    held = sum(each.kind == "follower" and not each.lost for each in holdings)
    most, tier = state.caps(sheet).followers, tier_name(state.tier(sheet))
    return [f"{tier} allows {plural(most, 'follower')}; {sheet.name} has {held}."] if held >= most else []
