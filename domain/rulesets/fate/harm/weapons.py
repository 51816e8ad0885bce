"""How weapons and armor change a hit."""

from msgspec import Struct

from fatelog.domain.core import Event, Play
from fatelog.domain.rulesets.fate_common.rolling.roll import Effort, Opposition, Roll

from ..state import Hit, StandardGame
from .stress import HitCancelled, HitDealt


class Arms(Struct, frozen=True):
    """The attacker's weapon rating and the victim's armor rating, as they count for one hit."""

    weapon: int = 0
    armor: int = 0

    def hit(self, shifts: int) -> int:
        """The size of the hit that an attack deals with these shifts. A failure deals none."""
        return max(shifts + self.weapon - self.armor, 0) if shifts >= 0 else 0


class ArmsCounted(Event[StandardGame], frozen=True):
    """A weapon or armor changed the `shifts` by which a character was beaten."""

    character: str
    shifts: int
    arms: Arms


def victim_of(state: StandardGame, opposition: Opposition) -> str | None:
    """Whoever defends for another takes the hit, but not for an extra: a helmsman's failure holes the ship."""
    target = state.characters.get(opposition.target or "")
    return target.id if target and target.role == "extra" else opposition.bearer


def arms_for(state: StandardGame, roll: Roll, victim: str, defence: Effort | None, harm: str) -> Arms:
    """The ratings on sheets count only for the rules' first kind of harm: mail is no help against an insult."""
    weapon = armor = 0
    if harm == state.settings.usual_harm:
        weapon = _weapon(state, roll.actor, roll.effort.using)
        armor = max(state.characters[victim].armor, _cover(state, defence.using if defence else None))
    return Arms(weapon if roll.aim.weapon is None else roll.aim.weapon, armor)


def strike(play: Play[StandardGame], hit: Hit, arms: Arms) -> bool:
    """Deal a hit, with the arms counted in. False if nothing is left of it."""
    if arms.weapon or (arms.armor and hit.shifts):
        play.emit(ArmsCounted(hit.character, hit.shifts, arms))
    if not (shifts := arms.hit(hit.shifts)):
        return False
    # Somebody who shields several targets from one roll takes it all as one hit.
    for earlier in play.state.hits_on(hit.character):
        if earlier.id == hit.id:
            play.emit(HitCancelled(earlier))
            shifts += earlier.shifts
    play.emit(HitDealt(Hit(hit.id, hit.character, shifts, hit.harm, hit.attacker)))
    return True


def _weapon(state: StandardGame, attacker: str, using: str | None) -> int:
    used = state.characters.get(using or "")
    if used is None:
        return state.characters[attacker].weapon
    return _half(used.weapon) if used.role == "block" else used.weapon


def _cover(state: StandardGame, using: str | None) -> int:
    used = state.characters.get(using or "")
    if used is None:
        return 0
    return _half(used.best_rating) if used.role == "block" else used.armor


def _half(rating: int) -> int:
    return max(rating // 2, 1)
