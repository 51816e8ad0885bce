"""The tests: engage, attack, defend, create or remove an aspect, and block."""

from typing import Annotated, Any

from msgspec.structs import replace

from fatelog.domain.core import Play, Refused, Suggestion
from fatelog.domain.language.arguments import Entry, Name, Who
from fatelog.domain.language.kinds import Ref
from fatelog.domain.rulesets.fate_common.arguments import AnyAspect, Harm, Zone
from fatelog.domain.rulesets.fate_common.rolling import amends, rolls
from fatelog.domain.rulesets.fate_common.rolling.roll import ACTING, Aim, Effort, Opposition, Roll
from fatelog.domain.rulesets.fate_common.rolling.rolls import DefenceRolled, fixed, opposed
from fatelog.domain.rulesets.fate_common.scene import contests
from fatelog.domain.rulesets.fate_common.sheets.aspects import require_removable
from fatelog.domain.rulesets.fate_common.trust import Against, FixedDefence, Ward
from fatelog.domain.shared.cast import require_present

from ..equipment import gear
from ..state import KitGame, Task
from .skill_tests import OPTIONS, PURCHASES, Testing, defences, judge, require_skill

Time = Annotated[str, Ref("time")]


class Engage(Testing, frozen=True, kw_only=True):
    """Roll against 0, a difficulty or a character. The shifts are quality, unless `resolve faster` spends
    them on the `time` that the task takes. In a contest, this is the side's roll."""

    syntax = f"engage with {{trait}} [vs {{opponent}}] [time {{time}}] {OPTIONS}"
    primary = "trait"
    opponent: Against | None = None
    time: Time | None = None

    def decide(self, play: Play[Any]) -> None:
        against = opposed(play, self.actor, self.opponent or 0)
        if not (self.time or against.target) and contests.enters(play.state, self.actor):
            self.open(play, "contest", () if self.opponent is None else (against,))
        else:
            self.open(play, "engage", (against,), task=Task(time=self.time))


class AreaTest(Testing, frozen=True, kw_only=True):
    """A test that gear can spread over a zone."""

    primary = "trait"
    area: bool = False
    burn: bool = False

    def strike(self, play: Play[KitGame], action: str, first: Opposition, aim: Aim) -> None:
        if not self.area:
            if self.burn:
                message = "Here `burn` pays for an `area` effect."
                raise Refused("no_area", message, "For +2, {0} after the roll.", Suggestion("Burn"))
            self.open(play, action, (first,), aim)
            return
        if self.using is None or first.target is None or first.effort:
            raise Refused("no_area", "An area effect needs a character who defends, and `using` area gear.")
        state, piece = play.state, gear.intact(play.state, self.using)
        gear.require_stunt(piece, "area")
        there = {sheet.id for sheet in state.cast()}.union(*state.sides()) - {self.actor, first.target}
        others = (
            Opposition(sheet.id)
            for sheet in state.characters.values()
            if sheet.id in there and sheet.status == "active"
            if state.zone_of(sheet.id) == state.zone_of(first.target)
        )
        self.open(play, action, (first, *others), aim, Task(area=True))
        gear.pay_for_effect(play, piece, burning=self.burn)


class Attack(AreaTest, frozen=True, kw_only=True):
    """Roll to take a character out. With `area` gear, everyone else in their zone defends too,
    for a fate point or, with `burn`, for the gear itself."""

    syntax = f"attack {{target}} with {{trait}} [vs {{difficulty}}] [type {{harm}}] [area] [burn] {OPTIONS}"
    target: Who
    difficulty: FixedDefence | None = None
    harm: Harm | None = None

    def decide(self, play: Play[Any]) -> None:
        against = rolls.attacked(play, self.actor, self.target, self.difficulty)
        self.strike(play, "attack", against, Aim(harm=self.harm))


class Maneuver(AreaTest, frozen=True, kw_only=True):
    """Roll to put an aspect on the scene, a zone, or a character, who defends unless there is a `vs`.
    It is transitional from 1 shift, and sticky from 3."""

    syntax = f"maneuver {{name}} [on {{owner}}] [in {{zone}}] with {{trait}} [vs {{opponent}}] [area] [burn] {OPTIONS}"
    name: Name
    owner: Who | None = None
    zone: Zone | None = None
    opponent: Against | None = None

    def decide(self, play: Play[Any]) -> None:
        if self.owner:
            require_present(play.state, self.owner)
        usual = self.owner if self.owner and self.owner != self.actor else 0
        against = opposed(play, self.actor, usual if self.opponent is None else self.opponent)
        self.strike(play, "maneuver", against, Aim(name=self.name, on=self.owner, zone=self.zone))


class Clear(Testing, frozen=True, kw_only=True):
    """Roll to remove a transitional or sticky aspect. An opponent who bears it defends."""

    syntax = f"clear {{aspect}} with {{trait}} [vs {{opponent}}] {OPTIONS}"
    primary = "aspect"
    aspect: AnyAspect
    opponent: Against | None = None

    def decide(self, play: Play[Any]) -> None:
        state: KitGame = play.state
        require_removable(play, self.aspect)
        owner = state.characters.get(state.aspects[self.aspect].owner or "")
        resists = owner and owner.status == "active" and not state.allied(self.actor, owner.id)
        usual = owner.id if owner and resists else 0
        against = opposed(play, self.actor, usual if self.opponent is None else self.opponent)
        self.open(play, "clear", (against,), Aim(aspect=self.aspect))


class BlockAction(Testing, frozen=True, kw_only=True):
    """Roll to block an action until one's next turn: anyone else's lower roll for it has no effect.
    `move` covers every way of moving."""

    syntax = f"block {{action}} with {{trait}} {OPTIONS}"
    primary = "trait"
    action: Annotated[str, Ref("action")]

    def decide(self, play: Play[Any]) -> None:
        if self.action in ("initiative", "contest") or play.state.actions[self.action] == "defend":
            message = f"`{self.action}` cannot be blocked."
            raise Refused("not_an_action", message, "Block `attack` or `move`, say.")
        self.open(play, "block", (fixed(0),), task=Task(blocks=self.action))


class Defend(Testing, frozen=True, kw_only=True):
    """Roll against another's test. In a conflict, defending `for` someone in one's zone needs `guard`,
    and whoever defends bears the result."""

    syntax = f"defend [for {{ward}}] with {{trait}} {OPTIONS} [roll {{roll}}]"
    primary = "trait"
    reacts = True
    ward: Ward | None = None
    roll: Entry | None = None

    def decide(self, play: Play[Any]) -> None:
        state: KitGame = play.state
        ward = self.ward or self.actor
        roll, side = rolls.awaiting(play, self.actor, ward, self.roll)
        if ward != self.actor and state.in_conflict(ward) and not state.characters[self.actor].guarding:
            message = "Defending another takes an extended defence."
            play.waivable("no_guard", message, "Use a turn to {0}.", Suggestion("Guard"))
        if state.zone_of(ward) != state.zone_of(self.actor):
            play.waivable("out_of_range", f"{state.name(ward)} is not in {state.name(self.actor)}'s zone.")
        effort = self.effort_with_gear(play, "defend")
        _check_defence(play, roll, effort, self.trait)
        play.emit(DefenceRolled(roll.id, side, effort))


class Amend(amends.Amending, frozen=True, kw_only=True):
    """Correct the skill, stunt or bonus of one's own open roll or defence, and keep its dice."""

    def decide(self, play: Play[Any]) -> None:
        roll, side, effort = self.amended(play)
        harm = roll.aim.harm
        if self.trait and side != ACTING and roll.action not in PURCHASES:
            _check_defence(play, roll, effort, self.trait)
        elif self.trait:
            skill = play.state.settings.skills.get(self.trait)
            kept = None if skill and skill.attacks and harm not in skill.attacks else harm
            harm = judge(play, replace(roll, aim=replace(roll.aim, harm=kept)), effort, self.trait)
        play.emit(amends.RollAmended(roll.id, side, effort, harm))


def _check_defence(play: Play[KitGame], roll: Roll, effort: Effort, trait: str) -> None:
    allowed = defences(play.state, roll, effort.character or "")
    require_skill(play, effort, trait, allowed, f"defends against a {roll.aim.harm} attack")
