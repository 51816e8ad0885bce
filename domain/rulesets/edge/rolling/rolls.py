"""Making a roll, opposing it, and changing it while it is open."""

from collections.abc import Callable
from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion
from fatelog.domain.core.dice import shown
from fatelog.domain.language.arguments import Dice, Entry, Who
from fatelog.domain.language.kinds import Ref, WholeNumber
from fatelog.domain.language.lists import Many
from fatelog.domain.shared.cast import require_present

from ..characters.harm import Heal
from ..characters.sheet import INCAPACITATED, Sheet
from ..state import Edge
from .boons import has_boons, spend_boons
from .hand import POSITIONS, SIDES, Hand, Position, Rethrow, Roll, Terms
from .pools import build_hand, position_step, throw

TOPIC = "Rolls"
Traits = Annotated[tuple[str, ...], Many(Ref("trait", of="actor"), "+")]
Extra = Annotated[int, WholeNumber(-100, 100)]
Dv = Annotated[int, WholeNumber(1, 100)]


class RollMade(Event[Edge], frozen=True):
    """A character threw a pool of d10s, against a DV or an opponent. It is open until it is resolved."""

    roll: Roll

    def evolve(self, state: Edge) -> Edge:
        return replace(state, open_rolls=(*state.open_rolls, self.roll), latest_roll=self.roll)


class _HandChanged(Event[Edge], frozen=True):
    roll: str
    hand: Hand
    dv: int | None

    def evolve(self, state: Edge) -> Edge:
        if state.open_roll(self.roll).hand.character == self.hand.character:
            return state.change_roll(self.roll, hand=self.hand, dv=self.dv)
        return state.change_roll(self.roll, opposition=self.hand, dv=self.dv)


class RollOpposed(_HandChanged, frozen=True):
    """An opponent threw their pool, whose successes set the roll's DV."""


class DieRerolled(_HandChanged, frozen=True):
    """A Boon bought one die a new face: the last of the hand's `rethrows`."""


class RollAmended(_HandChanged, frozen=True):
    """A slip in an open roll was corrected, and its dice were kept."""


def open_roll_of(state: Edge, character: str) -> Roll | None:
    """The open roll that this character must resolve or oppose before they make another."""
    for roll in state.open_rolls:
        if character == roll.hand.character or (roll.waiting and character == roll.opponent):
            return roll
    return None


def can_roll(state: Edge, sheet: Sheet) -> bool:
    return not sheet.away and sheet.harm < INCAPACITATED and not open_roll_of(state, sheet.id)


def next_step(roll: Roll) -> Suggestion:
    """The command that an open roll is waiting for."""
    if roll.waiting:
        return Suggestion("Oppose", actor=roll.opponent, roll=roll.id)
    return Suggestion("Resolve", actor=roll.hand.character, roll=roll.id)


def make_roll(
    play: Play[Edge],
    sheet: Sheet,
    terms: Terms,
    *,
    dv: int | None,
    opponent: str | None = None,
    push: bool = False,
) -> None:
    require_no_open_roll(play, sheet.id)
    require_able(play, sheet)
    hand = _throw_hand(play, sheet, terms, "push" if push else "check")
    play.emit(RollMade(Roll(id=play.step, hand=hand, dv=dv, opponent=opponent, push=push)))


def require_no_open_roll(play: Play[Edge], character: str) -> None:
    if roll := open_roll_of(play.state, character):
        verb = "oppose" if roll.opponent == character else "resolve"
        message = f"{play.state.characters[character].name} must first {verb} an open roll."
        raise Refused("owes", message, f"Use `{verb}`.", next_step(roll))


def require_able(play: Play[Edge], sheet: Sheet) -> None:
    require_present(play.state, sheet.id)
    if sheet.harm >= INCAPACITATED:
        message = f"{sheet.name} is incapacitated, at Harm {sheet.harm}."
        play.waivable("incapacitated", message, "`heal` them first.", Heal(sheet.id))


def _throw_hand(play: Play[Edge], sheet: Sheet, terms: Terms, purpose: str) -> Hand:
    if terms.unhindered:
        play.permit(False, "Only the GM may waive the die that Harm 1 costs.")
        if sheet.harm > 1:
            message = f"Only Harm 1 can be shrugged off, and {sheet.name} is at {sheet.harm}."
            play.waivable("hindered", message)
    if terms.boon:
        spend_boons(play, sheet.id, 1, "position")
        if position_step(sheet, terms) >= len(POSITIONS):
            raise Refused("at_best", "No Position is better than dominant.", "Leave `boon` out.")
    return throw(play, build_hand(play.state, sheet, terms), purpose)


def find_roll(play: Play[Edge], id: str | None, fits: Callable[[Roll], object], if_none: str) -> Roll:
    """The open roll named, or else the latest that fits. Its id is stored in the command, for replays."""
    for roll in reversed(play.state.open_rolls):
        if id in (None, roll.id) and fits(roll):
            play.pin(roll=roll.id)
            return roll
    message = f"{if_none} at entry {id}." if id else f"{if_none}."
    raise Refused("no_roll", message, "{0} makes a roll.", Suggestion("Check"))


def _own_hand(play: Play[Edge], actor: str, id: str | None) -> tuple[Roll, Hand]:
    name = play.state.characters[actor].name
    roll = find_roll(play, id, lambda each: each.hand_of(actor), f"{name} has no dice in an open roll")
    return roll, roll.hand_of(actor) or roll.hand


def _dv_with(roll: Roll, hand: Hand) -> int | None:
    """The roll's DV with this hand in it: an opponent's successes set the DV."""
    return max(1, hand.successes) if hand.character == roll.opponent else roll.dv


class _RollCommand(Command[Edge], frozen=True, kw_only=True):
    topic = TOPIC
    primary = "trait"
    actor: Who
    traits: Traits
    position: Position = "controlled"
    boon: bool = False
    assistant: Who | None = None
    aid: Annotated[int, WholeNumber(1, 100)] | None = None
    extra: Extra = 0
    unhindered: bool = False
    dice: Dice | None = None

    def _terms(self, play: Play[Edge], rival: str | None) -> Terms:
        aid = self._aid(play, rival)
        return Terms(self.traits, self.position, self.boon, aid, self.extra, self.unhindered)

    def _aid(self, play: Play[Edge], rival: str | None) -> int:
        if self.assistant is None:
            if self.aid:
                message = f"The number {self.aid} belongs to nothing."
                raise Refused("no_assistant", message, "Use `extra` for dice.")
            return 0
        helper, aid = play.state.characters[self.assistant], self.aid or 1
        if helper.id in (self.actor, rival):
            raise Refused("oneself", f"{helper.name} has dice of their own in this roll, and cannot assist.")
        require_able(play, helper)
        if aid > (most := play.state.settings.rolls.most_assist):
            play.waivable("too_much_aid", f"An assistant adds at most {most} dice.")
        if aid > 1 and helper.pc and not helper.talents:
            message = f"More than one die of help takes a talent, and {helper.name} has none."
            play.waivable("too_much_aid", message, "Leave the number out.")
        return aid


_OPTIONS = "[position {position}] [boon] [assist {assistant}] [{aid}] [extra {extra}] [unhindered]"


class Check(_RollCommand, frozen=True, kw_only=True):
    """Roll an attribute and a skill against a DV, or `against` someone who then opposes. `boon` spends one to
    raise Position, `extra` adds or takes dice, and the GM's `unhindered` waives Harm 1."""

    syntax = f"check with {{traits}} [vs {{dv}}] [against {{opponent}}] {_OPTIONS} [dice {{dice}}]"
    dv: Dv | None = None
    opponent: Who | None = None

    def decide(self, play: Play[Edge]) -> None:
        state = play.state
        if self.opponent:
            if self.dv:
                raise Refused("two_dvs", "An opponent's successes are the DV.", "Give `vs` or `against`.")
            if self.opponent == self.actor:
                raise Refused("oneself", "Nobody opposes their own roll.")
            require_able(play, state.characters[self.opponent])
        dv = None if self.opponent else self.dv or state.settings.rolls.dv
        terms = self._terms(play, self.opponent)
        make_roll(play, state.characters[self.actor], terms, dv=dv, opponent=self.opponent)

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return actor in state.characters and can_roll(state, state.characters[actor])


class Oppose(_RollCommand, frozen=True, kw_only=True):
    """Answer a check made against you. Your successes, and at least 1, are its DV."""

    syntax = f"oppose with {{traits}} {_OPTIONS} [roll {{roll}}] [dice {{dice}}]"
    roll: Entry | None = None

    def decide(self, play: Play[Edge]) -> None:
        sheet = play.state.characters[self.actor]
        if_none = f"No roll waits for {sheet.name} to oppose it"
        roll = find_roll(play, self.roll, lambda each: each.waiting and each.opponent == sheet.id, if_none)
        hand = _throw_hand(play, sheet, self._terms(play, roll.hand.character), "oppose")
        play.emit(RollOpposed(roll.id, hand, _dv_with(roll, hand)))

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return any(roll.waiting and roll.opponent == actor for roll in state.open_rolls)


class Reroll(Command[Edge], frozen=True):
    """Spend a Boon to roll again one die that shows this face. A 1 still gives the GM its Story Beat."""

    syntax = "reroll {face} [roll {roll}] [dice {dice}]"
    topic = TOPIC
    actor: Who
    face: Annotated[int, WholeNumber(1, SIDES)]
    roll: Entry | None = None
    dice: Dice | None = None

    def decide(self, play: Play[Edge]) -> None:
        roll, hand = _own_hand(play, self.actor, self.roll)
        if self.face not in hand.dice:
            raise Refused("no_such_die", f"No die shows {self.face}.", f"They are {shown(hand.dice, SIDES)}.")
        spend_boons(play, self.actor, 1, "reroll")
        (now,) = play.roll(self.actor, "reroll", 1, SIDES)
        rethrow = Rethrow(hand.dice.index(self.face), self.face, now, "boon")
        hand = replace(hand, rethrows=(*hand.rethrows, rethrow))
        play.emit(DieRerolled(roll.id, hand, _dv_with(roll, hand)))

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return has_boons(state, actor) and any(roll.hand_of(actor) for roll in state.open_rolls)


class Amend(Command[Edge], frozen=True):
    """Correct your open roll and keep its dice. A smaller pool sets the last ones aside, and a larger one
    throws those that it lacks."""

    syntax = "amend [with {traits}] [vs {dv}] [extra {extra}] [roll {roll}] [dice {dice}]"
    topic = TOPIC
    actor: Who
    traits: Traits | None = None
    dv: Dv | None = None
    extra: Extra | None = None
    roll: Entry | None = None
    dice: Dice | None = None

    def decide(self, play: Play[Edge]) -> None:
        roll, hand = _own_hand(play, self.actor, self.roll)
        if roll.push and (self.traits or self.dv):
            raise Refused("fixed", "A push has a fixed pool and DV.", "`extra` can be amended.")
        if roll.opponent and self.dv:
            raise Refused("fixed", "An opposed roll takes its DV from the dice.", "`extra` can be amended.")
        if self.traits or self.extra is not None:
            hand = self._amended_hand(play, hand)
        elif not self.dv:
            raise Refused("nothing", "There is nothing to amend.", "Give `with`, `vs` or `extra`.")
        play.emit(RollAmended(roll.id, hand, self.dv or _dv_with(roll, hand)))

    def _amended_hand(self, play: Play[Edge], old: Hand) -> Hand:
        if not (traits := self.traits or old.terms.traits):
            hint = "Name them again with `with`."
            raise Refused("hidden_pool", "A hidden NPC's roll keeps no traits.", hint)
        terms = replace(old.terms, traits=traits, extra=old.terms.extra if self.extra is None else self.extra)
        new = build_hand(play.state, play.state.characters[self.actor], terms)
        new = replace(new, position=old.position, thrown=old.thrown, rethrows=old.rethrows)
        return throw(play, new, "amend")

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return any(roll.hand_of(actor) for roll in state.open_rolls)
