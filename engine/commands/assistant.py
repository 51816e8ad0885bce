"""What an assistant may not do from any seat: choose its dice, roll them again, or set a rule aside."""

from collections.abc import Callable, Iterator
from typing import Any

from fatelog.domain.campaign.entry import Decision
from fatelog.domain.core import Command, NotAllowed
from fatelog.domain.core.event import RuleWaived
from fatelog.domain.language.grammar import Grammar
from fatelog.domain.shared.house import HouseRuleMade
from fatelog.domain.table.asks import Ask
from fatelog.domain.table.history import Overruled, Ruling
from fatelog.domain.table.shelf import Prepare
from fatelog.projections.log.entry import Entry

from ..context import CommandContext
from .handler import parse
from .sender import Sender


class AssistantSender(Sender):
    """It judges the entry that a line would make, so no wording of the line gets round it."""

    def commit(
        self, decide: Callable[[CommandContext], Decision], request: str, key: str | None = None
    ) -> Entry:
        def guarded(context: CommandContext) -> Decision:
            decision = decide(context)
            _require_rolls_to_stand(context, decision)
            _require_rolled_dice(context.log.grammar, decision)
            _require_the_rules(decision)
            return decision

        return super().commit(guarded, request, key)


def _require_rolls_to_stand(context: CommandContext, decision: Decision) -> None:
    if (rewind := decision.rewind) is None:
        return
    if isinstance(rewind, Overruled):
        hint = "`preview` shows what it would change, and a person at the table can make it."
        raise NotAllowed("assistant_ruling", "An assistant cannot make a ruling.", hint)
    for entry in map(context.log.entry, (*rewind.struck, *rewind.restored)):
        if entry.rewind or any(step.throws for step in entry.steps):
            message = "An assistant cannot undo or redo a roll or a ruling."
            raise NotAllowed("assistant_reroll", message, "The dice stand, unless a person takes them back.")


def _require_rolled_dice(grammar: Grammar, decision: Decision) -> None:
    thrown = any(throw.source == "typed" for step in decision.steps for throw in step.throws)
    held = (each for step in decision.steps for each in _held(grammar, step.parsed.command))
    if thrown or any(getattr(command, "dice", None) is not None for command in held):
        message = "An assistant cannot say what the dice show."
        raise NotAllowed("assistant_dice", message, "Leave `dice` out, and the engine rolls them.")


def _held(grammar: Grammar, command: Command[Any]) -> Iterator[Command[Any]]:
    """The commands that an `ask` or a `prep` keeps for a person to set off later."""
    if isinstance(command, Ask | Prepare | Ruling) and command.line:
        for each in parse(grammar, command.line):
            yield each.command
            yield from _held(grammar, each.command)


def _require_the_rules(decision: Decision) -> None:
    if any(isinstance(event, RuleWaived | HouseRuleMade) for event, _ in decision.events):
        message = "An assistant cannot waive a rule or change the house rules."
        raise NotAllowed("assistant_rules", message, "A person in the GM's seat can.")
