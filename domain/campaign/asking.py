"""What an asked line means, and what the GM agrees to by allowing it."""

from typing import Any

import msgspec
from msgspec.structs import replace

from ..core import Command, FatelogError, NotAllowed, Refused, Seat, Stale, limits
from ..core.dice import faces_of
from ..core.errors import Remedy
from ..core.event import RuleWaived
from ..core.seat import GM
from ..language.binding import bind, for_players, spell
from ..language.grammar import ParsedLine
from ..language.scope import Scope
from ..table.asks import Allow, Ask, Deny, LineAsked
from ..table.history import Redo, Undo
from ..table.questions import Question
from ..table.retraction import Retract
from ..table.sharing import RevealEntry
from ..table.state import OpenAsk, TableCommand
from .aggregate import CampaignAggregate
from .decider import decide


def is_askable(command: Command[Any]) -> bool:
    """Talk is not: its sender needs nobody's word, and allowing it would put words in the GM's mouth."""
    if isinstance(command, Undo | Redo | RevealEntry | Retract) or not isinstance(command, TableCommand):
        return True
    return not (for_players(type(command)) or isinstance(command, Question | Allow | Deny))


def asked(public: CampaignAggregate, scope: Scope, by: Seat, parsed: ParsedLine) -> LineAsked:
    """The event of an ask. `public` and `scope` hold only what the table knows, so no answer tells a secret."""
    if not is_askable(parsed.command):
        raise Refused("not_askable", "That line is not one for the GM to allow.", "Send it without `ask`.")
    open = sum(each.seat == by.identity for each in public.table.asks)
    limits.within(open + 1, limits.SEAT_ASKS, "open asks for one seat")
    command = bind(_with_own_actor(parsed.command, scope, by), scope, GM)
    if isinstance(command, Undo) and not (command.entry or command.to):
        command = replace(command, entry=str(public.position))
    line = spell(command, scope)
    limits.within(len(line), limits.ASKED_LINE, "characters in an asked line")
    waived: list[RuleWaived] = []
    if not isinstance(command, TableCommand):
        command, waived = _tried(public, by, command)
    codes, rules = tuple(each.code for each in waived), tuple(each.rule for each in waived)
    ask = OpenAsk(public.head + 1, by.identity, line, codes, rules)
    return LineAsked(ask, msgspec.json.decode(msgspec.json.encode(command)), parsed.waiver)


def _with_own_actor(command: Command[Any], scope: Scope, by: Seat) -> Command[Any]:
    own = [] if by.gm else [each for each in by.plays if each in scope.state.characters]
    implied = len(own) == 1 and not getattr(command, "actor", True)
    return replace(command, actor=own[0]) if implied else command


def _tried(
    public: CampaignAggregate, by: Seat, command: Command[Any]
) -> tuple[Command[Any], list[RuleWaived]]:
    """The command, tied to the roll or offer that it answers now, and the rules that it would need waived."""
    number = public.head + 1
    step, _ = decide(
        public.rules,
        public.game,
        ParsedLine("", command, waiver="on trial"),
        number=str(number),
        origin=number,
        by=by,
        roller=lambda sides: faces_of(sides)[len(faces_of(sides)) // 2],
        allowed=True,
    )
    tied = step.parsed.command
    if typed := getattr(command, "dice", None):
        tied = replace(tied, dice=typed)
    return tied, [event for event, _ in step.events if isinstance(event, RuleWaived)]


def stale(ask: OpenAsk, cause: str, *, waivable: bool = False) -> Stale:
    """The refusal of an `allow` that comes too late. The ask stays open, in case the cause passes."""
    message = f"What was asked in entry {ask.number} no longer fits the game. {cause}"
    hint = 'Add `anyway "reason"` to waive that too, or use {0}.' if waivable else "Close it with {0}."
    error = Stale("stale_ask", message, hint, Deny(str(ask.number)))
    error.waivable = waivable
    return error


def offer_ask(error: FatelogError, parsed: ParsedLine, by: Seat) -> None:
    """Give a player `ask` as a remedy, if the GM's word is all that their line lacks."""
    lacks_word = error.waivable or isinstance(error, NotAllowed) or error.code == "unseen"
    if by.role != "player" or not lacks_word or error.code == "no_character":
        return
    if is_askable(parsed.command) and len(parsed.line) <= limits.ASKED_LINE:
        ask = Ask(parsed.line)
        error.remedies = (*error.remedies, Remedy(spell(ask), msgspec.to_builtins(ask), True, True))
        error.hint = f"{error.hint} To put it to the GM: `{spell(ask)}`.".strip()
