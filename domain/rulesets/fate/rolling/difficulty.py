"""A roll made before its difficulty is known, and the GM's answer."""

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Owed, Play, Refused, listing
from fatelog.domain.language.arguments import Entry
from fatelog.domain.rulesets.fate_common.arguments import Opponent
from fatelog.domain.rulesets.fate_common.rolling import rolls
from fatelog.domain.rulesets.fate_common.rolling.roll import Opposition, Roll

from ..state import StandardGame

_USUAL = (2, 0, 1, 3, 4, 5)


class OppositionSet(Event[StandardGame], frozen=True):
    """The GM said what a waiting roll is up against."""

    roll: str
    opposition: Opposition

    def evolve(self, state: StandardGame) -> StandardGame:
        return state.with_roll(replace(state.rolls[self.roll], against=(self.opposition,)))


class SetDifficulty(Command[StandardGame], frozen=True):
    """Give or change the difficulty of an open overcome or advantage, or name who opposes it."""

    syntax = "difficulty {opponent} [roll {roll}]"
    topic = rolls.TOPIC
    opponent: Opponent
    roll: Entry | None = None

    def decide(self, play: Play[StandardGame]) -> None:
        unopposed = [roll for roll in rolls.open_rolls(play.state, self.roll) if _takes_a_difficulty(roll)]
        waiting = [roll for roll in unopposed if roll.lacks_difficulty] or unopposed
        if not waiting:
            raise Refused(
                "no_roll", "No roll is waiting for a difficulty.", "A roll can give its own with `vs`."
            )
        if len(waiting) > 1:
            whose = listing(f"{play.state.name(roll.actor)}'s" for roll in waiting)
            lines = listing((f"{{{index}}}" for index in range(len(waiting[:10]))), "or")
            ways = (replace(self, roll=roll.id) for roll in waiting)
            raise Refused("which_roll", f"{whose} rolls are waiting.", f"Say which: {lines}.", *ways)
        (roll,) = waiting
        play.pin(roll=roll.id)
        play.emit(OppositionSet(roll.id, rolls.opposed(play, roll.actor, self.opponent)))

    @classmethod
    def offered(cls, state: StandardGame, actor: str | None) -> bool:
        return any(map(_takes_a_difficulty, state.rolls.values()))


def _takes_a_difficulty(roll: Roll) -> bool:
    """A number that an aspect has raised stays, since somebody paid for that."""
    plain = [each for each in roll.against if each.effort and not (each.defender or each.effort.bonuses)]
    return roll.lacks_difficulty or (
        roll.action in ("overcome", "advantage") and plain == list(roll.against) != []
    )


def difficulty_owed(state: StandardGame, roll: Roll) -> Owed:
    ways = tuple(SetDifficulty(each, roll.id) for each in _USUAL)
    return Owed(None, f"set the difficulty of {state.name(roll.actor)}'s roll", ways)


def require_difficulty(state: StandardGame, roll: Roll) -> None:
    if roll.lacks_difficulty:
        message = f"{state.name(roll.actor)}'s roll has no difficulty yet."
        ways = difficulty_owed(state, roll).commands
        raise Refused("no_opposition", message, "The GM gives one, as in {0}.", *ways)
