"""Deciding a run of steps again, from an earlier game."""

from typing import Any

from fatelog.domain.campaign.decider import decide
from fatelog.domain.campaign.step import Step, evolve
from fatelog.domain.core import AnyGame, FatelogError, Refused, RuleSet
from fatelog.domain.core.dice import Roller, Unrolled, never_rolls
from fatelog.domain.core.seat import EVERYONE, GM


def replayed(rules: RuleSet[Any], game: AnyGame, old: Step, roller: Roller) -> tuple[Step, AnyGame]:
    """A step decided on another game, with its own dice. Raises if it no longer stands."""
    step, game = decide(
        rules,
        game,
        old.parsed,
        number=old.number,
        origin=old.origin,
        by=old.by,
        roller=roller,
        kept=old.throws,
        replaying=True,
    )
    if _tells_more(old, step):
        raise Refused("would_reveal", "It would now show the table something that was hidden.")
    return step.restricted(old.audience), game


def _tells_more(old: Step, new: Step) -> bool:
    was_public = {type(event) for event, audience in old.events if audience == EVERYONE}
    was_hidden = {type(event) for event, audience in old.events if audience != EVERYONE} - was_public
    return any(
        type(event) in was_hidden or (event.reveals and type(event) not in was_public)
        for event, audience in new.events
        if audience == EVERYONE
    )


def rejudged(rules: RuleSet[Any], game: AnyGame, steps: list[Step]) -> tuple[str, ...]:
    """The steps that today's rules decide otherwise than the log has them, with nothing changed."""
    differing = []
    for old in steps:
        try:
            step, after = replayed(rules, game, old, never_rolls)
            if step.events == old.events or _outcome(step) == _outcome(old):
                game = after
                continue
        except (FatelogError, Unrolled):
            pass
        differing.append(old.number)
        game = evolve(game, old.events, GM)
    return tuple(differing)


def _outcome(step: Step) -> object:
    return [event for event, _ in step.facts()], step.waived()
