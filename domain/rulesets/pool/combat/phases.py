"""The steps of a round: what each waits for, and moving on from one to the next."""

from collections.abc import Iterable

from fatelog.domain.core import Event, Refused, Suggestion, listing
from fatelog.domain.language.words import quoted

from ..characters.resources import require_able
from ..state import PoolGame, PoolPlay
from .round import Combatant, Phase

TOPIC = "The round"
_NAMES_LISTED = 8
_WORDING = {"pass": "a bonus action or `pass`"}
_COMMANDS = {
    "initiative": ("RollInitiative",),
    "intend": ("IntendAttack", "IntendCheck", "IntendWait"),
    "pass": ("IntendAttack", "Pass"),
    "act": ("Act",),
    "defend": ("Defend",),
    "damage": ("RollDamage",),
    "wound": ("RollWound",),
}


class PhaseBegan(Event[PoolGame], frozen=True):
    """The round moved on to hearing intents, or to rolling them."""

    phase: Phase

    def evolve(self, state: PoolGame) -> PoolGame:
        return state.in_conflict(phase=self.phase)


def advance(play: PoolPlay) -> None:
    """Begin the next phase once everyone has rolled initiative, or declared an intent."""
    if not play.state.conflict.active:
        return
    if play.state.conflict.phase == "initiative" and not play.state.without_initiative():
        play.emit(PhaseBegan("intents"))
    state = play.state
    if state.conflict.phase == "intents" and not state.without_initiative() and not state.without_intent():
        play.emit(PhaseBegan("rolls"))


def owed_by_verb(state: PoolGame) -> dict[str, list[str]]:
    """Who still has to use each verb before the present step is over."""
    conflict = state.conflict
    undeclared = state.without_intent()
    bonus = [each for each in state.with_bonus_to_declare() if each not in undeclared]
    begun = conflict.active and conflict.phase in ("rolls", "damage")
    held_up = any(state.characters[each].pc for each in state.with_bonus_to_declare())
    actions = conflict.sequence() if begun and not held_up else []
    verbs = {
        "initiative": state.without_initiative(),
        "intend": undeclared,
        "pass": bonus,
        "act": [each.actor for each in actions if each.awaits_roll],
        "defend": [each.intent.target or "" for each in actions if each.awaits_defence],
        "damage": [each.actor for each in actions if each.stage == "damage"],
        "wound": [each.intent.target or "" for each in actions if each.stage == "wound"],
    }
    return {verb: characters for verb, characters in verbs.items() if characters}


def awaited(state: PoolGame) -> tuple[str, *tuple[Suggestion, ...]]:
    """A refusal's hint on what the round is waiting for, and then the commands that would supply it."""
    debts = [
        f"{_WORDING.get(verb, f'`{verb}`')} from {_names(state, who)}"
        for verb, who in owed_by_verb(state).items()
    ]
    closing = "`resolve`" if state.conflict.phase == "rolls" else "`round end` or `conflict end`"
    return f"The round awaits {'; '.join(debts) or closing}.", *next_steps(state)


def next_steps(state: PoolGame) -> list[Suggestion]:
    """Commands that would move the round on now. Damage lands in order, so only the first hit's counts."""
    closing = ("Resolve",) if state.conflict.phase == "rolls" else ("EndRound", "EndConflict")
    return [
        Suggestion(command, actor=actor)
        for verb, who in owed_by_verb(state).items()
        for actor in list(dict.fromkeys(who))[: 1 if verb == "damage" else _NAMES_LISTED]
        if not (verb in ("act", "defend") and state.with_bonus_to_declare() and state.characters[actor].pc)
        for command in _COMMANDS[verb]
    ] or [Suggestion(command) for command in closing]


def ways_to_end(state: PoolGame) -> list[Suggestion]:
    """`conflict end`, or the commands that must come before it."""
    return next_steps(state) if state.conflict.unsettled else [Suggestion("EndConflict")]


def _names(state: PoolGame, characters: Iterable[str]) -> str:
    names = [state.name(each) for each in dict.fromkeys(characters)]
    if len(names) > _NAMES_LISTED + 1:
        names[_NAMES_LISTED:] = [f"{len(names) - _NAMES_LISTED} others"]
    return listing(names)


def in_phase(state: PoolGame, *phases: Phase) -> bool:
    return state.conflict.active and state.conflict.phase in phases


def require_conflict(state: PoolGame) -> None:
    if not state.conflict.active:
        hint = "Begin one with `conflict A vs B`."
        raise Refused("no_conflict", "No conflict is running.", hint, Suggestion("StartConflict"))


def require_phase(state: PoolGame, verb: str, *phases: Phase) -> None:
    require_conflict(state)
    if (phase := state.conflict.phase) not in phases:
        raise Refused("out_of_step", f"`{verb}` has no place in the {phase} step.", *awaited(state))


def require_combatant(state: PoolGame, character: str) -> Combatant:
    """The character's place in the conflict. Refuses one who is not in it, or cannot fight."""
    require_able(state, character)
    if combatant := state.conflict.combatant(character):
        return combatant
    name = state.name(character)
    hint = f"The GM brings them in with `join {quoted(name)} with ALLY`."
    join = Suggestion("Join", character=character)
    raise Refused("not_in_conflict", f"{name} is not in the conflict.", hint, join)


def nothing_owed(state: PoolGame, character: str, what: str, entry: str | None = None) -> Refused:
    which = f" for entry {entry}" if entry else ""
    return Refused("not_owed", f"{state.name(character)} owes no {what}{which}.", *awaited(state))
