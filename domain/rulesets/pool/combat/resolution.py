"""Adjudicating the whole round from its rolls: hits, bonus actions and balance."""

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Refused

from ..settings import PoolSettings
from ..state import PoolGame, PoolPlay
from .bonus_actions import lapse_bonus_actions
from .phases import TOPIC, awaited, in_phase, owed_by_verb, require_phase
from .round import Action, Verdict


class AttackResolved(Event[PoolGame], frozen=True):
    """An attack was compared with its defence. A hit has a multiplier for its damage, and a miss has 0."""

    action: str
    attacker: str
    defender: str
    verdict: Verdict

    def evolve(self, state: PoolGame) -> PoolGame:
        stage = "damage" if self.verdict.hit else "done"
        return _judged(state, self.action, self.verdict).in_action(self.action, stage=stage)


class CheckResolved(Event[PoolGame], frozen=True):
    """An opposed check of the round was compared with its opponent's roll."""

    action: str
    verdict: Verdict

    def evolve(self, state: PoolGame) -> PoolGame:
        return _judged(state, self.action, self.verdict).in_action(self.action, stage="done")


def _judged(state: PoolGame, id: str, verdict: Verdict) -> PoolGame:
    action = state.conflict.action(id)
    if (latest := state.roll) and latest in (action.roll, action.defence):
        state = replace(state, roll=latest.judged(verdict.difficulty, verdict.hit != latest.answers))
    return state.in_action(id, verdict=verdict)


class RoundResolved(Event[PoolGame], frozen=True):
    """Every action of the round was adjudicated, and the round moved on to damage."""

    round: int

    def evolve(self, state: PoolGame) -> PoolGame:
        actions = (replace(a, stage="done") if a.stage == "open" else a for a in state.conflict.actions)
        return state.in_conflict(phase="damage", actions=tuple(actions))


class BonusActionGained(Event[PoolGame], frozen=True):
    """A defender won, and so has one more intent in the next round."""

    character: str

    def evolve(self, state: PoolGame) -> PoolGame:
        return state.change(self.character, bonus_actions=state.characters[self.character].bonus_actions + 1)


class BalanceLost(Event[PoolGame], frozen=True):
    """An attacker was left off balance, at most until the end of a round."""

    character: str
    until: int

    def evolve(self, state: PoolGame) -> PoolGame:
        return state.change(self.character, off_balance_until=self.until)


class BalanceRegained(Event[PoolGame], frozen=True):
    """A character is no longer off balance: they won a defence, or the round ended."""

    character: str

    def evolve(self, state: PoolGame) -> PoolGame:
        return state.change(self.character, off_balance_until=None)


class Resolve(Command[PoolGame], frozen=True):
    """Adjudicate the whole round, once every action and defence has been rolled."""

    syntax = "resolve"
    topic = TOPIC

    def decide(self, play: PoolPlay) -> None:
        require_phase(play.state, "resolve", "rolls")
        if owed_by_verb(play.state):
            raise Refused("out_of_step", "The round cannot be resolved yet.", *awaited(play.state))
        lapse_bonus_actions(play)
        state, rules = play.state, play.state.settings.defence
        # The rolls are simultaneous, so a won defence mends only a balance that was lost before this round.
        unsteady = {who.id for who in state.characters.values() if who.off_balance_until is not None}
        for action in state.conflict.at_stage("open"):
            defender, verdict = action.intent.target, verdict_on(action, state.settings)
            if defender is None or verdict is None:
                continue
            if action.intent.kind == "check":
                play.emit(CheckResolved(action.id, verdict))
                continue
            play.emit(AttackResolved(action.id, action.actor, defender, verdict))
            lead = -verdict.margin
            if lead >= rules.bonus_action_lead:
                play.emit(BonusActionGained(defender))
            if lead > 0 and defender in unsteady:
                unsteady.remove(defender)
                play.emit(BalanceRegained(defender))
            if lead >= rules.off_balance_lead:
                unsteady.discard(action.actor)
                play.emit(BalanceLost(action.actor, state.conflict.round + 1))
        play.emit(RoundResolved(state.conflict.round))

    @classmethod
    def offered(cls, state: PoolGame, actor: str | None) -> bool:
        return in_phase(state, "rolls") and not owed_by_verb(state)


def verdict_on(action: Action, settings: PoolSettings) -> Verdict | None:
    """The result of an attack or an opposed check, or None until both sides have been rolled."""
    attack, defence = action.roll, action.defence
    if attack is None or defence is None:
        return None
    return Verdict.of(attack.successes - defence.successes, settings.difficulty(attack.steps, defence.steps))
