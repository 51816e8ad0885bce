"""The decisions of FATEKit, as prompts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from msgspec import structs

from fatelog.domain.core import Command, Owed, listing, plural
from fatelog.domain.rulesets.fate_common.pieces import Aspect
from fatelog.domain.rulesets.fate_common.rolling.roll import ACTING, Roll, outcome_of
from fatelog.domain.rulesets.fate_common.rolling.rolls import Rolling, best_first
from fatelog.domain.rulesets.fate_common.scene.turns import Guard
from fatelog.domain.rulesets.fate_common.sheets.consequences import forfeitable, plain_name
from fatelog.domain.rulesets.fatekit.conflict.giving_in import Concede
from fatelog.domain.rulesets.fatekit.conflict.healing import heavier_slot
from fatelog.domain.rulesets.fatekit.conflict.initiative import InitiativeRolled, RollInitiative
from fatelog.domain.rulesets.fatekit.conflict.movement import Sprint
from fatelog.domain.rulesets.fatekit.equipment.uses import GearAssigned
from fatelog.domain.rulesets.fatekit.rolling.actions import Amend, Attack, Defend, Engage, Maneuver
from fatelog.domain.rulesets.fatekit.rolling.bonuses import Burn, TakeConsequence, UseSpin
from fatelog.domain.rulesets.fatekit.rolling.economy import Compel, Invoke
from fatelog.domain.rulesets.fatekit.rolling.outcomes import Resolve
from fatelog.domain.rulesets.fatekit.rolling.skill_tests import ATTACKS, PURCHASES, skills_that
from fatelog.domain.rulesets.fatekit.state import Gear, KitGame
from fatelog.domain.rulesets.fatekit.verbs import Move
from fatelog.projections.core.prompter import Card, Option, Trial, favouring, first
from fatelog.projections.core.prompts import Blank, Price
from fatelog.projections.core.taps import Tap

from ..fate_common.prompts.claims import CLAIMS_OFFERED
from ..fate_common.prompts.taps import FateTaps
from ..fate_common.prompts.words import raised_side
from ..fate_common.wording import aspect_name, outcome_words, titled
from .sentences import describe

BURNING = "Burn gear"
EXTREME = "Give up an aspect"
UNNAMED = "An Advantage"


class KitPrompter(FateTaps[KitGame]):
    invoking = Invoke
    amending = Amend
    defending = Defend
    compelling = Compel
    moving = Move
    no_difficulty = "Unopposed"
    gm_sets_difficulty = False
    plain_roll = Engage

    def describe(self, roll: Roll) -> str:
        return describe(self.state, roll)

    def attacks(self, actor: str, target: str) -> Iterable[Command[Any]]:
        state = self.state
        harm = state.fight.harm if state.fight else state.settings.usual_harm
        traits = best_first(state, actor, skills_that(state, lambda skill: harm in skill.attacks) or None)
        return (self.attack(actor, target, trait) for trait in traits)

    def attack(self, actor: str, target: str, trait: str) -> Command[Any]:
        return Attack(actor=actor, target=target, trait=trait)

    def advantage(self, actor: str, trait: str, owner: str | None) -> Command[Any]:
        return Maneuver(actor=actor, trait=trait, name=UNNAMED, owner=owner)

    def dashes(self, actor: str, zone: str) -> Iterable[Command[Any]]:
        return (Sprint(actor=actor, trait=trait, zone=zone) for trait in self.running_traits(actor))

    def card(self, owed: Owed) -> Card:
        card = super().card(owed)
        match owed.commands[0]:
            case Defend(ward=None) as best:
                terms = Concede(best.actor, "I give in", best.roll)
                return replace(card, options=lambda: self._defences([*self._opposing(owed, best), terms]))
            case RollInitiative() as plain:
                occasion = (self.state.scenes, self.state.turns)
                return replace(card, occasion=occasion, options=lambda: self._initiatives(plain))
        return card

    def _initiatives(self, plain: RollInitiative) -> list[Option]:
        """With the most that needs no thought, and then with whatever else would raise it."""
        state = self.state
        stunts = {each.id: each for each in state.stunts_of(plain.actor) if each.bonus > 0}
        gear = {each.id: each for each in state.intact_gear(plain.actor)}

        def fitting(field: str, ids: Iterable[str]) -> list[str | None]:
            options = self.tried(structs.replace(plain, **{field: id}) for id in ids)
            return [None, *(getattr(each.command, field) for each in options)]

        def is_sure(option: Option) -> bool:
            stunt = stunts.get(getattr(option.command, "stunt", ""))
            using = gear.get(getattr(option.command, "using", ""))
            doubtful = stunt and (stunt.text or stunt.cost or stunt.once or not stunt.traits)
            return not doubtful and (using is None or is_settled(using))

        def modifier(option: Option) -> int:
            return option.trial.of_type(InitiativeRolled)[0].effort.modifier

        claims = product(fitting("stunt", stunts), fitting("using", gear))
        options = self.tried(structs.replace(plain, stunt=stunt, using=using) for stunt, using in claims)
        if (usual := max(filter(is_sure, options), key=modifier, default=None)) is None:
            return []
        better = [each for each in options if modifier(each) > modifier(usual)]
        return favouring([usual, *better[:CLAIMS_OFFERED]], usual)

    def _opposing(self, owed: Owed, best: Defend) -> Iterable[Command[Any]]:
        """In a conflict, what would stop an attack most likely stops a maneuver too."""
        state, fight = self.state, self.state.fight
        if fight is None or state.rolls[best.roll or ""].action in ATTACKS:
            return owed.commands
        return self.opposing(owed, skills_that(state, lambda skill: fight.harm in skill.defends))

    def _defences(self, commands: list[Command[Any]]) -> list[Option]:
        options = self.defence_options(commands)
        return favouring(options, first(each for each in options if isinstance(each.command, Defend)))

    def complication(self, offer: str) -> str:
        terms = next((each for each in self.state.offers() if each.id == offer), None)
        return f'The terms are "{terms.text}".' if terms else super().complication(offer)

    def sure_claims(self, roll: Rolling) -> Iterable[dict[str, str]]:
        settled = (each for each in self.state.intact_gear(roll.actor) if is_settled(each))
        return (*super().sure_claims(roll), *({"using": each.id} for each in settled))

    def possible_claims(self, roll: Rolling) -> Iterable[dict[str, str]]:
        unsettled = (each for each in self.state.intact_gear(roll.actor) if not is_settled(each))
        return (*super().possible_claims(roll), *({"using": each.id} for each in unsettled))

    def dialled_claims(self, tap: Tap, actor: str) -> dict[str, str | None]:
        claims = super().dialled_claims(tap, actor)
        gear = (each for each in self.state.intact_gear(actor) if not is_settled(each))
        fitting = {each.id: each.name for each in gear if tap.id in each.skills or not each.skills}
        return claims | {"using": tap.one("gear", "Gear", {"": "The usual", **fitting}) or None}

    def is_apt(self, option: Option, roll: Roll) -> bool:
        match option.command:
            case Burn(stunt=True) | TakeConsequence(replacing=str()):
                return False
            case Amend(using=str(id)):
                return is_settled(self.state.gear[id])
            case Invoke(aspect=id) if self._is_fresh_wound(id, roll):
                return False
        return super().is_apt(option, roll)

    def _is_fresh_wound(self, aspect: str, roll: Roll) -> bool:
        """Invoking a consequence against the very defence that it was taken for makes it worthless."""
        wound = self.state.aspects[aspect]
        efforts = (effort for _, effort in roll.efforts() if effort.character == wound.owner)
        return any(each.name == wound.name for effort in efforts for each in effort.of_kind("consequence"))

    def completed(self, option: Option) -> Option:
        if isinstance(option.command, RollInitiative):
            effort = option.trial.of_type(InitiativeRolled)[0].effort
            skill = [f"{titled(effort.trait)} ({effort.rating:+})"] if effort.trait else []
            if terms := [*skill, *self.added(effort)]:
                option = replace(option, label=f"{option.label} with {listing(terms)}")
        for each in option.trial.of_type(GearAssigned):
            bound = f"{self.state.gear[each.gear].name} then belongs to {listing(map(titled, each.skills))}."
            option = replace(option, result=f"{option.result} {bound}")
        return super().completed(option)

    def is_fatal(self, roll: Roll, side: int) -> bool:
        return side != ACTING and roll.action in ATTACKS

    def other_boosts(self, roll: Roll, character: str) -> list[Option]:
        state = self.state
        hurt = roll.action in ATTACKS and any(
            o.defender == character and roll.lead(o) > 0 for o in roll.against
        )
        slots = state.free_slots(character, roll.aim.harm) if hurt else {}
        consequences = (
            TakeConsequence(character, name, plain_name(state.slot_name(name)), roll=roll.id)
            for name, slot in slots.items()
            if not slot.extreme
        )
        # As a last resort, an extreme consequence takes the place of an aspect.
        extremes = (
            TakeConsequence(character, name, plain_name(state.slot_name(name)), aspect.id, roll.id)
            for name, slot in slots.items()
            if slot.extreme
            for aspect in forfeitable(state, character, slot)
            if not aspect.hidden
        )
        gear = state.intact_gear(character)
        # Gear that has no skill yet is hardly meant for running or for shopping.
        aside = roll.action in PURCHASES or state.actions[roll.action] == "move"
        usable = (each for each in gear if not (aside and each.unassigned))
        uses = self.tried(Amend(actor=character, using=each.id, roll=roll.id) for each in usable)
        raising = (each for each in uses if raised_side(roll, each.trial.after.rolls[roll.id]) is not None)
        burns = (Burn(character, each.id, stunt, roll.id) for each in gear for stunt in (False, True))
        spin = [UseSpin(character, roll.id)] if state.spin.get(character) else []
        return [
            *raising,
            *self.tried([*spin, *consequences]),
            *self.tried(burns, BURNING),
            *self.tried(extremes, EXTREME),
        ]

    def stakes(self, state: KitGame, roll: Roll) -> str:
        if state.block_stopping(roll):
            return "A block stops it."
        if roll.action in PURCHASES:
            return "It is paid for." if roll.shifts <= 0 else "It is not paid for yet."
        if roll.action in ATTACKS and not state.tasks[roll.actor].thing:
            return " ".join(_hits(state, roll))
        if roll.action == "heal" and (wound := state.aspects.get(roll.aim.aspect or "")) and wound.slot:
            return _healing(state, wound, roll.shifts)
        if roll.shifts == 0:
            return self.verdict(roll, "a tie, with no shifts of effect")
        return self.verdict(roll, outcome_words(state, outcome_of(roll.shifts)))

    def aftermath(self, trial: Trial[KitGame], roll: Roll) -> str:
        told = roll.action in (*ATTACKS, "heal") or self.state.block_stopping(roll)
        return "" if told else super().aftermath(trial, roll)

    def label(self, command: Command[Any]) -> str:
        state = self.state
        match command:
            case Attack():
                return f"Attack {state.name(command.target)} with {self.rated(command.actor, command.trait)}"
            case Defend(ward=str(ward)):
                return f"Defend {state.name(ward)} with {self.rated(command.actor, command.trait)}"
            case Defend():
                return f"Defend with {self.rated(command.actor, command.trait)}"
            case Engage():
                return f"Roll {self.rated(command.actor, command.trait)}"
            case Maneuver(owner=str(owner)):
                return f"Put an aspect on {state.name(owner)} with {self.rated(command.actor, command.trait)}"
            case Maneuver():
                return f"Put an aspect on the scene with {self.rated(command.actor, command.trait)}"
            case Sprint():
                return (
                    f"Sprint for {state.zones[command.zone]} with {self.rated(command.actor, command.trait)}"
                )
        return self._answer_label(command)

    def _answer_label(self, command: Command[Any]) -> str:
        state = self.state
        match command:
            case RollInitiative():
                return "Roll initiative"
            case Resolve():
                return "Resolve"
            case UseSpin():
                return "Use Spin for +1"
            case Amend(using=str(id)):
                return f"Use {state.gear[id].name}"
            case Burn(stunt=True):
                bonus = state.settings.gear.burn_stunt
                return f"Burn {state.gear[command.gear].name} for {bonus:+}, if its burn stunt applies"
            case Burn():
                return f"Burn {state.gear[command.gear].name} for {state.settings.gear.burn:+}"
            case TakeConsequence():
                lost = f" in place of {aspect_name(state, command.replacing)}" if command.replacing else ""
                return f"Take the {state.slot_name(command.slot)} consequence{lost}"
            case Concede():
                return "Offer to give in"
        return super().label(command)

    def blanks(self, command: Command[Any]) -> tuple[Blank, ...]:
        match command:
            case TakeConsequence():
                roll, slot = self.state.rolls.get(command.roll or ""), self.state.slot_name(command.slot)
                chooser = ", which the attacker chooses" if roll and roll.action == "attack" else ""
                return (Blank("name", f"The {slot} consequence{chooser}"),)
            case Maneuver():
                return (Blank("name", "The aspect that it would create"),)
            case Concede():
                return (Blank("terms", "On what terms"),)
        return super().blanks(command)

    def price(self, trial: Trial[KitGame]) -> Price | None:
        name = self.name(getattr(trial.command, "actor", None))
        match trial.command:
            case UseSpin():
                return Price(name, 1, "Spin", f"{name} spends 1 Spin.")
            case Burn():
                return Price(name, 1, "piece of gear", f"{name} loses the gear.")
            case TakeConsequence(replacing=str()):
                return Price(name, 1, "aspect", f"{name} loses the aspect, and it never heals.")
            case TakeConsequence():
                return Price(name, 1, "consequence", f"{name} bears it until it heals.")
        return super().price(trial)

    def result(self, trial: Trial[KitGame]) -> str:
        match trial.command:
            case Concede():
                return "The attacker accepts the terms, or the defence is rolled after all."
            case Sprint():
                return "Each border takes 1 shift and its barrier. The move ends where the shifts run out."
            case Guard():
                return (
                    f"Until their next turn, {self.name(trial.command.actor)} may defend others in the zone."
                )
            case RollInitiative():
                spin = (
                    "" if self.state.settings.initiative_spin else " By this table's rule, it gives no Spin."
                )
                return f"It sets the place in the order of turns.{spin}"
        return super().result(trial)


def is_settled(gear: Gear) -> bool:
    """Whether using it needs no thought. A first use binds gear to its skill, and a specialty has a condition."""
    return not gear.unassigned and "specialty" not in gear.stunts


def _healing(state: KitGame, wound: Aspect, shifts: int) -> str:
    if shifts > 0:
        return f'"{wound.name}" is healed.'
    worse = heavier_slot(state, wound)
    return (
        f'"{wound.name}" worsens to {state.slot_name(worse)}.' if worse else f'"{wound.name}" does not heal.'
    )


def _hits(state: KitGame, roll: Roll) -> Iterator[str]:
    for each in roll.against:
        victim, shifts = state.characters.get(each.bearer or ""), roll.effort.total - each.total
        if victim is None:
            continue
        if shifts <= 0:
            yield f"{victim.name} is not hit."
        elif victim.size is not None and not victim.known:  # what each member can take is a secret
            yield f"{victim.name} is hit for {plural(shifts, 'shift')}."
        elif victim.size is not None:
            fallen = min((victim.worn + shifts) // (victim.member_stress + 1), victim.members)
            yield f"{victim.name} is hit for {plural(shifts, 'shift')}, and loses {plural(fallen, 'member')}."
        else:
            yield f"{victim.name} is taken out."
