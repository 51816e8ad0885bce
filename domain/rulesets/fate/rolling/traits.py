"""Which traits suit which actions."""

from collections.abc import Collection

from fatelog.domain.core import Play, listing
from fatelog.domain.rulesets.fate_common.rolling import rolls
from fatelog.domain.rulesets.fate_common.rolling.roll import Effort, Roll
from fatelog.domain.rulesets.fate_common.scene.zones import require_reach

from ..state import StandardGame


def defences(state: StandardGame, roll: Roll, defender: str) -> list[str]:
    """The traits that may oppose a roll, the defender's best first."""
    attacks = state.settings.attacks
    weapon = attacks.get(roll.effort.counts_as or roll.effort.trait)
    alike = [weapon] if weapon and weapon.harm == roll.aim.harm else list(attacks.values())
    allowed = dict.fromkeys(trait for each in alike if each.harm == roll.aim.harm for trait in each.defences)
    return rolls.best_first(state, defender, allowed if allowed and roll.action == "attack" else None)


def check_trait(play: Play[StandardGame], roll: Roll, effort: Effort, trait: str) -> str | None:
    """Check that the trait suits the action. Returns the kind of harm that the roll deals or treats."""
    state, settings = play.state, play.state.settings
    trait = effort.counts_as or trait
    exempt = trait not in settings.traits or bool(effort.of_kind("stunt"))
    if roll.action == "treat":
        own = settings.treatment.get(roll.aim.harm or "")
        cures = [own] if own else list(settings.treatment.values())
        if trait not in cures and not exempt:
            message = f"That consequence is treated with {listing(cures, 'or')}."
            play.waivable("wrong_trait", message, _by_stunt(state, roll.actor, trait, cures))
    if roll.action != "attack":
        return roll.aim.harm
    weapon = settings.attacks.get(trait)
    if settings.attacks and not weapon and not exempt:
        message = f"An attack is made with {listing(settings.attacks, 'or')}."
        play.waivable("wrong_trait", message, _by_stunt(state, roll.actor, trait, settings.attacks))
    if weapon and weapon.reach is not None:
        for target in filter(None, (each.target for each in roll.against)):
            require_reach(play, roll.actor, target, trait, weapon.reach)
    usual = state.fight.harm if state.fight else settings.usual_harm
    return roll.aim.harm or (weapon.harm if weapon else usual)


def check_defence(play: Play[StandardGame], roll: Roll, side: int, effort: Effort, trait: str) -> None:
    target = play.state.characters.get(roll.against[side - 1].target or "")
    if target and target.role == "extra":
        return  # The rules list what saves a person. What saves a ship or a guild is for the table to judge.
    allowed = defences(play.state, roll, effort.character or "")
    if trait in play.state.settings.traits and trait not in allowed and not effort.of_kind("stunt"):
        listed = listing((each for each in allowed if each in play.state.settings.traits), "or")
        hint = _by_stunt(play.state, effort.character or "", trait, allowed)
        play.waivable("wrong_trait", f"That attack is defended with {listed}.", hint)


def _by_stunt(state: StandardGame, roller: str, trait: str, allowed: Collection[str]) -> str:
    """A hint that names the roller's own stunt, if one would lend this trait."""
    for stunt in state.stunts_of(roller):
        if trait in stunt.traits and stunt.instead_of in allowed:
            return f'To use {trait}, claim the stunt "{stunt.name}" on the roll.'
    return "A stunt can allow another."
