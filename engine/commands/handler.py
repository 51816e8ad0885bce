"""From a line to the entry that it would make."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec.structs import replace

from fatelog.domain.campaign.decider import decide
from fatelog.domain.campaign.step import Step
from fatelog.domain.core import AnyGame, FatelogError, Malformed, Refused
from fatelog.domain.core.dice import DiceSource
from fatelog.domain.core.seat import EVERYONE
from fatelog.domain.language.grammar import Grammar, ParsedLine
from fatelog.domain.language.words import split
from fatelog.domain.table.disputes import Dispute, Uphold
from fatelog.domain.table.history import CharactersImported, Import, Redo, Ruling, Undo
from fatelog.domain.table.questions import Question
from fatelog.domain.table.seats import PlayerSeated, SeatPlayer
from fatelog.domain.table.state import TableCommand, TableContext

from ..context import CommandContext, Decision
from ..history.overrule import overrule
from ..history.undo import redo, undo


def parse(grammar: Grammar, line: str) -> list[ParsedLine]:
    """One order, or for a ruling of several changes, one for each. The first holds the whole line."""
    if ";" not in line:
        return [grammar.parse(line)]
    line, words = split(line)
    if not words or words[0].key not in ("overrule", "insert"):
        return [grammar.parse(line)]
    cuts = [-1, *(word.start for word in words if word.key == ";"), len(line)]
    orders = [
        grammar.parse(line[start + 1 : end]) for start, end in pairwise(cuts) if line[start + 1 : end].strip()
    ]
    if not all(isinstance(order.command, Ruling) for order in orders):
        raise Malformed("not_a_change", "Only `overrule` and `insert after` can be joined with `;`.")
    return [replace(orders[0], line=line), *orders[1:]]


def judge(context: CommandContext, orders: list[ParsedLine]) -> Decision:
    if isinstance(orders[0].command, Question):
        raise Malformed("a_question", f"`{orders[0].line}` is a question, and makes no entry.")
    orders = [context.bound(order) for order in orders]
    order = orders[0]
    command = order.command
    for each in orders:
        if isinstance(each.command, Ruling | Dispute | Uphold):
            context.concerns(each.command.entry)
    if isinstance(command, Ruling):
        return overrule(context, orders)
    if isinstance(command, Undo):
        return undo(context, order, command)
    if isinstance(command, Redo):
        return redo(context, order)
    if isinstance(command, TableCommand):
        return Decision(context.position, False, (_talk(context, order, str(context.number)),), context.game)
    step, game = _move(context, order)
    return Decision(context.position, True, (step, *_seating(context, game)), game)


def judge_import(context: CommandContext, source: str, lines: Iterable[str]) -> Decision:
    """Many lines as one entry, so that one undo takes them all back."""
    order = ParsedLine(f"import {source}", Import(source))
    steps = [context.own_step(order, [(CharactersImported(source), EVERYONE)])]
    game = context.game
    for index, line in enumerate(lines, 1):
        number = f"{context.number}.{index}"
        try:
            order = context.bound(context.repository.vocabulary.grammar.parse(line), context.scope(game))
            if isinstance(order.command, TableCommand):
                step = _talk(context, order, number)
            else:
                step, game = _decide(context, order, game, number)
        except FatelogError as error:
            raise error.at(error.place or f"{source}, at `{line}`") from None
        steps.append(step)
    return Decision(context.position, True, tuple(steps), game)


def _talk(context: CommandContext, order: ParsedLine, number: str) -> Step:
    assert isinstance(order.command, TableCommand)
    cup = DiceSource(context.roller, getattr(order.command, "dice", None))
    table = context.checkpoint.table
    talk = TableContext(
        table, context.by, context.number, cup, context.stands, context.events_of, context.audience
    )
    order.command.speak(talk)
    cup.close()
    return replace(
        context.own_step(order, talk.events, talk.audience), number=number, throws=tuple(cup.throws)
    )


def _decide(context: CommandContext, order: ParsedLine, game: AnyGame, number: str) -> tuple[Step, AnyGame]:
    rules, by = context.repository.rules, context.by
    step, game = decide(
        rules, game, order, number=number, origin=context.number, by=by, roller=context.roller
    )
    return context.narrowed(step), game


def _move(context: CommandContext, order: ParsedLine) -> tuple[Step, AnyGame]:
    try:
        return _decide(context, order, context.game, str(context.number))
    except FatelogError:
        if context.by.gm:
            raise
    # The true refusal may quote a secret. A player gets the one that their own view of the game gives.
    _decide(context, order, context.seen, str(context.number))
    raise Refused("unseen", "Something that only the GM knows prevents that.", "Ask the GM.")


def _seating(context: CommandContext, game: AnyGame) -> list[Step]:
    """A player who makes a character plays it."""
    by = context.by
    made = (
        () if by.gm else tuple(c.id for c in game.characters.values() if c.id not in context.game.characters)
    )
    if not made:
        return []
    seat = replace(by, plays=(*by.plays, *made))
    step = context.own_step(
        ParsedLine("", SeatPlayer(by.player, seat.plays)), [(PlayerSeated(seat), EVERYONE)]
    )
    return [replace(step, number=f"{context.number}.1")]
