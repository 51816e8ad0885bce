"""What each outcome of each action does."""

from fatelog.domain.core import Event, Play, Refused
from fatelog.domain.language.arguments import Entry, Name, Who
from fatelog.domain.rulesets.fate_common.pieces import Aspect
from fatelog.domain.rulesets.fate_common.rolling import rolls
from fatelog.domain.rulesets.fate_common.rolling.roll import STYLE, Cost, Result, Roll, outcome_of
from fatelog.domain.rulesets.fate_common.scene import challenges, contests
from fatelog.domain.rulesets.fate_common.scene.zones import CharacterMoved
from fatelog.domain.rulesets.fate_common.sheets.aspects import AspectCreated, remove, reveal_aspect

from ..harm import recovery
from ..harm.stress import HitDealt
from ..state import Hit, StandardGame
from .difficulty import require_difficulty

PLAIN_BOOST = "Boost"


class FreeInvokesGained(Event[StandardGame], frozen=True):
    """Someone gained free invokes on an aspect in play."""

    aspect: str
    holder: str
    count: int

    def evolve(self, state: StandardGame) -> StandardGame:
        free = state.aspects[self.aspect].free
        return state.change_aspect(self.aspect, free=free + (self.holder,) * self.count)


class Resolve(rolls.Resolving[StandardGame], frozen=True):
    """Settle an open roll. `boost` names a boost that it gives, `trade` gives up one shift of a stylish
    attack for a boost, and `cost` turns a failure into a success at a price."""

    syntax = "resolve [boost {boost}] [trade {trade}] [cost] [roll {roll}]"
    actor: Who | None = None
    boost: Name | None = None
    trade: Name | None = None
    cost: bool = False
    roll: Entry | None = None

    def decide(self, play: Play[StandardGame]) -> None:
        roll = rolls.to_resolve(play, self.actor, self.roll)
        require_difficulty(play.state, roll)
        self._check(play.state, roll)
        outcome = outcome_of(roll.shifts)
        tied = outcome == "tie" and play.state.actions[roll.action] == "overcome"
        cost: Cost = "major" if self.cost else "minor" if tied else "none"
        play.emit(rolls.RollResolved(roll.id, Result(outcome, roll.shifts, cost)))
        if roll.action == "attack":
            self._attack(play, roll)
        elif roll.action == "advantage":
            self._advantage(play, roll)
        else:
            self._overcome(play, roll)
        if roll.shifts <= -STYLE and (defender := roll.against[0].defender):
            _give_boost(play, defender, self.boost)

    def _check(self, state: StandardGame, roll: Roll) -> None:
        if self.trade and not may_trade(roll):
            raise Refused("no_style", "Only an attack that succeeds with style trades a shift for a boost.")
        if self.cost and not may_pay(state, roll):
            if roll.shifts < 0 and roll.action != "attack" and not state.settings.success_at_cost:
                message = "In these rules a failure cannot be bought off."
                raise Refused("no_cost", message, "Leave `cost` out.")
            message = "`cost` is for a failed overcome, or a failed advantage on a new or unknown aspect."
            raise Refused("no_cost", message, "Leave it out.")

    def _attack(self, play: Play[StandardGame], roll: Roll) -> None:
        if roll.shifts > 0 and (victim := roll.against[0].bearer):
            shifts = roll.shifts - 1 if self.trade else roll.shifts
            harm = roll.aim.harm or play.state.settings.usual_harm
            play.emit(HitDealt(Hit(roll.id, victim, shifts, harm, roll.actor)))
        if self.trade or roll.shifts == 0:
            _give_boost(play, roll.actor, self.trade or self.boost)

    def _overcome(self, play: Play[StandardGame], roll: Roll) -> None:
        if roll.shifts >= 0 or self.cost:
            if roll.action == "treat":
                recovery.treated(play, roll.aim)
            else:
                remove(play, roll.aim.aspect)
            if roll.aim.zone:
                play.emit(CharacterMoved(roll.actor, roll.aim.zone))
        if roll.shifts >= STYLE:
            _give_boost(play, roll.actor, self.boost)
        if roll.action == "overcome":
            challenges.record(play, roll.effort.trait, outcome_of(roll.shifts))

    def _advantage(self, play: Play[StandardGame], roll: Roll) -> None:
        state, aim = play.state, roll.aim
        existing = state.aspects.get(aim.aspect or "")
        known = existing is not None and not existing.hidden
        if roll.shifts > 0 or (roll.shifts == 0 and known):
            _grant_invokes(play, roll, roll.actor, 2 if roll.shifts >= STYLE else 1)
        elif roll.shifts == 0:
            _give_boost(play, roll.actor, self.boost or aim.name, aim.on)
        elif self.cost or (known and state.settings.success_at_cost):
            _grant_invokes(play, roll, roll.against[0].defender or state.enemy_of(roll.actor), 1)
        if roll.shifts < 0 and not self.cost:
            contests.forfeit(play, roll.actor)


def may_trade(roll: Roll) -> bool:
    return roll.action == "attack" and roll.shifts >= STYLE


def may_pay(state: StandardGame, roll: Roll) -> bool:
    """Whether this failed roll may be turned into a success at a cost."""
    if roll.shifts >= 0 or roll.action == "attack":
        return False
    if roll.action == "advantage":
        if state.active_contest and state.side_of(roll.actor) is not None:
            return True
        existing = state.aspects.get(roll.aim.aspect or "")
        return state.settings.success_at_cost and (existing is None or existing.hidden)
    return state.settings.success_at_cost


def _grant_invokes(play: Play[StandardGame], roll: Roll, holder: str, count: int) -> None:
    """Give free invokes on the roll's aspect, creating or revealing it first."""
    aim = roll.aim
    if aim.aspect is None:
        id = play.new_id("aspect")
        aspect = Aspect(id=id, name=aim.name, kind="situation", owner=aim.on, free=(holder,) * count)
        play.emit(AspectCreated(aspect))
    elif aim.aspect in play.state.aspects:
        reveal_aspect(play, aim.aspect)
        play.emit(FreeInvokesGained(aim.aspect, holder, count))


def _give_boost(play: Play[StandardGame], holder: str, name: str | None, on: str | None = None) -> None:
    id = play.new_id("boost")
    boost = Aspect(id=id, name=name or PLAIN_BOOST, kind="boost", owner=on or holder, free=(holder,))
    play.emit(AspectCreated(boost))
