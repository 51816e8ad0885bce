"""Stunts: each benefit costs refresh, and has its limits."""

from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Play, Refused
from fatelog.domain.language.arguments import Name

from ..fate_common.pieces import Stunt
from ..fate_common.sheets import advancement, aspects, stunts
from .state import COMBAT, KitGame

WIDE_BONUS = 1
"""The bonus that may cover two skills, or come with a trapping."""
MOST_SKILLS = 2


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
        stunts.buy(play, _priced(play, stunt))
        if self.aspect:
            aspects.AddAspect(self.actor, self.aspect).decide(play)


class AdvanceStunt(advancement.AdvanceStunt, frozen=True, kw_only=True):
    """Use an advance to rewrite a stunt, under its own name or `replacing` another, or to buy a new one."""

    def written(self, play: Play[Any], id: str) -> Stunt:
        return _priced(play, super().written(play, id))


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


def _priced(play: Play[KitGame], stunt: Stunt) -> Stunt:
    """The stunt with its own price, if it has several benefits."""
    _require_limits(play, stunt)
    if (count := benefits(stunt)) == 1 or not play.state.is_pc(stunt.owner):
        return stunt
    return replace(stunt, refresh=count * play.state.settings.stunts.cost)
