"""Putting a sum together: whose rating is rolled, the stunts claimed, and scale."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from fatelog.domain.core import Ambiguous, Event, Play, Refused, listing
from fatelog.domain.rulesets.fate_common.pieces import Stunt
from fatelog.domain.rulesets.fate_common.rolling import rolls, scale
from fatelog.domain.rulesets.fate_common.rolling.roll import Effort
from fatelog.domain.rulesets.fate_common.sheets.stunts import require_fit

from ..sheets.extras import may_use, require_use
from ..state import StandardGame

ScaleUse = Literal["before", "after", "invokes", "none"]
SHIFTS_A_LEVEL = 2


class GuardTested(Event[StandardGame], frozen=True):
    """A character on guard had to defend, and so will earn no boost."""

    character: str

    def evolve(self, state: StandardGame) -> StandardGame:
        return state.change(self.character, poised=False)


def rated(
    play: Play[StandardGame], effort: Effort, trait: str, using: str | None, stunts: Sequence[Stunt]
) -> Effort:
    """The effort with the rating that is rolled: the character's own, one that a stunt lends, or an extra's."""
    state, roller = play.state, play.state.characters[effort.character or ""]
    counts_as = ""
    for stunt in stunts:
        if stunt.instead_of and trait in (stunt.instead_of, *stunt.traits) and not counts_as:
            trait = trait if trait in stunt.traits else max(stunt.traits, key=roller.rating)
            counts_as = rolls.public_trait(state, stunt.owner, stunt.instead_of)
    using = using or _extra_with(state, roller.id, trait)
    source = roller
    if using:
        require_use(play, roller.id, using)
        extra = state.characters[using]
        source = extra if extra.role == "extra" and trait in extra.traits else roller
    if trait not in source.traits and trait not in state.settings.traits:
        raise Refused("unknown_trait", f"Neither {roller.name} nor {state.name(using)} has {trait}.")
    shown = rolls.public_trait(state, source.id, trait)
    return replace(effort, trait=shown, rating=source.rating(trait), using=using, counts_as=counts_as)


def claimed(play: Play[StandardGame], effort: Effort, stunts: Sequence[Stunt], action: str) -> Effort:
    """The effort with just these stunts. Those that it has already are not paid for again."""
    roller = effort.character or ""
    had = {bonus.source: bonus for bonus in effort.of_kind("stunt")}
    bonuses = []
    for stunt in stunts:
        if stunt.owner != roller:
            require_use(play, roller, stunt.owner)
        trait = effort.counts_as if effort.counts_as in stunt.traits else effort.trait
        if stunt.id in had:
            require_fit(play, stunt, action, trait)
        bonuses.append(had.get(stunt.id) or rolls.claim(play, stunt.id, action, trait, roller))
    return effort if bonuses == list(had.values()) else effort.minus("stunt").plus(*bonuses)


def scaled(
    state: StandardGame, effort: Effort, action: str, use: ScaleUse | None, opponents: Iterable[str | None]
) -> Effort:
    """The effort with the one benefit of scale that the roller chose."""
    if use == "invokes" and action != "advantage":
        raise Refused(
            "scale", "Scale gives free invokes only to an advantage.", "Choose `before` or `after`."
        )
    if use == "after" and action == "contest":
        raise Refused("scale", "In a contest, scale counts before the roll.", "Leave `scale` out.")
    if use in (None, "before"):
        return scale.scaled(state, effort, opponents)
    levels = scale.levels_above(state, effort, opponents)
    if use == "after":
        return replace(effort, on_success=SHIFTS_A_LEVEL * levels)
    return replace(effort, more_invokes=levels) if use == "invokes" else effort


def note_tested_guards(play: Play[StandardGame]) -> None:
    for roll in play.state.rolls.values():
        for each in roll.against:
            if (
                each.effort
                and (sheet := play.state.characters.get(each.defender or ""))
                and sheet.poised
                and sheet.guarding
            ):
                play.emit(GuardTested(sheet.id))


def _extra_with(state: StandardGame, roller: str, trait: str) -> str | None:
    """The extra that a line must mean, when it rolls a trait that only extras have."""
    if trait in state.settings.traits or trait in state.characters[roller].traits:
        return None
    rated = [each for each in state.characters.values() if each.role == "extra" and trait in each.traits]
    usable = [each for each in rated if may_use(state, roller, each.id)]
    found = [each for each in usable if each.owner == roller] or usable or rated
    found = [each for each in found if not each.hidden] or found
    if len(found) > 1:
        names = listing((each.name for each in found), "or")
        raise Ambiguous(
            "ambiguous", f"The {trait} of {names} could be meant.", "Say which with `using NAME`."
        )
    return found[0].id if found else None
