"""The JSON views."""

from typing import Literal

from msgspec import Struct

from fatelog.domain.rulesets.pool.characters.character import PoolCharacter
from fatelog.domain.rulesets.pool.characters.fields import FIELDS
from fatelog.domain.rulesets.pool.combat.phases import outstanding
from fatelog.domain.rulesets.pool.combat.resolution import verdict_on
from fatelog.domain.rulesets.pool.combat.round import Action, Cost, Phase, Stage
from fatelog.domain.rulesets.pool.rolling.roll import Outcome, Roll, RollKind
from fatelog.domain.rulesets.pool.settings import Resource
from fatelog.domain.rulesets.pool.state import PoolGame
from fatelog.projections.core.sheet import character_view

Status = Literal["active", "taken_out"]


class Gauge(Struct, frozen=True):
    """HP, MP or SP, rounded down. All three are null on a sheet that the viewer may not see."""

    current: int | None = None
    max: int | None = None
    hourly: int | None = None


class UsualView(Struct, frozen=True):
    attack: tuple[str, ...]
    damage: str
    defence: tuple[str, ...]


class PoolDetails(Struct, frozen=True, kw_only=True):
    status: Status
    hp: Gauge
    mp: Gauge
    sp: Gauge
    injuries: tuple[str, ...]
    usual: UsualView | None


class PoolRollView(Struct, frozen=True, kw_only=True):
    id: str
    kind: RollKind
    character: str
    traits: tuple[str, ...]
    power: int | None
    steps: int
    pool: int
    dice: tuple[int, ...]
    automatic: int
    bonus: int
    penalty: int
    successes: int
    difficulty: int | None
    outcome: Outcome | None


class CombatantView(Struct, frozen=True):
    id: str
    name: str
    side: int
    status: Status
    initiative: int | None


class ActionView(Struct, frozen=True, kw_only=True):
    id: str
    """The entry that declared it, which `roll REF` takes."""
    character: str
    intent: Literal["attack", "check", "wait"]
    target: str | None
    traits: tuple[str, ...]
    cost: Cost | None
    stage: Stage
    successes: int | None
    defence: int | None
    margin: int | None
    difficulty: int | None
    outcome: Outcome | None
    multiplier: int | None
    damage: int | None


class PoolConflictView(Struct, frozen=True, kw_only=True):
    active: bool
    round: int
    phase: Phase
    order: tuple[str, ...]
    combatants: tuple[CombatantView, ...]
    actions: tuple[ActionView, ...]
    awaiting: dict[str, tuple[str, ...]]
    """By verb, who must still use it in this step: a name for each roll owed."""


class PoolTableView(Struct, frozen=True):
    seconds: int
    """The time that has passed in the story."""


def _details(state: PoolGame, who: PoolCharacter) -> PoolDetails:
    settings = state.settings
    usual = who.usual(settings)
    return PoolDetails(
        status=_status(who),
        hp=_gauge(state, who, "hp"),
        mp=_gauge(state, who, "mp"),
        sp=_gauge(state, who, "sp"),
        injuries=tuple(wound for wound in who.wounds if settings.wounds[wound].injury),
        usual=UsualView(usual.attack, usual.damage, usual.defence) if who.known else None,
    )


character = character_view("PoolCharacterView", FIELDS, _details)


def roll(state: PoolGame) -> PoolRollView | None:
    if (latest := state.roll) is None:
        return None
    return PoolRollView(
        id=latest.id,
        kind=latest.kind,
        character=state.name(latest.character),
        traits=latest.traits,
        power=latest.power,
        steps=latest.steps,
        pool=len(latest.dice),
        dice=latest.dice,
        automatic=latest.automatic,
        bonus=latest.bonus,
        penalty=latest.wound_penalty + latest.off_balance_penalty,
        successes=latest.successes,
        difficulty=_difficulty(state, latest),
        outcome=latest.outcome,
    )


def conflict(state: PoolGame) -> PoolConflictView | None:
    fight = state.conflict
    if not fight.round:
        return None
    combatants = [
        CombatantView(who.id, who.name, each.side + 1, _status(who), each.initiative)
        for each in fight.order()
        for who in [state.characters[each.character]]
    ]
    return PoolConflictView(
        active=fight.active,
        round=fight.round,
        phase=fight.phase,
        order=tuple(
            each.name for each in combatants if each.initiative is not None or each.status == "active"
        ),
        combatants=tuple(combatants),
        actions=tuple(_action(state, each) for each in fight.sequence()),
        awaiting={verb: tuple(map(state.name, who)) for verb, who in outstanding(state).items()},
    )


def table(state: PoolGame) -> PoolTableView:
    return PoolTableView(state.seconds)


def _status(who: PoolCharacter) -> Status:
    return "taken_out" if who.taken_out else "active"


def _gauge(state: PoolGame, who: PoolCharacter, resource: Resource) -> Gauge:
    if not who.known:
        return Gauge()
    rules = state.settings
    return Gauge(who.current(resource, rules), who.maximum(resource, rules), who.hourly(resource, rules))


def _difficulty(state: PoolGame, latest: Roll) -> int | None:
    """An attack's is known as soon as its defence has been rolled too."""
    for action in state.conflict.actions:
        if latest in (action.roll, action.defence) and (verdict := verdict_on(action, state.settings)):
            return verdict.difficulty
    return latest.difficulty


def _action(state: PoolGame, action: Action) -> ActionView:
    intent, rolled, verdict = action.intent, action.roll, action.verdict
    if rolled and verdict:
        rolled = rolled.judged(verdict.difficulty, verdict.hit)
    return ActionView(
        id=action.entry,
        character=state.name(action.actor),
        intent=intent.kind,
        target=state.name(intent.target) if intent.target else None,
        traits=intent.traits,
        cost=intent.cost,
        stage=action.stage,
        successes=rolled.successes if rolled else None,
        defence=action.defence.successes if action.defence else None,
        margin=verdict.margin if verdict else None,
        difficulty=rolled.difficulty if rolled else None,
        outcome=rolled.outcome if rolled else None,
        multiplier=verdict.multiplier if verdict else None,
        damage=action.damage,
    )
