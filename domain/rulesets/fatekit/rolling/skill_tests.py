"""What every FATEKit test has in common: the skill's special effects, and gear in use."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Play, listing
from fatelog.domain.rulesets.fate_common.rolling import rolls
from fatelog.domain.rulesets.fate_common.rolling.roll import Aim, Bonus, Effort, Opposition, Roll
from fatelog.domain.rulesets.fate_common.scene.turns import act
from fatelog.domain.rulesets.fate_common.scene.zones import line_between, require_reach

from ..arguments import OwnGear
from ..equipment import uses
from ..settings import Skill
from ..state import COMBAT, KitGame, Task
from .blocks import end_blocks
from .trappings import claims, effects

OPTIONS = f"[using {{using}}] {rolls.OPTIONS}"
ATTACKS = ("attack", "hit")
PURCHASES = ("acquire", "repair")
_HINDERED = ("attack", "maneuver", "clear", "engage", "heal")
"""The actions that lose the strength of each barrier between the roller and their aim."""


class RollMade(rolls.RollMade, frozen=True):
    """A character rolled for a test. The roll stays open until it is resolved."""

    task: Task

    def evolve(self, state: Any) -> Any:
        return replace(super().evolve(state), tasks={**state.tasks, self.roll.actor: self.task})


class Testing(rolls.Rolling, frozen=True, kw_only=True):
    using: OwnGear | None = None

    def effort_with_gear(self, play: Play[KitGame], action: str) -> Effort:
        return claimed(play, self.effort(play, action), self.using, self.trait, action)

    def open(
        self,
        play: Play[KitGame],
        action: str,
        against: tuple[Opposition, ...],
        aim: Aim | None = None,
        task: Task | None = None,
    ) -> None:
        act(play, self.actor, move=play.state.actions[action] == "move")
        if not play.state.in_conflict(self.actor):  # with no turns, a block lasts until its maker acts again
            end_blocks(play, self.actor)
        aim, effort = aim or Aim(), self.effort_with_gear(play, action)
        roll = Roll(id=play.step, actor=self.actor, action=action, effort=effort, against=against, aim=aim)
        if action in PURCHASES:  # the price attacks, and the buyer defends
            price = Effort(rating=against[0].total)
            roll = replace(roll, effort=price, against=(Opposition(self.actor, effort),))
        elif action in _HINDERED and (barrier := _barrier(play.state, roll)):
            roll = replace(roll, effort=effort.plus(Bonus("barrier", -barrier)))
        harm = judge(play, roll, effort, self.trait, task.thing if task else None)
        play.emit(RollMade(replace(roll, aim=replace(aim, harm=harm)), task or Task()))


def skills_that(state: KitGame, effect: Callable[[Skill], bool]) -> list[str]:
    return [name for name, skill in state.settings.skills.items() if effect(skill)]


def defences(state: KitGame, roll: Roll, defender: str) -> list[str]:
    """The skills that may oppose a roll, the defender's best first."""
    allowed = skills_that(state, lambda skill: roll.aim.harm in skill.defends)
    return rolls.best_first(state, defender, allowed if allowed and roll.action in ATTACKS else None)


def claimed(play: Play[KitGame], effort: Effort, using: str | None, trait: str, action: str) -> Effort:
    """The effort with its gear, once its stunts are known to be within the limit on attacks and defences."""
    most = play.state.settings.combat_bonus
    for bonus in effort.of_kind("stunt") if action in COMBAT and play.state.is_pc(effort.character) else ():
        stunt = play.state.stunts.get(bonus.source or "")
        if stunt and stunt.bonus > most and not stunt.actions:
            play.waivable("stunt_unfit", f'"{stunt.name}" is too large a bonus for an attack or a defence.')
    return uses.with_gear(play, effort, using, trait, action)


def require_skill(
    play: Play[KitGame], effort: Effort, trait: str, effect: Callable[[Skill], bool], does: str
) -> None:
    """Require a skill with this special effect, its own or a trapping's."""
    if not any(map(effect, effects(play.state, effort, trait))):
        listed = skills_that(play.state, effect)
        message = f"Only {listing(listed, 'or')} {does}." if listed else f"No skill {does}."
        hint = "Another skill needs a stunt or gear with a fitting trapping."
        if effort.character and (own := list(claims(play.state, effort.character, trait, effect))):
            hint = f"If its trapping fits, add {listing(own, 'or')}."
        play.waivable("wrong_trait", message, hint)


def judge(
    play: Play[KitGame], roll: Roll, effort: Effort, trait: str, thing: str | None = None
) -> str | None:
    """Check that the skill can be used for this test. Returns the kind of harm, if it is an attack."""
    needs: dict[str, tuple[Callable[[Skill], bool], str]] = {
        "attack": (lambda skill: bool(skill.attacks), "attacks"),
        "heal": (lambda skill: skill.heals, "heals"),
        "acquire": (lambda skill: skill.resource, "buys gear"),
        "repair": (lambda skill: skill.repairs, "repairs gear"),
    }
    if need := needs.get(roll.action):
        require_skill(play, effort, trait, *need)
    return _check_attack(play, roll, effort, trait, thing) if roll.action == "attack" else None


def _check_attack(play: Play[KitGame], roll: Roll, effort: Effort, trait: str, thing: str | None) -> str:
    state = play.state
    attacking = [skill for skill in effects(state, effort, trait) if skill.attacks]
    kinds = attacking[0].attacks if attacking else state.settings.conflicts
    if thing:
        harm = roll.aim.harm or state.settings.usual_harm
    else:
        harm = roll.aim.harm or (state.fight.harm if state.fight and state.fight.harm in kinds else kinds[0])
    if attacking:
        require_skill(play, effort, trait, lambda skill: harm in skill.attacks, f"deals {harm} harm")
    reaches = [skill.reach for skill in attacking if harm in skill.attacks]
    if reaches and None not in reaches:
        ranges = uses.stunts_in_use(state, effort, trait).count("range")
        reach = max(each or 0 for each in reaches) + state.settings.gear.range * ranges
        target = thing or roll.against[0].target or roll.actor
        require_reach(play, roll.actor, target, trait, reach, "Move closer, or add `using` gear with range.")
    return harm


def _zone(state: KitGame, roll: Roll) -> str | None:
    """Where the character, thing or aspect is that a roll is aimed at."""
    aspect = state.aspects.get(roll.aim.aspect or "")
    seen = aspect if aspect and not aspect.hidden else None
    target = roll.aim.on or (roll.against[0].target if roll.against else None) or (seen and seen.owner)
    return roll.aim.zone or (seen and seen.zone) or (state.zone_of(target) if target else None)


def _barrier(state: KitGame, roll: Roll) -> int:
    return sum(barrier for _, barrier in line_between(state, roll.actor, _zone(state, roll)) or ())
