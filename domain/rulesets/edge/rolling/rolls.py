"""Making a roll, opposing it, and changing it while it is open."""

from collections.abc import Callable
from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused
from fatelog.domain.core.dice import shown
from fatelog.domain.language.arguments import Dice, Entry, Who
from fatelog.domain.language.kinds import Ref, Whole
from fatelog.domain.language.lists import Many
from fatelog.domain.shared.cast import require_present

from ..characters.sheet import INCAPACITATED, Sheet
from ..state import Edge
from .boons import has_boons, spend_boons
from .hand import POSITIONS, SIDES, Hand, Position, Rethrow, Roll, Terms
from .pools import gather, position_step, throw

TOPIC = "Rolls"
Traits = Annotated[tuple[str, ...], Many(Ref("trait", of="actor"), "+")]
Extra = Annotated[int, Whole(-100, 100)]
Dv = Annotated[int, Whole(1, 100)]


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


def occupied(state: Edge, character: str) -> Roll | None:
    """The open roll that this character must resolve or oppose before they make another."""
    mine = (
        r
        for r in state.open_rolls
        if character == r.hand.character or (r.waiting and character == r.opponent)
    )
    return next(mine, None)


def make_roll(
    play: Play[Edge],
    sheet: Sheet,
    terms: Terms,
    *,
    dv: int | None,
    opponent: str | None = None,
    push: bool = False,
) -> None:
    require_free(play, sheet.id)
    require_able(play, sheet)
    hand = _hand(play, sheet, terms, "push" if push else "check")
    play.emit(RollMade(Roll(id=play.step, hand=hand, dv=dv, opponent=opponent, push=push)))


def require_free(play: Play[Edge], character: str) -> None:
    if roll := occupied(play.state, character):
        name, verb = (
            play.state.characters[character].name,
            "oppose" if roll.opponent == character else "resolve",
        )
        raise Refused("owes", f"{name} must first {verb} an open roll.", f"Use `{verb}`.")


def require_able(play: Play[Edge], sheet: Sheet) -> None:
    require_present(play.state, sheet.id)
    if sheet.harm >= INCAPACITATED:
        play.waivable(
            "incapacitated", f"{sheet.name} is incapacitated, at Harm {sheet.harm}.", "`heal` them first."
        )


def _hand(play: Play[Edge], sheet: Sheet, terms: Terms, purpose: str) -> Hand:
    if terms.unhindered:
        play.permit(False, "Only the GM may waive the die that Harm 1 costs.")
        if sheet.harm > 1:
            play.waivable(
                "hindered", f"Only Harm 1 can be shrugged off, and {sheet.name} is at {sheet.harm}."
            )
    if terms.boon:
        spend_boons(play, sheet.id, 1, "position")
        if position_step(sheet, terms) >= len(POSITIONS):
            raise Refused("at_best", "No Position is better than dominant.", "Leave `boon` out.")
    return throw(play, gather(play.state, sheet, terms), purpose)


def find_roll(play: Play[Edge], id: str | None, fits: Callable[[Roll], object], lacking: str) -> Roll:
    """The latest open roll that fits, or the one named. The command is pinned to it."""
    for roll in reversed(play.state.open_rolls):
        if id in (None, roll.id) and fits(roll):
            play.pin(roll=roll.id)
            return roll
    raise Refused("no_roll", f"{lacking}{f' at entry {id}' if id else ''}.", "`check` makes a roll.")


def _own_hand(play: Play[Edge], actor: str, id: str | None) -> tuple[Roll, Hand]:
    name = play.state.characters[actor].name
    roll = find_roll(play, id, lambda each: each.hand_of(actor), f"{name} has no dice in an open roll")
    return roll, roll.hand_of(actor) or roll.hand


def _dv(roll: Roll, hand: Hand) -> int | None:
    """The roll's DV once this hand is in it."""
    return max(1, hand.successes) if hand.character == roll.opponent else roll.dv


class _Throwing(Command[Edge], frozen=True, kw_only=True):
    topic = TOPIC
    primary = "trait"
    actor: Who
    traits: Traits
    position: Position = "controlled"
    boon: bool = False
    assistant: Who | None = None
    aid: Annotated[int, Whole(1, 100)] | None = None
    extra: Extra = 0
    unhindered: bool = False
    dice: Dice | None = None

    def _terms(self, play: Play[Edge], rival: str | None) -> Terms:
        return Terms(
            self.traits, self.position, self.boon, self._aid(play, rival), self.extra, self.unhindered
        )

    def _aid(self, play: Play[Edge], rival: str | None) -> int:
        if self.assistant is None:
            if self.aid:
                raise Refused(
                    "no_assistant", f"The number {self.aid} belongs to nothing.", "Use `extra` for dice."
                )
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


class Check(_Throwing, frozen=True, kw_only=True):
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
        make_roll(
            play,
            state.characters[self.actor],
            self._terms(play, self.opponent),
            dv=dv,
            opponent=self.opponent,
        )

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        sheet = state.characters.get(actor or "")
        return bool(sheet and not sheet.away and sheet.harm < INCAPACITATED and not occupied(state, sheet.id))


class Oppose(_Throwing, frozen=True, kw_only=True):
    """Answer a check made against you. Your successes, and at least 1, are its DV."""

    syntax = f"oppose with {{traits}} {_OPTIONS} [roll {{roll}}] [dice {{dice}}]"
    roll: Entry | None = None

    def decide(self, play: Play[Edge]) -> None:
        sheet = play.state.characters[self.actor]
        lacking = f"No roll waits for {sheet.name} to oppose it"
        roll = find_roll(play, self.roll, lambda each: each.waiting and each.opponent == sheet.id, lacking)
        hand = _hand(play, sheet, self._terms(play, roll.hand.character), "oppose")
        play.emit(RollOpposed(roll.id, hand, _dv(roll, hand)))

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return any(roll.waiting and roll.opponent == actor for roll in state.open_rolls)


class Reroll(Command[Edge], frozen=True):
    """Spend a Boon to roll again one die that shows this face. A 1 still gives the GM its Story Beat."""

    syntax = "reroll {face} [roll {roll}] [dice {dice}]"
    topic = TOPIC
    actor: Who
    face: Annotated[int, Whole(1, SIDES)]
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
        play.emit(DieRerolled(roll.id, hand, _dv(roll, hand)))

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
        if (roll.push and (self.traits or self.dv)) or (roll.opponent and self.dv):
            fixed = (
                "A push has a fixed pool and DV"
                if roll.push
                else "An opposed roll takes its DV from the dice"
            )
            raise Refused("fixed", f"{fixed}.", "`extra` can be amended.")
        if self.traits or self.extra is not None:
            hand = self._regathered(play, hand)
        elif not self.dv:
            raise Refused("nothing", "There is nothing to amend.", "Give `with`, `vs` or `extra`.")
        play.emit(RollAmended(roll.id, hand, self.dv or _dv(roll, hand)))

    def _regathered(self, play: Play[Edge], old: Hand) -> Hand:
        if not (traits := self.traits or old.terms.traits):
            raise Refused(
                "hidden_pool", "A hidden NPC's roll keeps no traits.", "Name them again with `with`."
            )
        terms = replace(old.terms, traits=traits, extra=old.terms.extra if self.extra is None else self.extra)
        new = gather(play.state, play.state.characters[self.actor], terms)
        return throw(
            play, replace(new, position=old.position, thrown=old.thrown, rethrows=old.rethrows), "amend"
        )

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return any(roll.hand_of(actor) for roll in state.open_rolls)
