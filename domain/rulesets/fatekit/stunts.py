"""Stunts: each benefit costs refresh, and has its limits."""

from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Event, Play, Refused, plural
from fatelog.domain.language.arguments import Name

from ..fate_common.economy.points import follow_refresh
from ..fate_common.pieces import Stunt
from ..fate_common.sheets import advancement, aspects, stunts
from ..fate_common.sheets.characters import RefreshChanged
from ..fate_common.state import without_keys
from .state import COMBAT, KitGame

WIDE_BONUS = 1
"""The bonus that may cover two skills, or come with a trapping."""
MOST_SKILLS = 2


class BenefitsPriced(Event[KitGame], frozen=True):
    """A stunt has several benefits, and those past the first cost this much refresh."""

    stunt: str
    refresh: int

    def evolve(self, state: KitGame) -> KitGame:
        others = without_keys(state.surcharges, self.stunt)
        return replace(state, surcharges={**others, self.stunt: self.refresh} if self.refresh else others)


class TakeStunt(stunts.TakeStunt, frozen=True, kw_only=True):
    """Buy a stunt, at a point of refresh for each benefit: a bonus that a roll claims with `stunt "X"`, a new
    `trapping` for a skill, one more mild `consequence`, or a `text` for `use`. It may bring an `aspect`."""

    syntax = f"{stunts.TakeStunt.syntax} [trapping {{trapping}}] [aspect {{aspect}}] [consequence]"
    trapping: Name | None = None
    aspect: Name | None = None
    consequence: bool = False

    def decide(self, play: Play[Any]) -> None:
        if self.trapping and not self.traits:
            raise Refused("no_skill", "A trapping belongs to a skill.", "Add `with SKILL`.")
        stunt = self.written(play, play.new_id("stunt"))
        stunt = replace(stunt, trapping=self.trapping or "", consequence=self.consequence)
        _require_limits(play, stunt)
        stunts.buy(play, stunt)
        _charge(play, stunt)
        if self.aspect:
            aspects.AddAspect(self.actor, self.aspect).decide(play)


class AdvanceStunt(advancement.AdvanceStunt, frozen=True, kw_only=True):
    """Use an advance to rewrite a stunt, under its own name or `replacing` another, or to buy a new one."""

    def decide(self, play: Play[Any]) -> None:
        super().decide(play)
        for stunt in [event.stunt for event, _ in play.events if isinstance(event, stunts.StuntTaken)]:
            _require_limits(play, stunt)
            _charge(play, stunt)


class RemoveStunt(stunts.RemoveStunt, frozen=True):
    """Strike a stunt from a sheet, and give back the refresh that it cost."""

    def decide(self, play: Play[Any]) -> None:
        _set_surcharge(play, play.state.stunts[self.stunt], 0)
        super().decide(play)


def benefits(stunt: Stunt) -> int:
    """How many of the rules' benefits a stunt gives. One with no mechanics at all counts as one."""
    trappings = len(stunt.traits) if stunt.trapping else 0
    if not stunt.bonus or (trappings and stunt.bonus <= WIDE_BONUS):
        bonuses = 0
    elif stunt.bonus > WIDE_BONUS:
        bonuses = max(len(stunt.traits), 1)
    else:
        bonuses = 1 if stunt.traits else max(len(stunt.actions), 1)
    # Beside a bonus or a trapping, the text is its circumstance and the cost its price.
    effect = bool(stunt.cost and not stunt.bonus and not trappings)
    return max(trappings + bonuses + effect + stunt.consequence, 1)


def _require_limits(play: Play[KitGame], stunt: Stunt) -> None:
    if stunt.bonus <= 0 or not play.state.is_pc(stunt.owner):
        return
    most, actions = play.state.settings.combat_bonus, set(stunt.actions)
    only_combat = bool(actions) and actions <= set(COMBAT)
    if stunt.bonus > most and not actions.isdisjoint(COMBAT):
        play.waivable("stunt_bonus", f"A stunt adds at most {most:+} to an attack or a defence.")
    elif not stunt.traits and not only_combat:
        message = "A stunt's bonus belongs to a skill, or to certain attacks or defences."
        play.waivable("stunt_scope", message, "Add `with SKILL`, `to attack` or `to defend`.")
    elif len(stunt.traits) > MOST_SKILLS:
        play.waivable("stunt_scope", f"A stunt's bonus covers at most {MOST_SKILLS} skills.")


def _charge(play: Play[KitGame], stunt: Stunt) -> None:
    """Take the refresh for the benefits past the first, which is paid for like any stunt."""
    settings, sheet = play.state.settings, play.state.characters[stunt.owner]
    if not sheet.pc:
        return
    count, paid = benefits(stunt), play.state.surcharges.get(stunt.id, 0)
    due, spare = (count - 1) * settings.stunts.cost, max(sheet.refresh - settings.least_refresh, 0) + paid
    if due > spare:
        price = f"has {plural(count, 'benefit')} at {settings.stunts.cost} refresh each"
        play.waivable(
            "refresh", f"That stunt {price}, and {sheet.name}'s cannot fall below {settings.least_refresh}."
        )
    _set_surcharge(play, stunt, min(due, spare))


def _set_surcharge(play: Play[KitGame], stunt: Stunt, refresh: int) -> None:
    if refund := play.state.surcharges.get(stunt.id, 0) - refresh:
        play.emit(BenefitsPriced(stunt.id, refresh))
        play.emit(RefreshChanged(stunt.owner, play.state.characters[stunt.owner].refresh + refund))
        follow_refresh(play, stunt.owner, refund)
