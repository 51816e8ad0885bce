"""Declaring the intents of many NPCs in one line."""

from collections import Counter

from fatelog.domain.core import Command, Refused

from ..arguments import Company
from ..characters.resources import can_afford
from ..state import PoolGame, PoolPlay
from .intents import IntentDeclared, aimed
from .phases import TOPIC, awaited, in_phase, require_combatant, require_phase
from .round import Intent


class IntendAllAttack(Command[PoolGame], frozen=True):
    """Declare the usual attack of every NPC who has no intent yet, or only of those after `by`. They share
    the targets out evenly, and none attacks their own side. `Rats` stands for Rat1, Rat2 and the rest."""

    syntax = "intend all attack {targets} [by {attackers}]"
    topic = TOPIC
    targets: Company
    attackers: Company = ()

    def decide(self, play: PoolPlay) -> None:
        state = play.state
        require_phase(state, "intend", "intents", "rolls")
        sides = {target: require_combatant(state, target).side for target in self.targets}
        attacks: Counter[str] = Counter()
        for npc in ready_npcs(state):
            foes = [target for target, side in sides.items() if side != require_combatant(state, npc).side]
            if foes and (npc in self.attackers or not self.attackers):
                target = min(foes, key=attacks.__getitem__)
                attacks[target] += 1
                intent = aimed(state, npc, target, state.characters[npc].usual_attack(state.settings))
                play.emit(IntentDeclared(play.new_id("action"), play.step, npc, intent))
        if not attacks:
            message = "No such NPC on another side has yet to declare, and can pay for their usual attack."
            raise Refused("no_attacker", message, *awaited(state))

    @classmethod
    def offered(cls, state: PoolGame, actor: str | None) -> bool:
        return in_phase(state, "intents", "rolls") and bool(ready_npcs(state))


class IntendAllWait(Command[PoolGame], frozen=True):
    """Have every NPC who has no intent yet wait, or only those after `by`."""

    syntax = "intend all wait [by {characters}]"
    topic = TOPIC
    characters: Company = ()

    def decide(self, play: PoolPlay) -> None:
        require_phase(play.state, "intend", "intents", "rolls")
        npcs = [
            each for each in _undeclared_npcs(play.state) if each in self.characters or not self.characters
        ]
        if not npcs:
            raise Refused("no_npc", "No such NPC has yet to declare.", *awaited(play.state))
        for npc in npcs:
            play.emit(IntentDeclared(play.new_id("action"), play.step, npc, Intent("wait")))

    @classmethod
    def offered(cls, state: PoolGame, actor: str | None) -> bool:
        return bool(_undeclared_npcs(state))


def _undeclared_npcs(state: PoolGame) -> list[str]:
    return [each for each in state.without_intent() if not state.characters[each].pc]


def ready_npcs(state: PoolGame) -> list[str]:
    """The NPCs who owe an intent and can pay for their usual attack, in initiative order."""
    waiting = (state.characters[each] for each in state.without_intent())
    return [
        who.id
        for who in waiting
        if not who.pc and can_afford(state, who.id, who.usual_attack(state.settings).cost)
    ]
