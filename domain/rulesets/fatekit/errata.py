"""What has been corrected in FATEKit since release 0.1.0. Add at the end, and remove nothing."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import limits
from fatelog.domain.core.errata import Errata, Erratum, with_value

from ..fate_common.errata import NEWCOMERS_POINTS
from ..fate_common.pieces import Stunt
from .state import KitGame
from .stunts import benefits

_TESTS = "Engage Attack Maneuver Clear BlockAction Defend Sprint Push WorkBarrier RollInitiative Heal Acquire Repair"


def _with_gear_unbounded(game: KitGame, command: Any) -> Iterator[KitGame]:
    stacking = with_value(game, "settings.gear.bonuses_stack", True)
    yield with_value(stacking, "settings.combat_bonus", limits.NUMBER)


def _without_barriers(game: KitGame, command: Any) -> Iterator[KitGame]:
    yield replace(game, borders=tuple(replace(each, barrier=0) for each in game.borders))


def _has_several_benefits(game: KitGame, command: Any) -> bool:
    extras: dict[str, Any] = {
        "trapping": getattr(command, "trapping", None),
        "consequence": getattr(command, "consequence", False),
    }
    written = {name: getattr(command, name) for name in ("name", "bonus", "traits", "actions", "cost")}
    return benefits(Stunt(id="", owner=command.actor, **written, **extras)) > 1


ERRATA: Errata = (
    Erratum(
        "Gear now belongs to a skill, and only its best bonus counts.",
        _TESTS,
        as_played=_with_gear_unbounded,
        adds="GearAssigned",
        refuses="gear_unfit",
        when=lambda game, command: command.using,
    ),
    Erratum(
        "Gear now belongs to a skill, so an amended roll claims it afresh.",
        "Amend",
        as_played=_with_gear_unbounded,
        adds="GearAssigned",
        reorders="Effort.bonuses",
        refuses="gear_unfit wrong_trait out_of_range stunt_unfit",
    ),
    Erratum(
        "A stunt or a piece of gear no longer lets any skill do anything, at any range.",
        _TESTS,
        refuses="wrong_trait out_of_range stunt_unfit",
        when=lambda game, command: command.using or command.stunt,
    ),
    Erratum("A barrier now hinders every test across it.", "Clear Engage Heal", as_played=_without_barriers),
    Erratum("A stunt's bonus now has a limited scope.", "TakeStunt AdvanceStunt", refuses="stunt_scope"),
    Erratum(
        "A stunt now costs refresh for each of its benefits.",
        "TakeStunt AdvanceStunt",
        adds="Stunt.refresh RefreshChanged FatePointLost",
        changes="RefreshChanged.refresh FatePointLost.amount",
        refuses="refresh",
        when=_has_several_benefits,
    ),
    Erratum("A new skill in play now takes an advance.", "RateTrait", refuses="in_play"),
    Erratum(
        "A character who joins later can now take starting gear.",
        "TakeGear",
        lifts="in_play",
        refuses="budget",
    ),
    Erratum(
        "A free invoke is now lost when an opponent pays for the aspect first.",
        "Invoke",
        adds="FreeInvokeLost",
    ),
    NEWCOMERS_POINTS,
)
