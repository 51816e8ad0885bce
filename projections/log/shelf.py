"""Sentences for the shelf. Only the GM ever reads them."""

from fatelog.domain.core import AnyGame, listing, plural
from fatelog.domain.table import shelf

from ..core.command_words import line_worded
from ..core.narrator import Moment, Narrator

tells = Narrator()


def _moves(lines: tuple[str, ...], moment: Moment[AnyGame]) -> str:
    return " ".join(f"{line_worded(line, moment.scope)}." for line in lines)


@tells
def _prepared(event: shelf.LinesPrepared, moment: Moment[AnyGame]) -> str:
    if len(event.lines) > 1:
        return f'{moment.author} adds {len(event.lines)} lines to "{event.name}" on the shelf.'
    move = _moves(event.lines, moment)
    if event.rewritten:
        return f'{moment.author} rewrites line {event.first} of "{event.name}" on the shelf: {move}'
    return f'{moment.author} prepares line {event.first} of "{event.name}" on the shelf: {move}'


@tells
def _unprepared(event: shelf.LinesUnprepared, moment: Moment[AnyGame]) -> str:
    moves = _moves(event.lines, moment)
    if event.whole:
        return f'{moment.author} takes "{event.name}" off the shelf. It read: {moves}'
    return f'{moment.author} removes line {event.first} of "{event.name}" on the shelf: {moves}'


@tells
def _shelved(event: shelf.SheetsShelved, moment: Moment[AnyGame]) -> str:
    names = [f'"{each.name}"' for each in event.preps]
    what = listing(names) if len(names) <= 10 else plural(len(names), "sheet")
    if event.source is None:
        return f"{moment.author} puts a copy of a sheet on the shelf, as {what}."
    return f"{moment.author} imports {what} from {event.source} to the shelf."


@tells
def _brought(event: shelf.PrepBrought, moment: Moment[AnyGame]) -> str:
    return f'{moment.author} brings "{event.name}" from the shelf.'
