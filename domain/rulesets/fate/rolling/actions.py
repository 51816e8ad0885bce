"""The four actions: overcome, create an advantage, attack and defend."""

from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Ambiguous, Play, listing
from fatelog.domain.language.arguments import Entry, Who
from fatelog.domain.rulesets.fate_common.arguments import AnyAspect, AspectName, Harm, Zone
from fatelog.domain.rulesets.fate_common.pieces import Aspect
from fatelog.domain.rulesets.fate_common.rolling import amends, rolls
from fatelog.domain.rulesets.fate_common.rolling.roll import ACTING, Aim, Effort, Opposition, Roll
from fatelog.domain.rulesets.fate_common.rolling.rolls import OPTIONS, DefenceRolled, RollMade, opposed
from fatelog.domain.rulesets.fate_common.scene import contests
from fatelog.domain.rulesets.fate_common.scene.turns import act, require_free
from fatelog.domain.rulesets.fate_common.scene.zones import elsewhere, require_reach
from fatelog.domain.rulesets.fate_common.sheets import aspects
from fatelog.domain.rulesets.fate_common.trust import Against, FixedDefence, Ward
from fatelog.domain.shared.cast import require_present

from ..state import StandardGame


class Acting(rolls.Rolling, frozen=True, kw_only=True):
    primary = "trait"

    def open(self, play: Play[StandardGame], action: str, against: Opposition | None, aim: Aim) -> None:
        act(play, self.actor)
        effort = self.effort(play, action)
        sides = (against,) if against else ()
        roll = Roll(id=play.step, actor=self.actor, action=action, effort=effort, against=sides, aim=aim)
        play.emit(
            RollMade(replace(roll, aim=replace(aim, harm=_check_trait(play, roll, effort, self.trait))))
        )


class Overcome(Acting, frozen=True, kw_only=True):
    """Roll to get past an obstacle, `vs` a difficulty or a character who defends. Success can remove an
    aspect or reach a zone. With no `vs` it waits for the GM's `difficulty`, or in a contest is the side's roll."""

    syntax = f"overcome with {{trait}} [vs {{opponent}}] [removing {{aspect}}] [to {{zone}}] {OPTIONS}"
    opponent: Against | None = None
    aspect: AnyAspect | None = None
    zone: Zone | None = None

    def decide(self, play: Play[Any]) -> None:
        against = None if self.opponent is None else opposed(play, self.actor, self.opponent)
        if self.aspect:
            aspects.require_removable(play, self.aspect)
        if self.zone:
            elsewhere(play.state, self.actor, self.zone)
        plain = not (self.aspect or self.zone or isinstance(self.opponent, str))
        if plain and contests.enters(play.state, self.actor):
            self.open(play, "contest", against, Aim())
        else:
            self.open(play, "overcome", against or Opposition(), Aim(aspect=self.aspect, zone=self.zone))


class Advantage(Acting, frozen=True, kw_only=True):
    """Roll to create an aspect, or to gain free invokes on one in play. The character that it is `on`
    defends, unless `vs` gives a difficulty or another defender. With neither, it waits for the GM's `difficulty`."""

    syntax = f"advantage {{name}} [on {{owner}}] with {{trait}} [vs {{opponent}}] {OPTIONS}"
    name: AspectName
    owner: Who | None = None
    opponent: Against | None = None

    def decide(self, play: Play[Any]) -> None:
        existing = self._existing(play)
        owner = existing.owner if existing else self.owner
        if owner:
            require_present(play.state, owner)
        opponent = self.opponent if self.opponent is not None or owner == self.actor else owner
        if existing and existing.hidden:
            play.conceal()
        aim = Aim(aspect=existing.id, on=self.owner) if existing else Aim(name=self.name, on=owner)
        against = Opposition() if opponent is None else opposed(play, self.actor, opponent)
        self.open(play, "advantage", against, aim)

    def _existing(self, play: Play[StandardGame]) -> Aspect | None:
        named = aspects.called(play, self.name)
        found = [aspect for aspect in named if not aspect.fleeting and self.owner in (None, aspect.owner)]
        found = [aspect for aspect in found if aspect.owner == self.owner] or found
        if len(owners := dict.fromkeys(aspect.owner for aspect in found)) > 1:
            names = listing((play.state.name(owner) for owner in owners), "or")
            raise Ambiguous("ambiguous", f'"{self.name}" could be on {names}.', "Say which with `on NAME`.")
        return found[0] if found else None


class Attack(Acting, frozen=True, kw_only=True):
    """Roll to harm a character, who defends unless `vs` gives a difficulty. `type` is the kind of harm,
    where the trait does not settle it."""

    syntax = f"attack {{target}} with {{trait}} [vs {{difficulty}}] [type {{harm}}] {OPTIONS}"
    target: Who
    difficulty: FixedDefence | None = None
    harm: Harm | None = None

    def decide(self, play: Play[Any]) -> None:
        against = rolls.attacked(play, self.actor, self.target, self.difficulty)
        weapon = play.state.settings.attacks.get(self.trait)
        if weapon and self.harm not in (None, weapon.harm) and not self.stunt:
            message = f"{self.trait.title()} deals {weapon.harm} harm."
            play.waivable("harm", message, "A stunt can change that.")
        self.open(play, "attack", against, Aim(harm=self.harm))


class Defend(Acting, frozen=True, kw_only=True):
    """Roll against an attack, an advantage or an overcome. Whoever defends `for` another takes the hit."""

    syntax = f"defend [for {{ward}}] with {{trait}} {OPTIONS} [roll {{roll}}]"
    reacts = True
    ward: Ward | None = None
    roll: Entry | None = None

    def decide(self, play: Play[Any]) -> None:
        if play.state.hits_on(self.actor):
            require_free(play, self.actor)
        roll, side = rolls.awaiting(play, self.actor, self.ward or self.actor, self.roll)
        effort = self.effort(play, "defend")
        _check_defence(play, roll, effort, self.trait)
        play.emit(DefenceRolled(roll.id, side, effort))


class Amend(amends.Amending, frozen=True, kw_only=True):
    """Correct the trait, stunt or bonus of one's own open roll or defence, and keep its dice."""

    def decide(self, play: Play[Any]) -> None:
        roll, side, effort = self.amended(play)
        harm = roll.aim.harm
        if self.trait and side != ACTING:
            _check_defence(play, roll, effort, self.trait)
        elif self.trait:
            sets_harm = roll.action == "attack" and self.trait in play.state.settings.attacks
            harm = _check_trait(play, replace(roll, aim=Aim()) if sets_harm else roll, effort, self.trait)
        play.emit(amends.RollAmended(roll.id, side, effort, harm))


def defences(state: StandardGame, roll: Roll, defender: str) -> list[str]:
    """The traits that may oppose a roll, the defender's best first."""
    attacks = state.settings.attacks
    weapon = attacks.get(roll.effort.trait)
    alike = [weapon] if weapon and weapon.harm == roll.aim.harm else list(attacks.values())
    allowed = dict.fromkeys(trait for each in alike if each.harm == roll.aim.harm for trait in each.defences)
    return rolls.best_first(state, defender, allowed if allowed and roll.action == "attack" else None)


def _check_trait(play: Play[StandardGame], roll: Roll, effort: Effort, trait: str) -> str | None:
    """Check that the trait suits the action. Returns the kind of harm that the roll deals or treats."""
    state, settings = play.state, play.state.settings
    exempt = trait not in settings.traits or bool(effort.of_kind("stunt"))
    if roll.action == "treat":
        own = settings.treatment.get(roll.aim.harm or "")
        cures = [own] if own else list(settings.treatment.values())
        if trait not in cures and not exempt:
            message = f"That consequence is treated with {listing(cures, 'or')}."
            play.waivable("wrong_trait", message, "A stunt can allow another.")
    if roll.action != "attack":
        return roll.aim.harm
    weapon, target = settings.attacks.get(trait), roll.against[0].target
    if settings.attacks and not weapon and not exempt:
        message = f"An attack is made with {listing(settings.attacks, 'or')}."
        play.waivable("wrong_trait", message, "A stunt can allow another.")
    if weapon and weapon.reach is not None and target:
        require_reach(play, roll.actor, target, trait, weapon.reach)
    usual = state.fight.harm if state.fight else settings.usual_harm
    return roll.aim.harm or (weapon.harm if weapon else usual)


def _check_defence(play: Play[StandardGame], roll: Roll, effort: Effort, trait: str) -> None:
    allowed = defences(play.state, roll, effort.character or "")
    if trait not in allowed and not effort.of_kind("stunt"):
        listed = listing((each for each in allowed if each in play.state.settings.traits), "or")
        play.waivable("wrong_trait", f"That attack is defended with {listed}.", "A stunt can allow another.")
