"""What a character fights with: the attacks that they keep by name, and their usual defence."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Refused, Thing, limits
from fatelog.domain.language.arguments import Name, Who
from fatelog.domain.language.kinds import Ref

from ..arguments import require_distinct
from ..combat.round import Cost
from ..rolling.damage_dice import require_rollable
from ..settings import Resource
from ..state import PoolGame, PoolPlay
from ..trust import AttackCost, KeptDamage, Traits
from .character import Attack

TOPIC = "Attacks"
OwnAttack = Annotated[str, Ref("attack", of="actor")]


class AttackKept(Event[PoolGame], frozen=True):
    """A character wrote an attack on their sheet, or rewrote or renamed one."""

    character: str
    id: str
    attack: Attack

    def evolve(self, state: PoolGame) -> PoolGame:
        kept = state.characters[self.character].attacks
        return state.change(self.character, attacks={**kept, self.id: self.attack})


class AttackForgotten(Event[PoolGame], frozen=True):
    """A character struck an attack from their sheet."""

    character: str
    id: str

    def evolve(self, state: PoolGame) -> PoolGame:
        who = state.characters[self.character]
        kept = {id: each for id, each in who.attacks.items() if id != self.id}
        return state.change(who.id, attacks=kept, favourite=who.favourite if who.favourite in kept else None)


class UsualAttackChosen(Event[PoolGame], frozen=True):
    """A kept attack became the one that a character makes when a line does not say. None is the unnamed one."""

    character: str
    id: str | None

    def evolve(self, state: PoolGame) -> PoolGame:
        return state.change(self.character, favourite=self.id)


class UsualDefenceChosen(Event[PoolGame], frozen=True):
    """A character chose the traits that they defend with when a line does not say."""

    character: str
    traits: tuple[str, ...]

    def evolve(self, state: PoolGame) -> PoolGame:
        habits = state.characters[self.character].habits
        return state.change(self.character, habits=replace(habits, defence=self.traits))


class _OnAttacks(Command[PoolGame], frozen=True):
    topic = TOPIC
    on_stage = False
    actor: Who


class KeepAttack(_OnAttacks, frozen=True):
    """Write an attack on the sheet, to declare with `intend attack B using NAME`. A name that is there
    already is rewritten. With `usual`, it is the attack made when a line names none."""

    syntax = "keep {name} with {traits} damage {damage} [cost {cost} {resource}] [usual]"
    name: Name
    traits: Traits
    damage: KeptDamage
    cost: AttackCost | None = None
    resource: Resource | None = None
    usual: bool = False

    def decide(self, play: PoolPlay) -> None:
        who = play.state.characters[self.actor]
        require_distinct(self.traits)
        require_rollable(self.damage)
        id = who.attack_called(self.name) or play.new_id("attack")
        limits.within(len({*who.attacks, id}), limits.LIST, "attacks on a sheet")
        attack = Attack(self.traits, self.damage, cost_of(self.cost, self.resource), self.name)
        play.emit_on(who, AttackKept(who.id, id, attack))
        if self.usual and who.favourite != id:
            play.emit_on(who, UsualAttackChosen(who.id, id))


class ChooseUsualDefence(_OnAttacks, frozen=True):
    """Choose what you usually defend with. Defending with other traits changes it too."""

    syntax = "usually defend with {traits}"
    traits: Traits

    def decide(self, play: PoolPlay) -> None:
        who = play.state.characters[self.actor]
        require_distinct(self.traits)
        if who.usual_defence(play.state.settings) == self.traits:
            raise Refused("no_change", f"That is {who.name}'s usual defence already.")
        play.emit_on(who, UsualDefenceChosen(who.id, self.traits))


class _OnKeptAttack(_OnAttacks, frozen=True):
    primary = "attack"

    @classmethod
    def offered(cls, state: PoolGame, actor: str | None) -> bool:
        return actor is not None and bool(state.characters[actor].attacks)


class ChooseUsualAttack(_OnKeptAttack, frozen=True):
    """Choose the kept attack that is made when a line names none. With no name, go back to the sheet's
    unnamed attack."""

    syntax = "usual [{attack}]"
    attack: OwnAttack | None = None

    def decide(self, play: PoolPlay) -> None:
        who = play.state.characters[self.actor]
        if who.favourite == self.attack:
            raise Refused("no_change", f"That is {who.name}'s usual attack already.")
        play.emit_on(who, UsualAttackChosen(who.id, self.attack))


class ForgetAttack(_OnKeptAttack, frozen=True):
    """Strike a kept attack from the sheet."""

    syntax = "forget {attack}"
    attack: OwnAttack

    def decide(self, play: PoolPlay) -> None:
        play.emit_on(play.state.characters[self.actor], AttackForgotten(self.actor, self.attack))


def kept_attacks(state: PoolGame) -> Iterator[Thing]:
    for who in state.characters.values():
        yield from (Thing(id, each.name, who.id, who.hidden) for id, each in who.attacks.items())


def rename_attack(play: PoolPlay, id: str, name: str) -> None:
    who = next(each for each in play.state.characters.values() if id in each.attacks)
    if who.attack_called(name) not in (None, id):
        raise Refused("name_taken", f'{who.name} already keeps an attack called "{name}".')
    play.emit_on(who, AttackKept(who.id, id, replace(who.attacks[id], name=name)))


def cost_of(amount: int | None, resource: Resource | None) -> Cost | None:
    if (amount is None) != (resource is None):
        raise Refused("half_a_cost", "A cost has an amount and a resource.", "Give both: `cost 5 sp`.")
    return Cost(amount, resource) if amount and resource else None
