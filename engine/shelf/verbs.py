"""The verbs of the shelf. Their lines and events are the GM's alone."""

from typing import Any

from msgspec.structs import replace

from fatelog.domain.campaign.entry import Decision, entry_of
from fatelog.domain.campaign.staging import Stage, preparable, rehearse
from fatelog.domain.core import (
    Event,
    FatelogError,
    Malformed,
    Refused,
    Suggestion,
    Unknown,
    folded,
    limits,
    plural,
)
from fatelog.domain.core.event import NoticeGiven
from fatelog.domain.core.seat import GM, GM_ONLY
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.scope import Scope
from fatelog.domain.shared.cuts import BringOn
from fatelog.domain.table import shelf
from fatelog.domain.table.shelf import LinesPrepared, LinesUnprepared, Prep, ShelfEvent

from ..context import CommandContext
from .sheets import blank_game, prep_of


def handle_shelf(context: CommandContext, parsed: ParsedLine) -> Decision:
    preps = context.log.shelf()
    match command := parsed.command:
        case shelf.Bring():
            return _bring(context, parsed, command)
        case shelf.Prepare():
            line = preparable(context.log.grammar, command.line)
            parsed = replace(parsed, waiver=parsed.waiver or line.waiver)
            return _edit(context, parsed, _written(preps.get(command.name), command, line.line))
        case shelf.CopyPrep():
            onto = preps.get(command.name) or Prep(command.name, ())
            return _edit(
                context,
                parsed,
                LinesPrepared(onto.name, len(onto.lines) + 1, preps.find(command.source).lines),
            )
        case shelf.Unprepare():
            return _edit(context, parsed, _removed(preps, command))
    assert isinstance(command, shelf.Shelve)
    return shelved(context, parsed, (_copy_of(context, command),))


def shelved(
    context: CommandContext, parsed: ParsedLine, preps: tuple[Prep, ...], source: str | None = None
) -> Decision:
    """An entry that puts new preps on the shelf."""
    require_unshelved(context.log.shelf(), preps)
    return _secretly(context, parsed, shelf.SheetsShelved(preps, source))


def require_unshelved(held: shelf.Shelf, preps: tuple[Prep, ...]) -> None:
    for prep in preps:
        if taken := held.get(prep.name):
            hint, way = "Choose another name, or `unprep` the old one.", shelf.Unprepare(taken.name)
            raise Refused("name_taken", f'"{taken.name}" is on the shelf already.', hint, way)


def _written(prep: Prep | None, command: shelf.Prepare, line: str) -> LinesPrepared:
    if command.number and command.before:
        raise Malformed("line_or_before", "Give either `line` or `before`, not both.")
    prep = prep or Prep(command.name, ())
    if place := command.number or command.before:
        _require_line(prep, place)
    return LinesPrepared(prep.name, place or len(prep.lines) + 1, (line,), command.number is not None)


def _removed(preps: shelf.Shelf, command: shelf.Unprepare) -> LinesUnprepared:
    prep = preps.find(command.name)
    if preps.get(command.name) is None:  # No undo brings it back, so a mere beginning of a name will not do.
        message = f'Nothing on the shelf is called "{command.name}".'
        raise Unknown("unknown_prep", message, "Did you mean {0}?", replace(command, name=prep.name))
    if command.number is None:
        return LinesUnprepared(prep.name, 1, prep.lines, whole=True)
    _require_line(prep, command.number)
    return LinesUnprepared(prep.name, command.number, (prep.lines[command.number - 1],), len(prep.lines) == 1)


def _require_line(prep: Prep, number: int) -> None:
    if number > len(prep.lines):
        message = f'"{prep.name}" has {plural(len(prep.lines), "line")}, so there is no line {number}.'
        raise Unknown("unknown_line", message, "`shelf NAME` numbers them.")


def _edit(context: CommandContext, parsed: ParsedLine, event: LinesPrepared | LinesUnprepared) -> Decision:
    """An edit may break no line. One that was broken already is no reason to refuse it."""
    campaign, request, preps = context.campaign(), context.request(parsed), context.log.shelf()
    old, new = (
        prep.lines if (prep := each.get(event.name)) else () for each in (preps, preps.after(event.splices()))
    )
    limits.within(len(new), limits.PREP_LINES, "lines in one thing on the shelf")
    faults = rehearse(campaign, request, new).faults
    known = {old[number - 1] for number in rehearse(campaign, request, old).faults} if faults else set()
    notices = []
    for number, fault in faults.items():
        if new[number - 1] not in known:
            message = f'Line {number} of "{event.name}" would be refused: {fault.message}'
            if parsed.waiver is None:
                hint = f'{fault.hint} If it will work when it is brought on, add `anyway "reason"`.'
                refusal = Refused("bad_prep", message, hint.strip())
                refusal.waivable = True
                raise refusal
            notices.append(NoticeGiven(message))
    return _secretly(context, parsed, event, *notices)


def _secretly(context: CommandContext, parsed: ParsedLine, event: ShelfEvent, *more: Event[Any]) -> Decision:
    after = context.log.shelf().after(event.splices())
    limits.within(len(after.preps), limits.PREPS, "things on the shelf")
    for splice in event.splices():
        limits.within(len(splice.lines), limits.PREP_LINES, "lines in one thing on the shelf")
    step = context.heading_step(parsed, [(each, GM_ONLY) for each in (event, *more)], secret=True)
    return Decision(context.log.position, False, (step,), context.campaign().game)


def _copy_of(context: CommandContext, command: shelf.Shelve) -> Prep:
    log = context.log
    game = (log.at(entry_of(command.entry)) if command.entry else log).game(GM)
    character = Scope(log.rules, game).find("character", command.character)
    # The others are there so that the copy keeps its ties to them, such as an extra's owner.
    present = log.game(GM).characters.values()
    others = {c.id: c for c in present if c.id != character.id and folded(c.name) != folded(character.name)}
    lines = prep_of(log.plugin, game, character.id, replace(blank_game(log), characters=others))
    return Prep(command.name or character.name, lines)


def _bring(context: CommandContext, parsed: ParsedLine, command: shelf.Bring) -> Decision:
    campaign = context.campaign()
    try:
        prep = context.log.shelf().find(command.name)
    except Unknown as error:
        scope = Scope(campaign.rules, campaign.game)
        for kind in ("character", "retiree"):
            for found in scope.exactly(command.name, scope.things(kind)):
                way = (
                    BringOn(found.id) if kind == "character" else Suggestion("BringBack", character=found.id)
                )
                raise Unknown(error.code, error.message, "Did you mean {0}?", way) from None
        raise
    stage = Stage(campaign, context.request(parsed), command.count)
    for number, line in enumerate(prep.lines, 1):
        try:
            stage.play(line)
        except FatelogError as error:
            error.message = f'Line {number} of "{prep.name}", `{line}`, is refused: {error.message}'
            raise
    heading = context.heading_step(
        parsed, [(shelf.PrepBrought(prep.name, command.count), GM_ONLY)], secret=True
    )
    return Decision(campaign.position, True, (heading, *stage.steps), stage.campaign.game)
