"""Deciding a run of steps again, from an earlier game."""

from collections.abc import Iterable
from typing import Any

from fatelog.domain.campaign.decider import decide
from fatelog.domain.campaign.step import Step, evolve
from fatelog.domain.core import AnyGame, FatelogError, Refused, RuleSet
from fatelog.domain.core.dice import Roller, Unrolled, never_rolls
from fatelog.domain.core.seat import EVERYONE, GM
from fatelog.domain.language.scope import Scope
from fatelog.domain.shared.story import ScenarioEnded, SceneEnded, SceneStarted, SessionEnded, SessionStarted

from ..context import CommandContext
from .window import Slot

_LANDMARKS = (SceneStarted, SceneEnded, SessionStarted, SessionEnded, ScenarioEnded)


class Replay:
    """Plays a ruling's slots. A step that is now refused is dropped."""

    def __init__(self, context: CommandContext, game: AnyGame) -> None:
        self.context = context
        self.rules = context.log.rules
        self.game = game
        self.steps: list[Step] = []
        self.dropped: list[tuple[Step, FatelogError]] = []
        self.unseen_from: str | None = None
        """In a preview, the step whose dice are not yet rolled."""

    def play(self, slots: list[Slot]) -> None:
        for index, slot in enumerate(slots):
            try:
                self.play_slot(index, slot)
            except Unrolled:
                self.unseen_from = self.unseen_from or slot.number
                return

    def play_slot(self, index: int, slot: Slot) -> None:
        if slot.new:
            self._decide_new(slot)
        elif slot.old and not slot.struck:
            try:
                self.keep(*replayed(self.rules, self.game, slot.old, self.context.roller))
            except FatelogError as error:
                self.refused(slot.old, error)

    def keep(self, step: Step, game: AnyGame) -> None:
        self.steps.append(step)
        self.game = game

    def refused(self, old: Step, error: FatelogError) -> None:
        self.dropped.append((old, error))

    def _decide_new(self, slot: Slot) -> None:
        assert slot.new
        try:
            parsed, context = self.context.bind(
                slot.new, self.game, Scope(self.rules, self.context.log.game(GM))
            )
            step, game = decide(
                self.rules,
                self.game,
                parsed,
                number=slot.number,
                origin=context.number,
                by=context.by,
                roller=context.roller,
                kept=slot.old.throws if slot.old else (),
            )
        except FatelogError as error:
            error.message = f"At that point, `{slot.new.line}` is refused: {error.message}"
            raise
        self.context = context
        self.keep(step.restricted(context.audience), game)


def is_landmark(step: Step) -> bool:
    """Whether it begins or ends a scene, a game session or a scenario."""
    return any(isinstance(event, _LANDMARKS) for event, _ in step.events)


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
    if step.events != old.events and _tells_more(old, step):
        raise Refused("would_reveal", "It would now show the table something that was hidden.")
    return step.restricted(old.audience), game


def _tells_more(old: Step, new: Step) -> bool:
    was_public = {type(event) for event, audience in old.events if audience == EVERYONE}
    was_hidden = {type(event) for event, audience in old.events if audience != EVERYONE} - was_public
    if is_landmark(
        old
    ):  # It touches every sheet, so a type that was only hidden may well be public for another.
        was_hidden.clear()
    return any(
        type(event) in was_hidden or (event.reveals and type(event) not in was_public)
        for event, audience in new.events
        if audience == EVERYONE
    )


def rejudged(rules: RuleSet[Any], game: AnyGame, steps: Iterable[Step]) -> tuple[str, ...]:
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
