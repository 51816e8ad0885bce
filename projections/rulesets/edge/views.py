"""The views of a character, a roll and the table. Their JSON paths are a public contract."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from fatelog.domain.rulesets.edge.characters.budget import Budget
from fatelog.domain.rulesets.edge.characters.fields import FIELDS
from fatelog.domain.rulesets.edge.characters.sheet import INCAPACITATED, Holding, Sheet, Status
from fatelog.domain.rulesets.edge.rolling.hand import Hand, Outcome, Part, Position, Rethrow
from fatelog.domain.rulesets.edge.state import Edge
from fatelog.projections.core.sheet import character_view

RETIRED = "a retired character"


class XpView(Struct, frozen=True):
    earned: int
    spent: int
    available: int


class FreePointsView(Struct, frozen=True):
    """Free starting points that are not yet placed."""

    attributes: int
    skills: int


class TalentView(Struct, frozen=True):
    id: str
    paid: int
    flawed: bool


class HoldingView(Struct, frozen=True):
    id: str
    kind: Literal["follower", "asset"]
    status: Status
    cap: int | None
    size: str | None
    price: int
    flawed: bool
    flaw: str | None
    """What is wrong with it, for those who know."""


class EdgeDetails(Struct, frozen=True, kw_only=True):
    """An NPC has no XP, tier or Boons. Of a hidden one, players know only the name and the Harm."""

    concept: str
    culture: str
    creating: bool
    free_points: FreePointsView | None
    xp: XpView
    tier: int | None
    standing: str | None
    fatigue_track: int | None
    incapacitated: bool
    armour: str | None
    talents: dict[str, TalentView]
    holdings: dict[str, HoldingView]
    gear: tuple[str, ...]
    bonds: dict[str, str]
    """Each ally, and the history that they share."""
    complications: tuple[str, ...]
    pending: tuple[str, ...]
    """Purchases that are paid for and not yet gained."""


def _details(state: Edge, sheet: Sheet) -> EdgeDetails:
    budget = Budget.of(state.settings, sheet) if sheet.pc else None
    return EdgeDetails(
        concept=sheet.concept,
        culture=sheet.culture,
        creating=sheet.creating,
        free_points=FreePointsView(budget.free_attribute_points, budget.free_skill_points)
        if budget
        else None,
        xp=XpView(sheet.earned, sheet.spent, sheet.available),
        tier=state.tier(sheet) if sheet.pc else None,
        standing=state.caps(sheet).standing if sheet.pc else None,
        fatigue_track=state.fatigue_track(sheet) if sheet.known else None,
        incapacitated=sheet.harm >= INCAPACITATED,
        armour=sheet.armour,
        talents={each.name: TalentView(each.id, each.paid, each.flawed) for each in sheet.talents},
        holdings={each.name: _holding(state, each) for each in sheet.holdings},
        gear=tuple(each.name for each in sheet.gear),
        bonds={name_of(state, bond.ally): bond.history for bond in sheet.bonds},
        complications=tuple(each.name for each in sheet.complications),
        pending=tuple(each.name for each in sheet.pending),
    )


character = character_view("CharacterView", FIELDS, _details)


def _holding(state: Edge, held: Holding) -> HoldingView:
    flaw = held.flaw_text or state.hidden_flaws.get(held.id)
    return HoldingView(
        held.id, held.kind, held.status, held.cap, held.size, held.price, bool(held.flaw), flaw
    )


def name_of(state: Edge, character: str) -> str:
    return state.characters[character].name if character in state.characters else RETIRED


class HandView(Struct, frozen=True, kw_only=True):
    character: str
    character_id: str
    traits: tuple[str, ...]
    parts: tuple[Part, ...]
    position: Position
    pool: int
    """After the tier's cap."""
    dice: tuple[int, ...]
    rerolls: tuple[Rethrow, ...]
    automatic: int
    """Successes for dice above the cap."""
    successes: int
    ones: int


class RollView(HandView, frozen=True, kw_only=True):
    id: str
    kind: Literal["check", "push"]
    status: Literal["open", "resolved"]
    dv: int | None
    outcome: Outcome | None
    """While it is open, the outcome as the dice stand. This and `dv` are null until an opponent has rolled."""
    opponent: str | None
    opposition: HandView | None


def _hand(state: Edge, hand: Hand) -> HandView:
    return HandView(
        character=name_of(state, hand.character),
        character_id=hand.character,
        traits=hand.terms.traits,
        parts=hand.parts,
        position=hand.position,
        pool=hand.pool,
        dice=hand.dice,
        rerolls=tuple(hand.standing_rethrows),
        automatic=hand.automatic,
        successes=hand.successes,
        ones=hand.ones,
    )


def roll(state: Edge) -> RollView | None:
    if (latest := state.latest_roll) is None:
        return None
    return RollView(
        **asdict(_hand(state, latest.hand)),
        id=latest.id,
        kind="push" if latest.push else "check",
        status="resolved" if latest.outcome else "open",
        dv=latest.dv,
        outcome=None if latest.waiting else latest.outcome or latest.standing,
        opponent=name_of(state, latest.opponent) if latest.opponent else None,
        opposition=_hand(state, latest.opposition) if latest.opposition else None,
    )


class TimerView(Struct, frozen=True):
    id: str
    ticks: int
    segments: int
    full: bool
    hidden: bool


class EdgeTableView(Struct, frozen=True):
    story_beats: int
    pacing: str
    in_downtime: bool
    open_rolls: tuple[str, ...]
    timers: dict[str, TimerView]


def table(state: Edge) -> EdgeTableView:
    timers = {
        each.name: TimerView(each.id, each.ticks, each.segments, each.ticks == each.segments, each.hidden)
        for each in state.timers.values()
    }
    rolls = tuple(each.id for each in state.open_rolls)
    return EdgeTableView(state.story_beats, state.settings.pacing, state.downtime.running, rolls, timers)
