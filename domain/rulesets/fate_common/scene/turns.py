"""Who may act, and whose turn it is."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Owed, Play, Refused, Suggestion, listing
from fatelog.domain.language.arguments import Who
from fatelog.domain.language.syntax import WAIVER
from fatelog.domain.language.words import quoted
from fatelog.domain.shared.cast import require_present
from fatelog.domain.shared.countdowns.verbs import exchange_passes

from ..pieces import Conflict
from ..rolling.roll import Roll
from ..sheets.aspects import give_boost
from ..state import F, FateGame, excluding

TOPIC = "Conflicts"
_NO_ORDER = ("no_order", "The turn order is not settled yet.", "Roll `initiative` first.")


class OrderSet(Event[FateGame], frozen=True):
    """The conflict's turn order was settled. With none, each turn is passed by name."""

    order: tuple[str, ...]

    def evolve(self, state: FateGame) -> FateGame:
        return state.with_conflict(order=self.order)


class TurnStarted(Event[FateGame], frozen=True):
    """A character's turn began, which ends their guard."""

    character: str
    round: int

    def evolve(self, state: FateGame) -> FateGame:
        fight = running(state)
        acted = excluding(fight.acted, self.character) if self.round == fight.round else ()
        fight = replace(fight, turn=self.character, round=self.round, acted=acted, moved=())
        if state.characters[self.character].guarding:
            state = state.change(self.character, guarding=False)
        return replace(state, conflict=fight, turns=state.turns + 1)


class TurnEnded(Event[FateGame], frozen=True):
    """A character passed the turn on, or skipped it. `turn` counts all the campaign's turns."""

    character: str
    turn: int
    skipped: bool = False

    def evolve(self, state: FateGame) -> FateGame:
        fight = running(state)
        skips = excluding(fight.skips, self.character) if self.skipped else fight.skips
        return state.with_conflict(acted=_adding(fight.acted, self.character), skips=skips)


class ActionTaken(Event[FateGame], frozen=True):
    """A character used their action for the round. A `move` action also uses up the free move."""

    character: str
    move: bool = False

    def evolve(self, state: FateGame) -> FateGame:
        fight = running(state)
        moved = _adding(fight.moved, self.character) if self.move else fight.moved
        return state.with_conflict(acted=_adding(fight.acted, self.character), moved=moved)


class GuardRaised(Event[FateGame], frozen=True):
    """A character gave their action to defence, until their next turn. If `poised`, an untested guard earns a boost."""

    character: str
    poised: bool = False

    def evolve(self, state: FateGame) -> FateGame:
        return state.change(self.character, guarding=True, poised=self.poised)


class Pass(Command[FateGame], frozen=True):
    """End the turn, used or not. Name someone who has not acted this round, or anyone once all have.
    In a fixed order, or with one character left, the name can be left out."""

    syntax = "pass [{successor}]"
    topic = TOPIC
    actor: Who | None = None
    successor: Who | None = None

    def decide(self, play: Play[FateGame]) -> None:
        fight = running(play.state)
        if fight.turn is None:
            raise Refused(*_NO_ORDER, *owed_commands(play, "RollInitiative"))
        actor = self.actor or fight.turn
        if actor != fight.turn:
            require_fighting(play.state, actor)
            take_turn(play, actor)
        require_free(play, actor)
        hand_over(play, self._successor(play))

    def _successor(self, play: Play[FateGame]) -> str:
        state, fight = play.state, running(play.state)
        eligible = successors(state)
        names, ways = listing(map(state.name, eligible), "or"), _passes(play, eligible)
        if self.successor is None:
            if len(eligible) > 1:
                raise Refused("pass_to_whom", "The line does not say who goes next.", f"Name {names}.", *ways)
            return eligible[0]
        if self.successor not in standing(state):
            message = f"{state.name(self.successor)} is not standing in this conflict."
            raise Refused("not_in_conflict", message, f"Pass to {names}.", *ways)
        if self.successor not in eligible:
            fault = "is not next in the order" if fight.order else "has had a turn this round"
            play.waivable("turn_order", f"{state.name(self.successor)} {fault}.", f"Pass to {names}.", *ways)
        return self.successor

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return state.fight is not None and state.fight.turn is not None and actor in (None, state.fight.turn)


class Guard(Command[FateGame], frozen=True):
    """Give the turn's action to defence, until the character's next turn."""

    syntax = "guard"
    topic = TOPIC
    actor: Who

    def decide(self, play: Play[FateGame]) -> None:
        require_fighting(play.state, self.actor)
        act(play, self.actor)
        play.emit(GuardRaised(self.actor, play.state.settings.guard_boost))

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return state.fight is not None and may_act(state, actor)


def running(state: FateGame) -> Conflict:
    if state.fight is None:
        hint = "The GM begins one with `conflict A vs B`."
        raise Refused("no_conflict", "No conflict is running.", hint, Suggestion("StartConflict"))
    return state.fight


def require_fighting(state: FateGame, character: str) -> None:
    if character not in running(state).members:
        message = f"{state.name(character)} is not in the conflict."
        raise Refused("not_in_conflict", message, "The GM brings them in with {0}.", Suggestion("Join"))


def standing(state: FateGame) -> list[str]:
    """The conflict's members who are not taken out or conceded, in turn order if there is one."""
    fight = running(state)
    members = [each for each in fight.members if state.is_active(each)]
    return [each for each in fight.order if each in members] + [m for m in members if m not in fight.order]


def waiting(state: FateGame) -> list[str]:
    fight = running(state)
    return [each for each in standing(state) if each not in fight.acted and each != fight.turn]


def successors(state: FateGame) -> list[str]:
    eligible = waiting(state) or standing(state)
    return eligible[:1] if running(state).order else eligible


def keep_order(play: Play[F], ranked: Callable[[Play[F]], list[str] | None]) -> None:
    """Set the turn order when a conflict begins or someone joins, and start the first turn.

    `ranked` gives None while the order waits for somebody's roll.
    """
    if not (fight := play.state.fight):
        return
    if play.state.settings.turn_order == "elective":
        if fight.order:
            play.emit(OrderSet(()))
    elif (order := ranked(play)) is None:
        return
    elif not set(fight.order).issuperset(order):
        play.emit(OrderSet(tuple(order)))
    if fight.turn is None:
        hand_over(play, standing(play.state)[0])


def hand_over(play: Play[F], successor: str) -> None:
    fight = running(play.state)
    round = fight.round if waiting(play.state) or fight.turn is None else fight.round + 1
    if fight.turn is not None:
        play.emit(TurnEnded(fight.turn, play.state.turns, skipped=_is_skipped(fight)))
    if round > fight.round:
        exchange_passes(play)
    sheet = play.state.characters[successor]
    play.emit(TurnStarted(successor, round))
    if sheet.guarding and sheet.poised:
        give_boost(play, successor, "Ready")
    skip_if_due(play)


def skip_if_due(play: Play[F]) -> None:
    if _is_skipped(running(play.state)):
        hand_over(play, successors(play.state)[0])


def owed_commands(play: Play[F], type_name: str | None = None) -> list[Command[Any]]:
    """The best command for each decision that holds up play. A player is shown none for a hidden NPC."""
    debts = (owed for owed in play.rules.owed(play.state) if owed.blocking)
    best = (owed.commands[0] for owed in debts if play.by.gm or not play.state.is_hidden(owed.character))
    return [command for command in best if type_name in (None, type(command).__name__)]


def ways_to_settle(play: Play[F], roll: Roll) -> list[Command[Any]]:
    """The commands that an open roll waits for next."""
    if roll.action == "contest":
        return owed_commands(play, "Exchange")
    return [command for command in owed_commands(play) if getattr(command, "roll", None) == roll.id]


def is_free(play: Play[F], character: str) -> bool:
    return not (_blocking_debt(play, character) or play.state.roll_by(character))


def require_free(play: Play[F], character: str) -> None:
    """Refuse if this character owes a decision or has a roll open. Other characters may still act."""
    name = play.state.name(character)
    if owed := _blocking_debt(play, character):
        ways = owed.commands[:1] if play.state.is_hidden(character) else owed.commands
        raise Refused("owes", f"{name} must first {owed.what}.", "Try {0}.", *ways)
    if roll := play.state.roll_by(character):
        hint = f"Settle it with `{quoted(name)}: resolve`."
        raise Refused("roll_open", f"{name} has a roll open.", hint, *ways_to_settle(play, roll))


def require_able(play: Play[F], character: str) -> None:
    require_present(play.state, character)
    sheet = play.state.characters[character]
    if sheet.status != "active":
        fate = "has conceded" if sheet.status == "conceded" else "is taken out"
        play.waivable("out_of_action", f"{sheet.name} {fate}, until the scene ends.")


def require_turn_taker(state: FateGame, character: str) -> None:
    if not (sheet := state.characters[character]).takes_turns:
        what = "an extra" if sheet.role == "extra" else "a block"
        hint = f"A character rolls `using {quoted(sheet.name)}`, and it can be rolled against from any side."
        raise Refused("no_turn", f"{sheet.name} is {what}, and takes no action or turn of its own.", hint)


def take_turn(play: Play[F], character: str) -> None:
    """Require that it is this character's turn. Once the turn's action is used, the GM may omit `pass`."""
    state, fight = play.state, running(play.state)
    if fight.turn == character:
        return
    if fight.turn is None:
        play.waivable(*_NO_ORDER, *owed_commands(play, "RollInitiative"))
        return
    done = fight.turn in fight.acted or fight.turn not in standing(state)
    unskipped = [each for each in waiting(state) if each not in fight.skips]
    if done and play.by.gm and character in (unskipped[:1] if fight.order else unskipped):
        require_free(play, fight.turn)
        hand_over(play, successors(state)[0] if fight.order else character)
        return
    eligible = successors(state)
    successor = character if character in eligible or not eligible else eligible[0]
    line = f"{quoted(state.name(fight.turn))}: pass {quoted(state.name(successor), [WAIVER])}"
    message = f"It is {state.name(fight.turn)}'s turn, not {state.name(character)}'s."
    play.waivable("not_your_turn", message, f"It ends with `{line}`.", *_passes(play, [successor]))


def act(play: Play[F], character: str, *, move: bool = False) -> None:
    """Check that a character may act now, and in a conflict use up the turn's action."""
    require_turn_taker(play.state, character)
    require_able(play, character)
    require_free(play, character)
    if play.state.in_conflict(character):
        take_turn(play, character)
        if move and character in running(play.state).moved:
            play.waivable("moved", f"{play.state.name(character)} has moved this turn already.")
        use_action(play, character, move=move)


def use_action(play: Play[F], character: str, *, move: bool = False) -> None:
    if character in running(play.state).acted:
        message = f"{play.state.name(character)} has acted this round already."
        ways = _passes(play, successors(play.state)) if character == running(play.state).turn else []
        play.waivable("acted", message, "A turn is one action, and `pass` ends it.", *ways)
    play.emit(ActionTaken(character, move))


def may_act(state: FateGame, actor: str | None) -> bool:
    """For menus: whether an action is worth offering."""
    if actor is None:
        return True
    sheet = state.characters[actor]
    if not state.is_active(actor) or sheet.away or not sheet.takes_turns or state.roll_by(actor):
        return False
    fight = state.fight
    if fight is None or actor not in fight.members:
        return True
    return actor not in fight.acted and (fight.turn == actor or fight.turn in fight.acted)


def turn_owed(state: FateGame, debts: list[Owed]) -> Iterator[Owed]:
    """The prompt for whoever holds the turn, unless they have something else to settle first."""
    fight = state.fight
    if fight is None or fight.turn is None or state.roll_by(fight.turn):
        return
    if not any(debt.blocking and debt.character == fight.turn for debt in debts):
        done = fight.turn in fight.acted or fight.turn not in standing(state)
        passes = tuple(Pass(fight.turn, each) for each in successors(state)[:8])
        yield Owed(fight.turn, "pass the turn" if done else "act, or pass the turn", passes, blocking=False)


def _blocking_debt(play: Play[F], character: str) -> Owed | None:
    return next((o for o in play.rules.owed(play.state) if o.blocking and o.character == character), None)


def _passes(play: Play[F], eligible: list[str]) -> list[Pass]:
    """A `pass` to each of these, unless whoever holds the turn must settle something first."""
    turn = running(play.state).turn
    return [Pass(turn, each) for each in eligible] if turn and is_free(play, turn) else []


def _is_skipped(fight: Conflict) -> bool:
    return fight.turn in fight.skips and fight.turn not in fight.acted


def _adding(ids: tuple[str, ...], id: str) -> tuple[str, ...]:
    return ids if id in ids else (*ids, id)
