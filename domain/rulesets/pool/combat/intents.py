"""Declaring what each combatant will do this round, which decides the rolls that are owed."""

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Refused, Suggestion
from fatelog.domain.core.trust import Ruled
from fatelog.domain.language.arguments import Count, Positive, Who

from ..arguments import require_distinct
from ..characters.resources import can_afford, require_affordable
from ..rolling.damage_dice import require_rollable
from ..settings import Resource
from ..state import PoolGame, PoolPlay
from ..trust import Damage, Traits
from .phases import TOPIC, awaited, in_phase, require_combatant, require_phase
from .round import Action, Cost, Intent


class IntentDeclared(Event[PoolGame], frozen=True):
    """A combatant said what they will do this round. It may use a bonus action, or replace an intent."""

    action: str
    entry: str
    character: str
    intent: Intent
    bonus_action: bool = False
    replaces: str | None = None

    def evolve(self, state: PoolGame) -> PoolGame:
        who, intent, actions = state.characters[self.character], self.intent, state.conflict.actions
        if self.bonus_action:
            who = replace(who, bonus_actions=max(0, who.bonus_actions - 1))
        if intent.damage:
            who = replace(who, habits=replace(who.habits, attack=intent.traits, damage=intent.damage))
        new = Action(self.action, self.entry, self.character, intent)
        if self.replaces is None:
            return state.put(who).in_conflict(actions=(*actions, new))
        return state.put(who).in_conflict(actions=tuple(new if a.id == self.replaces else a for a in actions))


class _Intend(Command[PoolGame], frozen=True, kw_only=True):
    topic = TOPIC
    also: bool = False
    instead: bool = False

    def declare(self, play: PoolPlay, character: str, intent: Intent) -> None:
        """Record a first intent, a bonus action or a replacement. The command stores which, for replays."""
        state = play.state
        earlier = state.conflict.actions_of(character)
        if self.also and self.instead:
            raise Refused("also_instead", "An intent cannot both add to another and replace it.", "Give one.")
        has_bonus = state.characters[character].bonus_actions > 0
        bonus_action = self.also or (bool(earlier) and has_bonus and not self.instead)
        if earlier and state.conflict.acted:
            play.waivable("intents_closed", "Intents closed with the round's first `act`.", *awaited(state))
        if bonus_action:
            _require_bonus_action(state, character)
        replaces = _replaced(play, character).id if earlier and not bonus_action else None
        require_affordable(state, character, intent.cost, replaces)
        play.pin(also=bonus_action, instead=replaces is not None)
        play.emit(IntentDeclared(play.new_id("action"), play.step, character, intent, bonus_action, replaces))

    @classmethod
    def offered(cls, state: PoolGame, actor: str | None) -> bool:
        if not in_phase(state, "intents", "rolls"):
            return False
        ready = any(each.character == actor and each.initiative is not None for each in state.standing())
        return ready and (not state.conflict.acted or actor in state.without_intent())


class IntendAttack(_Intend, frozen=True, kw_only=True):
    """Declare an attack, by default with your usual traits and damage. A second intent uses a bonus action
    if you have one (`also`); otherwise it is the GM's reassignment (`instead`)."""

    syntax = (
        "intend attack {target} [with {traits}] [damage {damage}] [cost {cost} {resource}] [also] [instead]"
    )
    primary = "character"
    actor: Who
    target: Who
    traits: Traits = ()
    damage: Damage | None = None
    cost: Ruled[Positive] | None = None
    resource: Resource | None = None

    def decide(self, play: PoolPlay) -> None:
        state = play.state
        _require_ready(state, self.actor)
        if self.target == self.actor:
            raise Refused("self_attack", "An attack needs another character as its target.")
        require_combatant(state, self.target)
        require_distinct(self.traits)
        require_rollable(self.damage)
        usual = state.characters[self.actor].usual(state.settings)
        traits, damage = self.traits or usual.attack, self.damage or usual.damage
        cost = _cost(self.cost, self.resource)
        self.declare(play, self.actor, Intent("attack", traits, self.target, damage, cost=cost))


class IntendCheck(_Intend, frozen=True, kw_only=True):
    """Declare any other action as a check against a power level. Its cost is paid when you `act`."""

    syntax = "intend check with {traits} vs {power} [cost {cost} {resource}] [also] [instead]"
    actor: Who
    traits: Traits
    power: Ruled[Count]
    cost: Ruled[Positive] | None = None
    resource: Resource | None = None

    def decide(self, play: PoolPlay) -> None:
        _require_ready(play.state, self.actor)
        require_distinct(self.traits)
        cost = _cost(self.cost, self.resource)
        self.declare(play, self.actor, Intent("check", self.traits, power=self.power, cost=cost))


class IntendWait(_Intend, frozen=True, kw_only=True):
    """Declare nothing that needs a roll. You still defend."""

    syntax = "intend wait [also] [instead]"
    actor: Who

    def decide(self, play: PoolPlay) -> None:
        _require_ready(play.state, self.actor)
        self.declare(play, self.actor, Intent("wait"))


class IntendAgain(_Intend, frozen=True, kw_only=True):
    """Carry over your first intent of the last round. From the GM with no name, it does so for everyone who
    has declared nothing yet, and whose target and cost still allow it."""

    syntax = "intend again [also] [instead]"
    actor: Who | None = None

    def decide(self, play: PoolPlay) -> None:
        if self.actor is None:
            self._for_everyone(play)
            return
        _require_ready(play.state, self.actor)
        last = require_combatant(play.state, self.actor).last
        name, attack = play.state.name(self.actor), Suggestion("IntendAttack", actor=self.actor)
        if last is None:
            hint = "Use `intend attack`, `intend check` or `intend wait`."
            ways = [attack, Suggestion("IntendCheck", actor=self.actor)]
            if self.actor in play.state.without_intent():
                ways.append(Suggestion("IntendWait", actor=self.actor))
            raise Refused("no_last_intent", f"{name} has no intent from the last round.", hint, *ways)
        if not _has_target(play.state, last):
            hint = "Choose another with `intend attack`."
            raise Refused("target_gone", f"{name}'s last target is out of the fight.", hint, attack)
        self.declare(play, self.actor, last)

    def _for_everyone(self, play: PoolPlay) -> None:
        require_phase(play.state, "intend", "intents", "rolls")
        if self.also or self.instead:
            raise Refused("who_acts", "`also` and `instead` are for one character.", "Put a name first.")
        if not (intents := carried_over(play.state)):
            raise Refused("no_last_intent", "Nobody has an intent to carry over.", *awaited(play.state))
        for character, intent in intents.items():
            play.emit(IntentDeclared(play.new_id("action"), play.step, character, intent))

    @classmethod
    def offered(cls, state: PoolGame, actor: str | None) -> bool:
        if actor is None:
            return bool(carried_over(state))
        return super().offered(state, actor) and repeatable(state, actor) is not None


def repeatable(state: PoolGame, character: str) -> Intent | None:
    """A combatant's intent of the last round, if it could be declared again."""
    combatant = state.conflict.combatant(character)
    last = combatant.last if combatant else None
    return last if last and _has_target(state, last) and can_afford(state, character, last.cost) else None


def carried_over(state: PoolGame) -> dict[str, Intent]:
    return {each: last for each in state.without_intent() if (last := repeatable(state, each))}


def _has_target(state: PoolGame, intent: Intent) -> bool:
    target = intent.target
    return target is None or (
        bool(state.conflict.combatant(target)) and not state.characters[target].taken_out
    )


def _require_ready(state: PoolGame, character: str) -> None:
    require_phase(state, "intend", "intents", "rolls")
    if require_combatant(state, character).initiative is None:
        raise Refused("out_of_step", f"{state.name(character)} has not rolled initiative.", *awaited(state))


def _require_bonus_action(state: PoolGame, character: str) -> None:
    name = state.name(character)
    if not state.characters[character].bonus_actions:
        raise Refused("no_bonus_action", f"{name} has no bonus action.", "Winning a defence earns one.")
    if not state.conflict.actions_of(character):
        raise Refused("no_intent", f"{name} has no first intent to add to.", "Leave `also` out.")


def _replaced(play: PoolPlay, character: str) -> Action:
    name = play.state.name(character)
    play.permit(False, f"{name} has declared an intent already.", "Only the GM may reassign it.")
    for action in reversed(play.state.conflict.actions_of(character)):
        if action.roll is None:
            return action
    hint = "Use {0} to correct the roll, or {1}."
    raise Refused("acted", f"{name} has acted already.", hint, Suggestion("Amend"), Suggestion("Undo"))


def _cost(amount: int | None, resource: Resource | None) -> Cost | None:
    if amount is None and resource is None:
        return None
    if amount is None or resource is None:
        raise Refused("half_a_cost", "A cost has an amount and a resource.", "Give both: `cost 5 sp`.")
    return Cost(amount, resource)
