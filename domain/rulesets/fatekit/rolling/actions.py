"""The tests: engage, attack, defend, create or remove an aspect, and block."""

from typing import Annotated, Any

from msgspec.structs import replace

from fatelog.domain.core import Play, Refused, Suggestion
from fatelog.domain.core.trust import NeedsWord
from fatelog.domain.language.arguments import Entry, Name, Who
from fatelog.domain.language.kinds import Ref
from fatelog.domain.rulesets.fate_common.arguments import AnyAspect, Harm, Zone
from fatelog.domain.rulesets.fate_common.rolling import amends, rolls
from fatelog.domain.rulesets.fate_common.rolling.roll import ACTING, Aim, Effort, Opposition, Roll
from fatelog.domain.rulesets.fate_common.rolling.rolls import DefenceRolled, fixed, opposed
from fatelog.domain.rulesets.fate_common.scene import contests
from fatelog.domain.rulesets.fate_common.scene.turns import require_able
from fatelog.domain.rulesets.fate_common.sheets.aspects import require_removable
from fatelog.domain.rulesets.fate_common.trust import Against, FixedDefence
from fatelog.domain.shared.cast import require_present

from .. import things
from ..arguments import OwnGear
from ..conflict.initiative import require_initiative_skill
from ..conflict.reopening import can_adjust, initiative_open
from ..equipment import gear, uses
from ..state import KitGame, Task
from ..things import AnyThing, Target
from .skill_tests import ATTACKS, OPTIONS, PURCHASES, Testing, claimed, judge, require_skill, skills_that

Time = Annotated[str, Ref("time")]


def _ward(play: Play[KitGame], command: Any, ward: str) -> str | None:
    if ward in play.state.things or play.state.with_players(ward):
        return None
    return f"{play.state.name(ward)}'s defence is the GM's to give up."


Ward = Annotated[Target, NeedsWord(_ward)]


class Engage(Testing, frozen=True, kw_only=True):
    """Roll against 0, a difficulty or a character. The shifts are quality, unless `resolve faster` spends
    them on the `time` that the task takes: the quality of a thing that one is `making`, or a change in that
    of one that one is `improving` or `damaging`. In a contest, this is the side's roll."""

    syntax = (
        "engage with {trait} [vs {opponent}] [time {time}] "
        f"[making {{making}}] [improving {{improving}}] [damaging {{damaging}}] {OPTIONS}"
    )
    primary = "trait"
    opponent: Against | None = None
    time: Time | None = None
    making: Name | None = None
    improving: AnyThing | None = None
    damaging: AnyThing | None = None

    def decide(self, play: Play[Any]) -> None:
        against = opposed(play, self.actor, self.opponent or 0)
        task = self._task(play)
        if task == Task() and not against.target and contests.enters(play.state, self.actor):
            self.open(play, "contest", () if self.opponent is None else (against,))
        else:
            self.open(play, "engage", (against,), task=task)

    def _task(self, play: Play[KitGame]) -> Task:
        state, thing = play.state, self.improving or self.damaging
        if sum(map(bool, (self.making, self.improving, self.damaging))) > 1:
            raise Refused(
                "one_thing", "A roll makes, improves or damages one thing.", "Give one of the three."
            )
        if self.making:
            things.require_room(state, self.making)
        if thing and not state.is_beside(self.actor, state.things[thing]):
            message = f"{state.name(thing)} is not in {state.name(self.actor)}'s zone."
            play.waivable("out_of_range", message, "Move closer first.")
        return Task(time=self.time, making=self.making, thing=thing, lower=self.damaging is not None)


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
    """Roll to take out a character, or a thing, whose quality opposes it. With `area` gear, everyone else
    in the character's zone defends too, for a fate point or, with `burn`, for the gear itself."""

    syntax = f"attack {{target}} with {{trait}} [vs {{difficulty}}] [type {{harm}}] [area] [burn] {OPTIONS}"
    target: Target
    difficulty: FixedDefence | None = None
    harm: Harm | None = None

    def decide(self, play: Play[Any]) -> None:
        if thing := play.state.things.get(self.target):
            if thing.taken_out:
                raise Refused("out_of_action", f"{thing.name} is taken out already.")
            if self.area or self.burn:
                raise Refused(
                    "no_area", "An area effect is aimed at a character.", "Leave it out for a thing."
                )
            hurdle = things.resistance(play.state, thing) if self.difficulty is None else self.difficulty
            aim = Aim(harm=self.harm, zone=thing.zone)
            self.open(play, "attack", (fixed(hurdle),), aim, Task(thing=thing.id, resistance=hurdle))
            return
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
    """Roll against another's test. In a conflict, defending `for` someone or something in one's zone
    needs `guard`. Whoever defends a character bears the result."""

    syntax = f"defend [for {{ward}}] with {{trait}} {OPTIONS} [roll {{roll}}]"
    primary = "trait"
    reacts = True
    ward: Ward | None = None
    roll: Entry | None = None

    def decide(self, play: Play[Any]) -> None:
        state: KitGame = play.state
        ward = self.ward or self.actor
        if thing := state.things.get(ward):
            roll, side = self._attack_on(play, ward), ACTING + 1
            fighting, near = state.in_conflict(self.actor), state.is_beside(self.actor, thing)
        else:
            roll, side = rolls.awaiting(play, self.actor, ward, self.roll)
            fighting, near = state.in_conflict(ward), state.zone_of(ward) == state.zone_of(self.actor)
        if ward != self.actor and fighting and not state.characters[self.actor].guarding:
            message = "Defending another takes an extended defence."
            play.waivable("no_guard", message, "Use a turn to {0}.", Suggestion("Guard"))
        if not near:
            play.waivable("out_of_range", f"{state.name(ward)} is not in {state.name(self.actor)}'s zone.")
        effort = self.effort_with_gear(play, "defend")
        _check_defence(play, roll, effort, self.trait)
        play.emit(DefenceRolled(roll.id, side, effort))

    def _attack_on(self, play: Play[KitGame], thing: str) -> Roll:
        require_able(play, self.actor)
        for roll in rolls.open_rolls(play.state, self.roll):
            attacked = things.attacked_thing(play.state, roll)
            if (
                attacked
                and attacked.id == thing
                and roll.actor != self.actor
                and not roll.against[0].defender
            ):
                play.pin(roll=roll.id)
                return roll
        raise Refused("no_attack", f"Nobody else's attack on {play.state.name(thing)} is open to a defence.")

    @classmethod
    def offered(cls, state: Any, actor: str | None) -> bool:
        on_things = (roll for roll in state.rolls.values() if things.attacked_thing(state, roll))
        exposed = any(roll.actor != actor and not roll.against[0].defender for roll in on_things)
        return exposed or super().offered(state, actor)


class Amend(amends.Amending, frozen=True, kw_only=True):
    """Correct the skill, stunt, gear or bonus of one's own open roll, defence or initiative, and keep its dice."""

    syntax = "amend [with {trait}] [stunt {stunt}] [using {using}] [bonus {bonus}] [roll {roll}]"
    late_keywords = ("using",)
    using: OwnGear | None = None

    def changes_nothing(self) -> bool:
        return super().changes_nothing() and self.using is None

    def decide(self, play: Play[Any]) -> None:
        with initiative_open(play, self.actor, self.roll):
            self._amend(play)

    def _amend(self, play: Play[KitGame]) -> None:
        roll, side, effort = self.amended(play)
        state, harm, trait = play.state, roll.aim.harm, self.trait or effort.trait
        defends = side != ACTING and roll.action not in PURCHASES
        piece, action = uses.gear_in_use(state, effort), "defend" if defends else roll.action
        if self.using and piece and not defends and state.tasks.get(roll.actor, Task()).area:
            raise Refused("no_area", f'The area effect is that of "{piece.name}", so the gear cannot change.')
        using = self.using or (piece.id if piece and self.trait else None)
        if using or (trait and (self.trait or self.stunt)):
            effort = claimed(play, effort.minus("gear") if using else effort, using, trait, action)
        # A hidden NPC's own skill is blank here, and needs no check.
        if trait and (self.trait or self.stunt or self.using):
            if defends:
                _check_defence(play, roll, effort, trait)
            elif action == "initiative":
                require_initiative_skill(play, effort, trait)
            else:
                skill = state.settings.skills.get(trait)
                kept = None if self.trait and skill and skill.attacks and harm not in skill.attacks else harm
                aimed = replace(roll, aim=replace(roll.aim, harm=kept))
                harm = judge(play, aimed, effort, trait, state.tasks[roll.actor].thing)
        play.emit(amends.RollAmended(roll.id, side, effort, harm))

    @classmethod
    def offered(cls, state: Any, actor: str | None) -> bool:
        return can_adjust(state, actor)


def _check_defence(play: Play[KitGame], roll: Roll, effort: Effort, trait: str) -> None:
    harm = roll.aim.harm
    if roll.action in ATTACKS and skills_that(play.state, lambda skill: harm in skill.defends):
        require_skill(
            play, effort, trait, lambda skill: harm in skill.defends, f"defends against a {harm} attack"
        )
