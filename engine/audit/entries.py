"""Checking one entry: who sent it, where it builds, and each kind's own way of being decided."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from fatelog.domain.campaign.aggregate import CampaignAggregate
from fatelog.domain.campaign.entry import StoredEntry
from fatelog.domain.campaign.step import Step
from fatelog.domain.core import AnyGame, Event
from fatelog.domain.core.seat import EVERYONE, GM, GM_ONLY
from fatelog.domain.language.binding import spell
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.words import quoted
from fatelog.domain.table.asks import Allow, AskAllowed
from fatelog.domain.table.history import CampaignForked, CharactersImported, Fork, Import, Ruling
from fatelog.domain.table.questions import Rules
from fatelog.domain.table.retraction import EntryRetracted
from fatelog.domain.table.seats import seat_known_as
from fatelog.domain.table.shelf import Bring, SheetsShelved
from fatelog.domain.table.state import TableCommand

from ..commands.handler import handle
from ..context import CommandContext
from ..storage.log import CampaignLog
from .findings import Fault
from .rebuilding import Recorded
from .rulings import check_each_step, check_ruling
from .steps import Outcome, Playing, StepCheck, waived

_MISPLACED = "It does not build on the entry that it should."


def check_entry(check: StepCheck, recorded: Recorded, secret_since: int) -> AnyGame:
    """The GM's game after an entry that follows. Raises `Fault` for one that does not.

    `secret_since` is the latest entry with a move whose line is withheld.
    """
    entry, log = recorded.entry, check.log
    command = entry.steps[0].parsed.command
    if entry.rewind is None and entry.base != log.position:
        raise Fault(_MISPLACED)
    if entry.number == 1:
        return _check_start(log, entry)
    if recorded.unseen or (isinstance(command, Ruling) and secret_since >= entry.base):
        check.unchecked = True
        return check_each_step(check, recorded)
    sender = _answer(entry) or entry.steps[0]
    _require_seated(log, entry, sender)
    if isinstance(command, Ruling):
        return check_ruling(check, entry)
    if isinstance(command, Import):
        return _check_import(check, entry, command)
    if isinstance(command, Fork):
        return _check_fork(log, entry, command)
    try:
        return check.typed(entry.steps, sender, log.base_game(GM, entry), _sending(entry))
    except Fault:
        # The errata of a move cannot reach it through the `bring` or `allow` that played it.
        if check.errata and isinstance(sender.parsed.command, Bring | Allow):
            game = check_each_step(check, recorded)
            if check.excused:
                return game
        raise


def check_on(check: StepCheck, entry: StoredEntry, game: AnyGame) -> None:
    """Check an ordinary move on another game than the log's. Raises `Fault`."""
    sender = _answer(entry) or entry.steps[0]
    _require_seated(check.log, entry, sender)
    check.typed(entry.steps, sender, game, _sending(entry))


def _answer(entry: StoredEntry) -> Step | None:
    """The GM's `allow`, if the entry is an asked line's. That of an undo or a redo is only an event."""
    last, first = entry.steps[-1], entry.steps[0]
    if isinstance(last.parsed.command, Allow):
        return last
    answer = first.events[-1][0] if entry.rewind else None
    if not isinstance(answer, AskAllowed):
        return None
    allow = Allow(str(answer.ask), answer.reason)
    return replace(
        first,
        parsed=replace(
            first.parsed, command=allow, line=spell(allow, None, first.parsed.waiver, first.parsed.label)
        ),
    )


def _require_seated(log: CampaignLog, entry: StoredEntry, sender: Step) -> None:
    by = sender.by
    if entry.author != entry.steps[0].by.player:
        raise Fault(f"It bears the name of {entry.author}, but its line is {entry.steps[0].by.player}'s.")
    if by != GM and seat_known_as(log.table, by.identity) != by:
        raise Fault(f"{by.player} did not have the seat that it was sent from.")
    typed = any(throw.source == "typed" for throw in sender.throws)
    if typed and not by.gm and " dice " not in f" {' '.join(sender.parsed.line.lower().split())} ":
        raise Fault("Its dice count as typed, but its line has none.")


def _sending(entry: StoredEntry) -> Playing:
    """Decides a line as it is decided when somebody sends it."""

    def send(context: CommandContext, game: AnyGame, line: ParsedLine, waiver: str | None) -> Outcome:
        if isinstance(line.command, TableCommand):
            decision = handle(context, [line])
        else:  # The handler would hide the true refusal from a player.
            log = context.log
            line, context = context.bind(line, game if context.by.gm else None)
            campaign = CampaignAggregate(log.rules, log.head, log.position, log.table, game, GM)
            decision = campaign.decide(context.request(waived(line, waiver)))
        if (decision.base, decision.moves) != (entry.base, entry.moves):
            raise Fault(_MISPLACED)
        return decision.steps, decision.game

    return send


def _check_start(log: CampaignLog, entry: StoredEntry) -> AnyGame:
    """The settings are whatever the GM chose, so they are taken as given."""
    started = log.started
    line = ParsedLine(f"rules {quoted(started.rules)}", Rules(started.rules))
    if entry.steps != (Step("1", 1, GM, line, EVERYONE, (), ((started, EVERYONE),)),) or not entry.moves:
        raise Fault("It is not the start of a campaign under the rules that its line names.")
    return log.game(GM)


def _check_fork(log: CampaignLog, entry: StoredEntry, command: Fork) -> AnyGame:
    forked = (CampaignForked(command.origin, log.head, log.hash), EVERYONE)
    retracted = [(each, GM_ONLY) for each, _ in entry.events if isinstance(each, EntryRetracted)]
    line = ParsedLine(f"fork {log.head}", command)
    step = Step(str(entry.number), entry.number, GM, line, EVERYONE, (), (forked, *retracted))
    if entry.steps != (step,) or entry.moves:
        raise Fault("It is not the record of a fork from the entry before it.")
    return log.game(GM)


def _check_import(check: StepCheck, entry: StoredEntry, command: Import) -> AnyGame:
    """The file is not in the log. Its lines are, and each must follow."""
    heading, *steps = entry.steps
    _require_import_heading(entry, heading, command, steps)
    game = check.log.game(GM)
    for index, step in enumerate(steps, 1):
        if step.by != heading.by:
            raise Fault(f"Step {step.number} is not from the seat that made the import.")
        game = check.typed((step,), step, game, _importing(f"{entry.number}.{index}"))
    return game


def _require_import_heading(
    entry: StoredEntry, heading: Step, command: Import, steps: Sequence[Step]
) -> None:
    events: tuple[tuple[Event[Any], str]] = ((CharactersImported(command.source), EVERYONE),)
    shelved = heading.events[0][0] if heading.events and not (entry.moves or steps) else None
    if isinstance(shelved, SheetsShelved):
        events = ((replace(shelved, source=command.source), GM_ONLY),)
    elif not entry.moves:
        raise Fault(_MISPLACED)
    line = ParsedLine(f"import {command.source}", command)
    if not heading.by.gm or heading != Step(
        str(entry.number), entry.number, heading.by, line, events[0][1], (), events
    ):
        raise Fault("It is not the record of an import by the GM.")


def _importing(number: str) -> Playing:
    def play(context: CommandContext, game: AnyGame, line: ParsedLine, waiver: str | None) -> Outcome:
        line, context = context.bind(line, game)
        step, after = replace(context.campaign(), game=game).step(
            context.request(waived(line, waiver)), number
        )
        return (step,), after

    return play
