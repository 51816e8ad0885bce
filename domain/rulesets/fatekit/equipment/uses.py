"""Gear in a roll: the skills and actions that its stunts belong to, and what they add."""

from msgspec.structs import replace

from fatelog.domain.core import Event, Play, Suggestion, listing
from fatelog.domain.rulesets.fate_common.rolling.roll import Effort

from ..state import COMBAT, Gear, GearStunt, KitGame
from .gear import bonus_from, intact

BONUSES: dict[GearStunt, int] = {"bonus": 1, "specialty": 2}


class GearAssigned(Event[KitGame], frozen=True):
    """A piece of gear's stunts now belong to these skills. With none, its next use decides."""

    gear: str
    skills: tuple[str, ...]

    def evolve(self, state: KitGame) -> KitGame:
        return state.with_gear(replace(state.gear[self.gear], skills=self.skills))


def with_gear(play: Play[KitGame], effort: Effort, id: str | None, trait: str, action: str) -> Effort:
    """The effort, `using` a piece of gear. Gear that belongs to no skill yet takes this one."""
    if id is None:
        return effort
    piece, settings = intact(play.state, id), play.state.settings
    require_fit(play, piece, trait, action)
    if piece.unassigned and trait:
        play.emit_on(play.state.characters[piece.owner], GearAssigned(id, (trait,)))
    amounts = [BONUSES.get(stunt, 0) for stunt in piece.stunts_for(trait)]
    if action in COMBAT:
        amounts = [min(amount, settings.combat_bonus) for amount in amounts]
    amount = sum(amounts) if settings.gear.bonuses_stack else max(amounts, default=0)
    return effort.plus(bonus_from(play.state, piece, "gear", amount))


def require_fit(play: Play[KitGame], piece: Gear, trait: str, action: str) -> None:
    """Require that the gear's stunts belong to this skill and action. A blank trait is a hidden NPC's own."""
    if piece.actions and not {action, play.state.actions[action]} & set(piece.actions):
        play.waivable("gear_unfit", f'"{piece.name}" applies to {listing(piece.actions, "or")}.')
    if piece.skills and trait and trait not in piece.skills:
        adjust = Suggestion("Adjust", character=piece.owner, field=f"gear.{piece.name}.skills")
        message = f'"{piece.name}" works with {listing(piece.skills, "or")}.'
        play.waivable("gear_unfit", message, "If that is a mistake, the GM can `adjust` its skills.", adjust)


def gear_in_use(state: KitGame, effort: Effort) -> Gear | None:
    return next((state.gear[bonus.source] for bonus in effort.of_kind("gear") if bonus.source), None)


def stunts_in_use(state: KitGame, effort: Effort, trait: str) -> tuple[GearStunt, ...]:
    piece = gear_in_use(state, effort)
    return piece.stunts_for(trait) if piece else ()
