"""Claiming a talent, a piece of gear or an asset in a roll."""

from collections.abc import Iterable, Iterator

from fatelog.domain.core import Event, Play, listing, plural

from ..characters.effects import source_of
from ..characters.sheet import Holding, Possession, Sheet
from ..checks import owner
from ..settings import PERIODS, Period, RollEffect
from ..state import Edge
from .boons import activate
from .hand import ClaimedEffect


class EffectUsed(Event[Edge], frozen=True):
    """A roll took one of the uses that an effect has in each scene, game session, downtime or arc."""

    character: str
    source: str
    per: Period

    def evolve(self, state: Edge) -> Edge:
        return state.count_use(self.character, self.source, self.per)


def claim(
    play: Play[Edge], character: str, sources: Iterable[str], traits: tuple[str, ...]
) -> tuple[ClaimedEffect, ...]:
    """Check each thing that a roll names, pay for it, and give what it adds."""
    claims = []
    for id in dict.fromkeys(sources):
        sheet = owner(play.state, character, id)
        thing = source_of(sheet, id)
        if isinstance(thing, Holding) and not play.state.in_play(sheet, thing):
            activate(play, sheet, thing)
        if effect := play.state.effect_of(sheet, thing):
            require_fit(play, thing.name, effect, traits)
            if effect.dice or effect.position:
                use(play, sheet, thing, effect)
            else:
                play.notice(f"{thing.name} helps only when {sheet.name} assists.", hidden=sheet.hidden)
        else:
            text = f"{thing.name} has no effect written down, so it adds nothing until the GM writes one."
            play.notice(text, hidden=sheet.hidden)
        effect = effect or RollEffect()
        claims.append(ClaimedEffect(id, label(thing), effect.dice, effect.position, effect.when or ""))
    return tuple(claims)


def label(thing: Possession) -> str:
    return f"{thing.name} ({thing.status})" if isinstance(thing, Holding) else thing.name


def require_fit(play: Play[Edge], name: str, effect: RollEffect, traits: tuple[str, ...]) -> None:
    if not effect.fits(traits):
        needed = listing((trait.capitalize() for trait in effect.on), "or")
        play.waivable("effect_unfit", f"{name} is for rolls with {needed}.")


def use(play: Play[Edge], sheet: Sheet, thing: Possession, effect: RollEffect) -> None:
    if effect.uses is None:
        return
    if play.state.uses_left(sheet, thing) == 0:
        allowed = f"{plural(effect.uses, 'use')} in each {PERIODS[effect.per]}"
        play.waivable("effect_used_up", f"{thing.name} has {allowed}, and none is left.")
    play.emit_on(sheet, EffectUsed(sheet.id, thing.id, effect.per))


def usable(state: Edge, sheet: Sheet, traits: tuple[str, ...]) -> Iterator[tuple[Possession, RollEffect]]:
    """What a character could claim on a roll with these traits, at no cost in Boons."""
    for thing in sheet.sources:
        effect = state.effect_of(sheet, thing)
        at_hand = not isinstance(thing, Holding) or state.in_play(sheet, thing)
        if effect and at_hand and effect.fits(traits) and state.uses_left(sheet, thing) != 0:
            yield thing, effect
