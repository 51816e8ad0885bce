"""The parts of the JSON views that the Fate rule sets share."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from fatelog.domain.rulesets.fate_common.pieces import Aspect, Due, Sheet
from fatelog.domain.rulesets.fate_common.settings import Advance, Period
from fatelog.domain.rulesets.fate_common.sheets.fields import slot_contents
from fatelog.domain.rulesets.fate_common.sheets.stunts import is_spent
from fatelog.domain.rulesets.fate_common.state import FateGame

from .wording import name_or_none, stunt_terms


class StuntView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    bonus: int
    actions: tuple[str, ...]
    traits: tuple[str, ...]
    text: str
    cost: int
    pool: str | None
    once: Literal["scene", "session"] | None
    spent: bool
    summary: str


class Recovery(Struct, frozen=True):
    """A consequence is due at the end of this scene, game session or scenario."""

    period: Period
    number: int
    due: bool


class SheetDetails(Struct, frozen=True, kw_only=True):
    """A hidden NPC's `traits`, `aspects`, `stunts` and empty slots are left out of a player's view."""

    promised_fate_points: int
    aspects: tuple[str, ...]
    stunts: tuple[StuntView, ...]
    recovery: dict[str, Recovery | None]
    zone: str | None
    guarding: bool
    advances: tuple[tuple[Advance, ...], ...]


class AspectView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    kind: str
    owner: str | None
    zone: str | None
    slot: str | None
    free_invokes: int
    holders: tuple[str, ...]
    lasting: bool
    hidden: bool


class ZoneView(Struct, frozen=True):
    id: str
    name: str
    occupants: tuple[str, ...]


class BorderView(Struct, frozen=True):
    zones: tuple[str, str]
    barrier: int


class ConflictView(Struct, frozen=True, kw_only=True, rename={"harm": "type"}):
    active: bool
    harm: str
    round: int
    turn: str | None
    order: tuple[str, ...]
    sides: tuple[tuple[str, ...], ...]
    acted: tuple[str, ...]


class CompelView(Struct, frozen=True):
    id: str
    target: str
    aspect: str | None
    by: str | None


class FateTable(Struct, frozen=True, kw_only=True):
    gm_fate_points: int | None
    """Null where they are unlimited."""
    cast: tuple[str, ...]
    aspects: tuple[AspectView, ...]
    zones: tuple[ZoneView, ...]
    borders: tuple[BorderView, ...]
    open_rolls: tuple[str, ...]
    compels: tuple[CompelView, ...]


def on_stage(state: FateGame) -> list[Sheet]:
    """The cast, and anyone on a side that was drawn up before the scene began."""
    ids = {sheet.id for sheet in state.cast()}.union(*state.sides())
    return [sheet for sheet in state.characters.values() if sheet.id in ids]


def is_due(state: FateGame, due: Due) -> bool:
    ended = {
        "scene": state.scenes - (state.scene is not None),
        "session": state.session - state.in_session,
        "scenario": state.scenario,
    }
    return ended[due.period] >= due.number


def sheet_details(state: FateGame, sheet: Sheet) -> SheetDetails:
    dues = {slot: aspect.due if aspect else None for slot, aspect in slot_contents(state, sheet).items()}
    staged = bool(state.zones) and sheet in on_stage(state)
    return SheetDetails(
        promised_fate_points=sum(each.amount for each in state.promises if each.character == sheet.id),
        aspects=tuple(aspect.name for aspect in state.own_aspects(sheet.id)),
        stunts=tuple(
            StuntView(
                id=stunt.id,
                name=stunt.name,
                bonus=stunt.bonus,
                actions=stunt.actions,
                traits=stunt.traits,
                text=stunt.text,
                cost=stunt.cost,
                pool=stunt.pool,
                once=stunt.once,
                spent=is_spent(state, stunt),
                summary=stunt_terms(stunt),
            )
            for stunt in state.stunts_of(sheet.id)
        ),
        recovery={s: Recovery(d.period, d.number, is_due(state, d)) if d else None for s, d in dues.items()},
        zone=state.zones.get(state.zone_of(sheet.id) or "") if staged else None,
        guarding=sheet.guarding,
        advances=sheet.advances,
    )


def aspect_view(state: FateGame, aspect: Aspect, kind: str) -> AspectView:
    return AspectView(
        id=aspect.id,
        name=aspect.name,
        kind=kind,
        owner=name_or_none(state, aspect.owner),
        zone=state.zones.get(aspect.zone or ""),
        slot=aspect.slot,
        free_invokes=len(aspect.free),
        holders=tuple(map(state.name, aspect.free)),
        lasting=aspect.lasting,
        hidden=aspect.hidden,
    )


def conflict_view(state: FateGame) -> ConflictView | None:
    if not (conflict := state.conflict):
        return None
    return ConflictView(
        active=conflict.active,
        harm=conflict.harm,
        round=conflict.round,
        turn=name_or_none(state, conflict.turn),
        order=tuple(state.name(each) for each in conflict.order if each in conflict.members),
        sides=tuple(tuple(map(state.name, side)) for side in conflict.sides),
        acted=tuple(state.name(each) for each in conflict.acted if each in conflict.members),
    )


def table_view(state: FateGame, aspect: Callable[[str], AspectView]) -> FateTable:
    cast = on_stage(state)
    staged = {None, *(sheet.id for sheet in cast)}
    names = {id: each.name for id, each in state.aspects.items()}
    return FateTable(
        gm_fate_points=state.gm_points,
        cast=tuple(sheet.name for sheet in cast),
        aspects=tuple(aspect(each.id) for each in state.aspects.values() if each.owner in staged),
        zones=tuple(
            ZoneView(id, name, tuple(sheet.name for sheet in cast if state.zone_of(sheet.id) == id))
            for id, name in state.zones.items()
        ),
        borders=tuple(
            BorderView((state.zones[b.zones[0]], state.zones[b.zones[1]]), b.barrier) for b in state.borders
        ),
        open_rolls=tuple(state.rolls),
        compels=tuple(
            CompelView(each.id, state.name(each.target), names.get(each.aspect), name_or_none(state, each.by))
            for each in state.compels
        ),
    )
