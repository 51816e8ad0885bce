"""What a recap tells of the dice-pool game."""

from collections.abc import Iterator
from typing import Any

from fatelog.domain.core import Event, listing
from fatelog.domain.rulesets.pool.characters import creation, harm, resources
from fatelog.domain.rulesets.pool.combat import conflict, resolution
from fatelog.domain.rulesets.pool.rolling import checks
from fatelog.domain.rulesets.pool.state import PoolGame
from fatelog.projections.core.highlights import Fortune, Highlight, Highlights, told_under
from fatelog.projections.core.narrator import Moment


def _failed_check(event: checks.RollMade, now: Moment[PoolGame]) -> bool:
    return event.roll.kind == "check" and event.roll.outcome == "fail"


def _of_a_pc(event: resources.DamageTaken | creation.TraitRated, now: Moment[PoolGame]) -> bool:
    return now.after.characters[event.character].pc


def _unsettled(state: PoolGame) -> Iterator[str]:
    if state.conflict.active:
        yield f"A conflict is in round {state.conflict.round}."
    for who in (each for each in state.characters.values() if each.pc):
        left, most = who.current("hp", state.settings), who.maximum("hp", state.settings)
        if left < most:
            yield f"{who.name} has {left:,} of {most:,} HP."
        if who.wounds:
            yield f"{who.name} is still wounded: {listing(who.wounds)}."


def _fortunes(event: Event[Any], before: PoolGame) -> Iterator[Fortune]:
    if isinstance(event, checks.RollMade) and event.roll.kind == "check" and event.roll.outcome:
        yield Fortune(event.roll.character, "checks", 1 if event.roll.outcome == "success" else -1)
    elif isinstance(event, resolution.AttackResolved):
        yield Fortune(event.attacker, "hits", event.verdict.multiplier)
        yield Fortune(event.defender, "hits", -event.verdict.multiplier)
    elif isinstance(event, harm.WoundTaken | resources.CharacterTakenOut):
        yield Fortune(event.character, "wounds", -1)


HIGHLIGHTS = Highlights(
    {
        checks.RollMade: Highlight("outcomes", _failed_check),
        resources.DamageTaken: Highlight("harm", _of_a_pc),
        creation.TraitRated: Highlight("advancement", _of_a_pc),
        **told_under("outcomes", conflict.ConflictStarted),
        **told_under("outcomes", resources.CharacterTakenOut, resources.CharacterRevived),
        **told_under("harm", harm.WoundTaken, harm.WoundHealed),
    },
    _unsettled,
    _fortunes,
)
