"""Deciding one move: the rules judge a command, and emit its events or refuse it."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ..core import FatelogError, Play, RuleSet, Seat
from ..core.dice import DiceSource, Roller, Throw
from ..core.game import G
from ..core.seat import EVERYONE, GM_ONLY
from ..core.trust import require_word
from ..language.binding import named
from ..language.grammar import ParsedLine
from ..language.scope import Scope
from ..shared.cast import CharacterEntered
from .remedies import add_remedies
from .step import Step


def decide(
    rules: RuleSet[G],
    state: G,
    parsed: ParsedLine,
    *,
    number: str,
    origin: int,
    by: Seat,
    roller: Roller,
    kept: Iterable[Throw] = (),
    replaying: bool = False,
    allowed: bool = False,
) -> tuple[Step, G]:
    """Judge a line whose names are bound to ids. Gives the step and the state after it, or raises `Refused`.

    The seat is not checked for a line that the GM has `allowed`, nor again in a replay.
    """
    command = parsed.command
    typed = getattr(command, "dice", None)
    dice = DiceSource(roller, typed, kept)
    play = Play(
        rules,
        state,
        command,
        step=number,
        by=by,
        dice=dice,
        waiver=parsed.waiver,
        cleared=replaying or allowed,
    )
    try:
        _bring_on(play)
        if not play.cleared:
            require_word(play)
        command.decide(play)
        dice.close()
        rules.follows(play)
    except FatelogError as error:
        add_remedies(error, Scope(rules, state), by)
        raise
    if typed is not None:
        play.pin(dice=None)
    # A player's line can hold no secret, whatever it set off.
    audience = GM_ONLY if play.concealed and by.gm else EVERYONE
    told = GM_ONLY if play.concealed else EVERYONE  # A waived rule may quote the secret.
    events = (*((waived, told) for waived in play.waived.values()), *play.events)
    parsed = replace(parsed, command=play.command)
    return Step(number, origin, by, parsed, audience, tuple(dice.throws), events), play.state


def _bring_on(play: Play[Any]) -> None:
    """Check that all that the command names is still in play, and bring its NPCs into the scene."""
    scope = Scope(play.rules, play.state)
    for ref, id in named(play.command):
        if ref.kind == "character" and (character := play.state.characters.get(id)):
            if play.command.on_stage and not character.pc and id not in play.state.npcs_in_scene:
                play.emit(CharacterEntered(id))
        elif thing := scope.get(ref.kind, id):
            play.concealed |= thing.hidden and not ref.open  # an open name means the same either way
        elif not ref.open:
            raise ref.gone()
