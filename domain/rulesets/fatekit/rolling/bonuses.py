"""What can be added to an open roll besides an invoke: Spin, burned gear and consequences."""

from typing import Annotated, Any

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion
from fatelog.domain.core.trust import NeedsWord
from fatelog.domain.language.arguments import Entry, Name, Who
from fatelog.domain.language.kinds import Ref
from fatelog.domain.rulesets.fate_common.arguments import OwnAspect
from fatelog.domain.rulesets.fate_common.rolling.amends import has_effort
from fatelog.domain.rulesets.fate_common.rolling.roll import ACTING, Bonus
from fatelog.domain.rulesets.fate_common.rolling.rolls import TOPIC, own_effort
from fatelog.domain.rulesets.fate_common.sheets import consequences
from fatelog.domain.rulesets.fate_common.sheets.consequences import take_consequence
from fatelog.domain.shared.cast import require_present

from ..arguments import OwnGear
from ..conflict.reopening import can_adjust, initiative_open
from ..equipment import gear, uses
from ..state import KitGame
from .skill_tests import PURCHASES
from .spin import SpinGained, SpinSpent

MOST_FAN_MAIL = 5


class BonusAdded(Event[KitGame], frozen=True):
    """Spin, burned gear or a consequence raised one side of an open roll."""

    roll: str
    side: int
    bonus: Bonus

    def evolve(self, state: KitGame) -> KitGame:
        roll = state.rolls[self.roll]
        return state.with_roll(roll.with_effort(self.side, roll.effort_of(self.side).plus(self.bonus)))


class UseSpin(Command[KitGame], frozen=True):
    """Spend a Spin marker for +1 to one's own open roll."""

    syntax = "spin [roll {roll}]"
    topic = TOPIC
    actor: Who
    roll: Entry | None = None

    def decide(self, play: Play[KitGame]) -> None:
        _spend_spin(play, self.actor)
        with initiative_open(play, self.actor, self.roll):
            roll, side = own_effort(play, self.actor, self.roll)
            play.emit(BonusAdded(roll.id, side, Bonus("spin", 1, "Spin")))

    @classmethod
    def offered(cls, state: KitGame, actor: str | None) -> bool:
        return _has_spin(state, actor) and can_adjust(state, actor)


def _fan_mail(play: Play[KitGame], command: Any, ally: str) -> str | None:
    """The table's pool never runs out, so it needs another bound."""
    state = play.state
    if not state.settings.fan_mail:
        return None
    if state.obeys(ally, play.by):
        return "Fan Mail for a player's own character is the GM's to grant."
    efforts = (effort for roll in state.rolls.values() for _, effort in roll.efforts())
    held = sum(len(effort.of_kind("spin")) for effort in efforts if effort.character == ally)
    if held + len(state.spin.get(ally, ())) >= MOST_FAN_MAIL:
        return f"More than {MOST_FAN_MAIL} Spin at once is the GM's to grant."
    return None


class GiveSpin(Command[KitGame], frozen=True):
    """Give another player character Spin: +1 to their open roll, or with none open, the marker.
    Under Fan Mail it comes from the table's pool."""

    syntax = "give spin {ally} [roll {roll}]"
    topic = TOPIC
    actor: Who
    ally: Annotated[Who, NeedsWord(_fan_mail)]
    roll: Entry | None = None

    def decide(self, play: Play[KitGame]) -> None:
        state = play.state
        if self.ally == self.actor or not (state.is_pc(self.ally) and state.is_pc(self.actor)):
            raise Refused("not_a_pc", "Spin goes from one player character to another.")
        require_present(state, self.ally)
        if not state.settings.fan_mail:
            _spend_spin(play, self.actor)
        if self.roll or has_effort(state, self.ally):
            roll, side = own_effort(play, self.ally, self.roll)
            play.emit(BonusAdded(roll.id, side, Bonus("spin", 1, "Spin", by=self.actor)))
        else:
            play.emit(SpinGained(self.ally, state.turns))

    @classmethod
    def offered(cls, state: KitGame, actor: str | None) -> bool:
        return state.settings.fan_mail or _has_spin(state, actor)


class Burn(Command[KitGame], frozen=True):
    """Destroy a piece of gear for +2 to one's own open roll, or +4 when its burn `stunt` applies."""

    syntax = "burn {gear} [stunt] [roll {roll}]"
    topic = gear.TOPIC
    primary = "gear"
    actor: Who
    gear: OwnGear
    stunt: bool = False
    roll: Entry | None = None

    def decide(self, play: Play[KitGame]) -> None:
        piece, rules = gear.intact(play.state, self.gear), play.state.settings.gear
        with initiative_open(play, self.actor, self.roll):
            roll, side = own_effort(play, self.actor, self.roll)
            if self.stunt:
                gear.require_stunt(piece, "burn")
                action = roll.action if side == ACTING or roll.action in PURCHASES else "defend"
                uses.require_fit(play, piece, roll.effort_of(side).trait, action)
            gear.burn(play, piece)
            amount = rules.burn_stunt if self.stunt else rules.burn
            play.emit(BonusAdded(roll.id, side, gear.bonus_from(play.state, piece, "burn", amount)))

    @classmethod
    def offered(cls, state: KitGame, actor: str | None) -> bool:
        return can_adjust(state, actor) and bool(state.intact_gear(actor))


class TakeConsequence(Command[KitGame], frozen=True):
    """Take a consequence, which the attacker names, to raise one's defence by its value."""

    syntax = "consequence {slot} {name} [replacing {replacing}] [roll {roll}]"
    topic = consequences.TOPIC
    actor: Who
    slot: Annotated[str, Ref("slot", of="actor")]
    name: Name
    replacing: OwnAspect | None = None
    roll: Entry | None = None

    def decide(self, play: Play[KitGame]) -> None:
        consequences.require_extreme(play.state, self.actor, [self.slot], self.replacing)
        if self.roll or has_effort(play.state, self.actor):
            roll, side = own_effort(play, self.actor, self.roll)
            if side != ACTING:
                if roll.action in PURCHASES and self.slot not in affordable(play.state, self.actor):
                    raise Refused("no_slot", f"{play.state.name(self.actor)} cannot pay with that slot.")
                taken = self._take(play, roll.aim.harm, roll.effort.character)
                play.emit(BonusAdded(roll.id, side, Bonus("consequence", taken, self.name)))
                return
            if play.state.settings.consequences_on_any_roll:
                taken = self._take(play, None, None)
                play.emit(BonusAdded(roll.id, side, Bonus("consequence", taken, self.name)))
                return
        message = "A consequence is taken only to raise a defence."
        play.waivable("no_defence", message, "Roll {0} first.", Suggestion("Defend"))
        slot = play.state.slots_of(self.actor).get(self.slot)
        self._take(play, slot.harm if slot else None, None)

    def _take(self, play: Play[KitGame], harm: str | None, attacker: str | None) -> int:
        return take_consequence(play, self.actor, self.slot, self.name, harm, attacker, self.replacing)

    @classmethod
    def offered(cls, state: KitGame, actor: str | None) -> bool:
        if state.settings.consequences_on_any_roll:
            return has_effort(state, actor)
        answers = (each for roll in state.rolls.values() for each in roll.against)
        return any(each.effort and each.defender and actor in (None, each.defender) for each in answers)


def affordable(state: KitGame, buyer: str) -> list[str]:
    """The free consequence slots with which a buyer can make up a shortfall."""
    return [name for name, slot in consequences.free_slots(state, buyer, None).items() if not slot.extreme]


def _has_spin(state: KitGame, actor: str | None) -> bool:
    return any(markers and actor in (None, holder) for holder, markers in state.spin.items())


def _spend_spin(play: Play[KitGame], character: str) -> None:
    if not play.state.spin.get(character):
        message = f"{play.state.name(character)} has no Spin."
        raise Refused("no_spin", message, "An effect of 3 or more gives it.")
    play.emit(SpinSpent(character))
