"""What every FATEKit test has in common: the skill's special effects, and gear in use."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Play, listing
from fatelog.domain.rulesets.fate_common.rolling import rolls
from fatelog.domain.rulesets.fate_common.rolling.roll import Aim, Bonus, Effort, Opposition, Roll
from fatelog.domain.rulesets.fate_common.scene.turns import act
from fatelog.domain.rulesets.fate_common.scene.zones import line_between, require_reach

from ..equipment import gear
from ..equipment.gear import OwnGear
from ..settings import Skill
from ..state import KitGame, Task
from .blocks import end_blocks

OPTIONS = f"[using {{using}}] {rolls.OPTIONS}"
ATTACKS = ("attack", "hit")
PURCHASES = ("acquire", "repair")


class RollMade(rolls.RollMade, frozen=True):
    """A character rolled for a test. The roll stays open until it is resolved."""

    task: Task

    def evolve(self, state: Any) -> Any:
        return replace(super().evolve(state), tasks={**state.tasks, self.roll.actor: self.task})


class Testing(rolls.Rolling, frozen=True, kw_only=True):
    using: OwnGear | None = None

    def effort_with_gear(self, play: Play[KitGame], action: str) -> Effort:
        effort = self.effort(play, action)
        if self.using is None:
            return effort
        piece = gear.intact(play.state, self.using)
        amount = sum(gear.BONUSES.get(stunt, 0) for stunt in piece.stunts)
        return effort.plus(gear.bonus_from(play.state, piece, "gear", amount))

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
        elif action in ("attack", "maneuver") and (barrier := _barrier(play.state, roll)):
            roll = replace(roll, effort=effort.plus(Bonus("barrier", -barrier)))
        harm = judge(play, roll, effort, self.trait)
        play.emit(RollMade(replace(roll, aim=replace(aim, harm=harm)), task or Task()))


def skills_that(state: KitGame, effect: Callable[[Skill], bool]) -> list[str]:
    return [name for name, skill in state.settings.skills.items() if effect(skill)]


def defences(state: KitGame, roll: Roll, defender: str) -> list[str]:
    """The skills that may oppose a roll, the defender's best first."""
    allowed = skills_that(state, lambda skill: roll.aim.harm in skill.defends)
    return rolls.best_first(state, defender, allowed if allowed and roll.action in ATTACKS else None)


def require_skill(play: Play[KitGame], effort: Effort, trait: str, allowed: list[str], does: str) -> None:
    """Require one of the `allowed` skills. A stunt, gear with a trapping, or an NPC's own skill is exempt."""
    lent = effort.of_kind("stunt") or _stunts_in_use(play.state, effort, "trapping")
    if trait in play.state.settings.skills and trait not in allowed and not lent:
        listed = [each for each in allowed if each in play.state.settings.skills]
        message = f"Only {listing(listed, 'or')} {does}." if listed else f"No skill {does}."
        play.waivable("wrong_trait", message, "A stunt can give another skill that trapping.")


def judge(play: Play[KitGame], roll: Roll, effort: Effort, trait: str) -> str | None:
    """Check that the skill can be used for this test. Returns the kind of harm, if it is an attack."""
    state = play.state
    needs: dict[str, tuple[Callable[[Skill], bool], str]] = {
        "attack": (lambda skill: bool(skill.attacks), "attacks"),
        "heal": (lambda skill: skill.heals, "heals"),
        "acquire": (lambda skill: skill.resource, "buys gear"),
        "repair": (lambda skill: skill.repairs, "repairs gear"),
    }
    if need := needs.get(roll.action):
        require_skill(play, effort, trait, skills_that(state, need[0]), need[1])
    return _check_attack(play, roll, effort, trait) if roll.action == "attack" else None


def _check_attack(play: Play[KitGame], roll: Roll, effort: Effort, trait: str) -> str:
    state, harm = play.state, roll.aim.harm
    skill = state.settings.skills.get(trait, Skill())
    if skill.reach is not None and (target := roll.against[0].target):
        reach = skill.reach + state.settings.gear.range * _stunts_in_use(state, effort, "range")
        require_reach(play, roll.actor, target, trait, reach, "Move closer, or add `using` gear with range.")
    if harm and skill.attacks:
        allowed = skills_that(state, lambda each: harm in each.attacks)
        require_skill(play, effort, trait, allowed, f"deals {harm} harm")
    kinds = skill.attacks or state.settings.conflicts
    return harm or (state.fight.harm if state.fight and state.fight.harm in kinds else kinds[0])


def _stunts_in_use(state: KitGame, effort: Effort, stunt: str) -> int:
    pieces = (state.gear[bonus.source] for bonus in effort.of_kind("gear") if bonus.source)
    return sum(each == stunt for piece in pieces for each in piece.stunts)


def _barrier(state: KitGame, roll: Roll) -> int:
    target = roll.aim.on or roll.against[0].target
    zone = roll.aim.zone or (state.zone_of(target) if target else None)
    return sum(barrier for _, barrier in line_between(state, roll.actor, zone) or ())
