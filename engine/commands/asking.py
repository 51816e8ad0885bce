"""Carrying out `ask` and `allow`, which hold another line."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from fatelog.domain.campaign.asking import asked, stale
from fatelog.domain.campaign.entry import Decision
from fatelog.domain.campaign.step import Step
from fatelog.domain.core import Command, FatelogError, Seat, StorageError
from fatelog.domain.core.event import RuleWaived
from fatelog.domain.core.seat import EVERYONE, ONLOOKER
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.scope import Scope
from fatelog.domain.table.asks import Allow, Ask, AskAllowed, LineAsked, open_ask
from fatelog.domain.table.state import OpenAsk, TableCommand

from ..context import CommandContext

Handler = Callable[[CommandContext, list[ParsedLine]], Decision]


def ask(context: CommandContext, parsed: ParsedLine, command: Ask) -> Decision:
    log, by = context.log, context.by
    inner = log.grammar.parse(command.line)
    if inner.label:  # It ends the whole line, so it names the ask.
        parsed, context = context.bind(replace(parsed, label=inner.label))
    public = log.aggregate(ONLOOKER)
    scope = Scope(log.rules, public.game, lambda ref: log.step_of(ref, by)[0])
    step = context.heading_step(parsed, [(asked(public, scope, by, inner), EVERYONE)])
    return Decision(log.position, False, (step,), context.campaign().game)


def allow(context: CommandContext, parsed: ParsedLine, command: Allow, handle: Handler) -> Decision:
    """The asked line's own entry, with the GM's answer added."""
    log = context.log
    ask = open_ask(log.table, command)
    asker = log.table.asker(ask)
    event, meant = asked_line(context, ask)
    line = ParsedLine(ask.line, meant, label=parsed.label)
    try:
        if isinstance(line.command, TableCommand):
            decision = handle(context, [replace(line, waiver=parsed.waiver)])
        else:
            reason = command.reason or event.reason or asker.player if ask.waives else None
            decision = _played(context, replace(line, waiver=parsed.waiver or reason), asker)
    except StorageError:
        raise
    except FatelogError as error:
        raise stale(ask, error.message, waivable=error.waivable) from None
    waived = (each for each, _ in decision.steps[0].events if isinstance(each, RuleWaived))
    if (unasked := [each.rule for each in waived if each.code not in ask.waives]) and not parsed.waiver:
        raise stale(ask, " ".join(unasked), waivable=True)
    return _with_answer(context, decision, parsed, AskAllowed(ask.number, asker.player, command.reason))


def asked_line(context: CommandContext, ask: OpenAsk) -> tuple[LineAsked, Command[Any]]:
    """An ask's event, and the command that it holds."""
    event = next(each for each, _ in context.log.events_of(str(ask.number)) if isinstance(each, LineAsked))
    try:
        command: Command[Any] = msgspec.convert(
            event.command, context.log.grammar.commands[event.command["type"]]
        )
    except (KeyError, msgspec.ValidationError):
        raise stale(event.ask, "Its verb has changed since.") from None
    return event, command


def _played(context: CommandContext, line: ParsedLine, asker: Seat) -> Decision:
    """It is decided as the asker's own move, so that it acts on no more than they know."""
    return context.campaign().decide(replace(context, by=asker, allowed=True).request(line))


def _with_answer(
    context: CommandContext, decision: Decision, parsed: ParsedLine, event: AskAllowed
) -> Decision:
    """The answer is a step of its own, so that a replay of the move does not meet it."""
    first, *rest = decision.steps
    if decision.rewind:  # Its later steps are the game's, replayed.
        return replace(decision, steps=(replace(first, events=(*first.events, (event, EVERYONE))), *rest))
    number, own = f"{context.number}.{len(decision.steps)}", replace(parsed, label=None)
    answer = Step(number, context.number, context.by, own, context.audience, (), ((event, EVERYONE),))
    return replace(decision, steps=(*decision.steps, answer))
