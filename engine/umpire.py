"""From a line to the entry that it would make."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec.structs import replace

from ..domain.dice import Cup
from ..domain.errors import FatelogError, Malformed, Refused
from ..domain.game import AnyGame
from ..domain.language.grammar import Grammar, Order
from ..domain.language.words import split
from ..domain.seat import EVERYONE
from ..domain.step import Step, decide
from ..domain.table.disputes import Dispute, Uphold
from ..domain.table.history import CharactersImported, Import, Redo, Ruling, Undo
from ..domain.table.questions import Question
from ..domain.table.seats import PlayerSeated, SeatPlayer
from ..domain.table.state import TableCommand, Talk
from .hearing import Decision, Hearing
from .overrule import overrule
from .undo import redo, undo


def parse(grammar: Grammar, line: str) -> list[Order]:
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


def judge(hearing: Hearing, orders: list[Order]) -> Decision:
    if isinstance(orders[0].command, Question):
        raise Malformed("a_question", f"`{orders[0].line}` is a question, and makes no entry.")
    orders = [hearing.bound(order) for order in orders]
    order = orders[0]
    command = order.command
    for each in orders:
        if isinstance(each.command, Ruling | Dispute | Uphold):
            hearing.concerns(each.command.entry)
    if isinstance(command, Ruling):
        return overrule(hearing, orders)
    if isinstance(command, Undo):
        return undo(hearing, order, command)
    if isinstance(command, Redo):
        return redo(hearing, order)
    if isinstance(command, TableCommand):
        return Decision(hearing.position, False, (_talk(hearing, order, str(hearing.number)),), hearing.game)
    step, game = _move(hearing, order)
    return Decision(hearing.position, True, (step, *_seating(hearing, game)), game)


def judge_import(hearing: Hearing, source: str, lines: Iterable[str]) -> Decision:
    """Many lines as one entry, so that one undo takes them all back."""
    order = Order(f"import {source}", Import(source))
    steps = [hearing.own_step(order, [(CharactersImported(source), EVERYONE)])]
    game = hearing.game
    for index, line in enumerate(lines, 1):
        number = f"{hearing.number}.{index}"
        try:
            order = hearing.bound(hearing.chronicle.vocabulary.grammar.parse(line), hearing.scope(game))
            if isinstance(order.command, TableCommand):
                step = _talk(hearing, order, number)
            else:
                step, game = _decide(hearing, order, game, number)
        except FatelogError as error:
            raise error.at(error.place or f"{source}, at `{line}`") from None
        steps.append(step)
    return Decision(hearing.position, True, tuple(steps), game)


def _talk(hearing: Hearing, order: Order, number: str) -> Step:
    assert isinstance(order.command, TableCommand)
    cup = Cup(hearing.roller, getattr(order.command, "dice", None))
    table = hearing.standing.table
    talk = Talk(table, hearing.by, hearing.number, cup, hearing.stands, hearing.events_of, hearing.audience)
    order.command.speak(talk)
    cup.close()
    return replace(
        hearing.own_step(order, talk.events, talk.audience), number=number, throws=tuple(cup.throws)
    )


def _decide(hearing: Hearing, order: Order, game: AnyGame, number: str) -> tuple[Step, AnyGame]:
    rules, by = hearing.chronicle.rules, hearing.by
    step, game = decide(
        rules, game, order, number=number, origin=hearing.number, by=by, roller=hearing.roller
    )
    return hearing.narrowed(step), game


def _move(hearing: Hearing, order: Order) -> tuple[Step, AnyGame]:
    try:
        return _decide(hearing, order, hearing.game, str(hearing.number))
    except FatelogError:
        if hearing.by.gm:
            raise
    # The true refusal may quote a secret. A player gets the one that their own view of the game gives.
    _decide(hearing, order, hearing.seen, str(hearing.number))
    raise Refused("unseen", "Something that only the GM knows prevents that.", "Ask the GM.")


def _seating(hearing: Hearing, game: AnyGame) -> list[Step]:
    """A player who makes a character plays it."""
    by = hearing.by
    made = (
        () if by.gm else tuple(c.id for c in game.characters.values() if c.id not in hearing.game.characters)
    )
    if not made:
        return []
    seat = replace(by, plays=(*by.plays, *made))
    step = hearing.own_step(Order("", SeatPlayer(by.player, seat.plays)), [(PlayerSeated(seat), EVERYONE)])
    return [replace(step, number=f"{hearing.number}.1")]
