"""Gathering a report, the sheets or a ledger. Each is built from one seat's view, and holds nothing else."""

from collections.abc import Iterable, Iterator

from fatelog.domain.core.dice import Throw
from fatelog.projections.core import subjects
from fatelog.projections.log.entry import Entry
from fatelog.projections.reports import report, timeline
from fatelog.projections.reports.luck import luck
from fatelog.projections.reports.report import Report
from fatelog.projections.spreadsheets import sheet_rows
from fatelog.projections.spreadsheets.sheet_rows import Grid, key_of

from ..api.campaign import Campaign
from ..view import CampaignView
from .progress import Progress, counted, unwatched


def report_of(campaign: Campaign, session: int | None = None, progress: Progress = unwatched) -> Report:
    reader = campaign._reader()
    head, viewer = reader.checkpoint.head, reader.viewer
    span = range(1, head.number + 1) if session is None else reader.session(session)
    story = list(reader.repository.story(head.number))
    replayed = {step.number for entry in story if entry.rewind for step in entry.game_steps}
    steps = (step for entry in story for step in entry.game_steps)
    beats = timeline.beats(reader.repository.states.opening, steps, viewer)
    account = report.SpanSummary(reader.plugin, beats, span, viewer, replayed)
    entries = list(counted(reader.entries(span.start, span.stop - 1), len(span), progress))
    disputes = reader.checkpoint.table.disputes
    return Report(
        campaign=campaign.name,
        rules=reader.game.settings.title,
        session=session,
        viewer=viewer,
        span=(span.start, span.stop - 1),
        chapters=report.chapters(entries, account.narrated),
        open_disputes=[f"{d.by}'s dispute of entry {d.entry}" for d in disputes if d.number in span],
        sheets=list(account.sheets()),
        currency=reader.plugin.currency[0],
        courses=[report.BalanceSeries(account.name(id), points) for id, points in account.courses.items()],
        luck=luck(_throws(reader, entries)),
        head=head.number,
        head_hash=head.hash,
    )


def _throws(reader: CampaignView, entries: Iterable[Entry]) -> Iterator[tuple[str, Throw]]:
    """Each throw, with whoever then played its character. A ruling's were counted when first thrown."""
    for entry in entries:
        if entry.dice and entry.difference is None:
            table = reader.repository.indexes.table(entry.number)
            for throw in entry.dice:
                character = reader.game.characters.get(throw.character)
                unseated = character.name if character and character.pc else entry.author
                yield table.player_of(throw.character) or unseated, throw


def sheets_of(campaign: Campaign) -> Grid:
    reader = campaign._reader()
    return sheet_rows.sheets(reader.plugin.row_format, reader.game)


def ledger_of(campaign: Campaign, progress: Progress = unwatched) -> Grid:
    """The rule set's own ledger, or if it keeps none, that of its currency."""
    reader = campaign._reader()
    if own := next(iter(reader.plugin.ledgers), None):
        lines = next(each for each in reader.view(subjects.Subject(own)).values() if isinstance(each, list))
        rows = [
            {key_of(key): value for key, value in line.items() if not key.endswith("_id")} for line in lines
        ]
    else:
        steps = list(reader.steps())
        story = counted(
            timeline.beats(reader.repository.states.opening, steps, reader.viewer), len(steps), progress
        )
        rows = list(timeline.ledger(reader.plugin, story, reader.viewer))
    return sheet_rows.grid("Ledger", rows, ["entry"])
