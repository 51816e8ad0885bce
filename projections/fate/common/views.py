"""The parts of the JSON views that the Fate rule sets share."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from ....domain.fate.common.pieces import Aspect, Due, Sheet, Status
from ....domain.fate.common.points import pool_points
from ....domain.fate.common.roll import Effort, Outcome, Roll, outcome_of
from ....domain.fate.common.settings import Advance, Period
from ....domain.fate.common.state import FateGame
from ....domain.fate.common.stunts import is_spent
from .wording import bonus_name, stunt_terms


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


class SheetView(Struct, frozen=True, kw_only=True):
    """A hidden NPC's `traits`, `aspects`, `stunts` and empty slots are left out of a player's view."""

    id: str
    name: str
    kind: Literal["pc", "npc"]
    hidden: bool
    away: bool
    status: Status
    fate_points: int
    promised_fate_points: int
    refresh: int
    pools: dict[str, int]
    traits: dict[str, int]
    aspects: tuple[str, ...]
    stunts: tuple[StuntView, ...]
    consequences: dict[str, str | None]
    recovery: dict[str, Recovery | None]
    members: int | None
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


class Term(Struct, frozen=True):
    kind: str
    name: str
    amount: int


class Invocation(Struct, frozen=True):
    aspect: str
    by: str
    free: bool
    reroll: bool


class SideView(Struct, frozen=True, kw_only=True):
    """One side of a roll. With no `character` it is a fixed difficulty."""

    character: str | None
    trait: str | None
    rating: int
    dice: tuple[int, ...]
    bonuses: tuple[Term, ...]
    invokes: tuple[Invocation, ...]
    total: int


class OpposedView(Struct, frozen=True):
    target: str | None
    defence: SideView | None
    stood: bool


class RollBase(SideView, frozen=True, kw_only=True):
    """`opposition`, `shifts` and `outcome` are null until something opposes the roll."""

    id: str
    actor: str
    action: str
    open: bool
    ladder: str
    against: tuple[OpposedView, ...]
    opposition: int | None
    shifts: int | None
    outcome: Outcome | None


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


def ratings(state: FateGame, sheet: Sheet) -> dict[str, int]:
    return dict.fromkeys(state.settings.trait_names(), 0) | sheet.traits if sheet.known else {}


def slot_contents(state: FateGame, sheet: Sheet) -> dict[str, Aspect | None]:
    slots: dict[str, Aspect | None] = dict.fromkeys(state.slots_of(sheet.id) if sheet.known else ())
    return slots | state.consequences(sheet.id)


def is_due(state: FateGame, due: Due) -> bool:
    ended = {
        "scene": state.scenes - (state.scene is not None),
        "session": state.session - state.in_session,
        "scenario": state.scenario,
    }
    return ended[due.period] >= due.number


def sheet_view(state: FateGame, sheet: Sheet) -> SheetView:
    slots = slot_contents(state, sheet)
    dues = {slot: aspect.due if aspect else None for slot, aspect in slots.items()}
    staged = bool(state.zones) and sheet in on_stage(state)
    return SheetView(
        id=sheet.id,
        name=sheet.name,
        kind="pc" if sheet.pc else "npc",
        hidden=sheet.hidden,
        away=sheet.away,
        status=sheet.status,
        fate_points=sheet.fate_points,
        promised_fate_points=sum(each.amount for each in state.promises if each.character == sheet.id),
        refresh=sheet.refresh,
        pools={pool: pool_points(state, sheet.id, pool) for pool in state.settings.pools if sheet.pc},
        traits=ratings(state, sheet),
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
        consequences={slot: aspect.name if aspect else None for slot, aspect in slots.items()},
        recovery={s: Recovery(d.period, d.number, is_due(state, d)) if d else None for s, d in dues.items()},
        members=None if sheet.size is None else sheet.members,
        zone=state.zones.get(state.zone_of(sheet.id) or "") if staged else None,
        guarding=sheet.guarding,
        advances=sheet.advances,
    )


def aspect_view(state: FateGame, aspect: Aspect, kind: str) -> AspectView:
    return AspectView(
        id=aspect.id,
        name=aspect.name,
        kind=kind,
        owner=_name(state, aspect.owner),
        zone=state.zones.get(aspect.zone or ""),
        slot=aspect.slot,
        free_invokes=len(aspect.free),
        holders=tuple(map(state.name, aspect.free)),
        lasting=aspect.lasting,
        hidden=aspect.hidden,
    )


def _side_view(state: FateGame, effort: Effort) -> SideView:
    return SideView(
        character=_name(state, effort.character),
        trait=effort.trait or None,
        rating=effort.rating,
        dice=effort.dice,
        bonuses=tuple(Term(b.kind, bonus_name(state, b), b.amount) for b in effort.bonuses if b.amount),
        invokes=tuple(
            Invocation(bonus_name(state, each), state.name(each.by), each.free, not each.amount)
            for each in effort.of_kind("invoke")
        ),
        total=effort.total,
    )


def roll_view(state: FateGame, roll: Roll) -> RollBase:
    shifts = roll.shifts if roll.against and roll.against[0].effort else None
    outcome = None if shifts is None else outcome_of(shifts)
    if roll.result:
        shifts, outcome = roll.result.shifts, roll.result.outcome
    return RollBase(
        **asdict(_side_view(state, roll.effort)),
        id=roll.id,
        actor=state.name(roll.actor),
        action=roll.action,
        open=roll.id in state.rolls,
        ladder=state.settings.ladder.name(roll.effort.total),
        against=tuple(
            OpposedView(_name(state, o.target), _side_view(state, o.effort) if o.effort else None, o.stood)
            for o in roll.against
        ),
        opposition=None if shifts is None else roll.effort.total - shifts,
        shifts=shifts,
        outcome=outcome,
    )


def conflict_view(state: FateGame) -> ConflictView | None:
    if not (conflict := state.conflict):
        return None
    return ConflictView(
        active=conflict.active,
        harm=conflict.harm,
        round=conflict.round,
        turn=_name(state, conflict.turn),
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
            CompelView(each.id, state.name(each.target), names.get(each.aspect), _name(state, each.by))
            for each in state.compels
        ),
    )


def _name(state: FateGame, id: str | None) -> str | None:
    return None if id is None else state.name(id)
