"""What a skill can do in one roll: its own special effects, and those that a trapping adds."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from fatelog.domain.language.words import in_quotes
from fatelog.domain.rulesets.fate_common.rolling.roll import Effort

from ..equipment.uses import stunts_in_use
from ..settings import KitSettings, Skill
from ..state import KitGame


def effects(state: KitGame, effort: Effort, trait: str) -> list[Skill]:
    """The skill itself, and whatever a claimed stunt or the gear in use lets it stand in for."""
    settings = state.settings
    if trait not in settings.skills:
        return [replace(_any_effect(settings), reach=None)]  # an NPC's own skill does what the GM says
    claimed = (state.stunts.get(bonus.source or "") for bonus in effort.of_kind("stunt"))
    found = [settings.skills[trait]]
    for stunt in claimed:
        if stunt and stunt.trapping:
            found += _lenders(settings, stunt.trapping)
    if "trapping" in stunts_in_use(state, effort, trait):
        found.append(_any_effect(settings))
    return found


def claims(state: KitGame, character: str, trait: str, effect: Callable[[Skill], bool]) -> Iterator[str]:
    """The options with which a character could claim a trapping of theirs that gives a skill this effect."""
    for stunt in state.stunts_of(character):
        if (
            stunt.trapping
            and trait in stunt.traits
            and any(map(effect, _lenders(state.settings, stunt.trapping)))
        ):
            yield f"`stunt {in_quotes(stunt.name)}`"
    for piece in state.intact_gear(character):
        if trait in piece.skills and "trapping" in piece.stunts_for(trait):
            yield f"`using {in_quotes(piece.name)}`"


def _lenders(settings: KitSettings, trapping: str) -> list[Skill]:
    """A trapping from the rule file's lists brings its skill's effects. The table judges any other."""
    listing = [s for s in settings.skills.values() if trapping.casefold() in map(str.casefold, s.trappings)]
    return listing or [_any_effect(settings)]


def _any_effect(settings: KitSettings) -> Skill:
    harms = settings.conflicts
    return Skill(
        attacks=harms,
        reach=settings.trapping_reach,
        defends=harms,
        initiative=harms,
        resource=True,
        repairs=True,
        heals=True,
    )
