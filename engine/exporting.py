"""Gathering a report, the sheets or a ledger. Each is built from one viewer's `Reader`, and so holds no secret."""

from collections.abc import Iterable, Iterator

from ..domain.dice import Throw
from ..projections import report, subjects, timeline, transcript
from ..projections.log import Entry
from ..projections.luck import luck
from ..projections.report import Report
from ..projections.transcript import Grid, key_of
from .campaign import Campaign
from .progress import Progress, counted, unwatched
from .reader import Reader


def report_of(campaign: Campaign, session: int | None = None, progress: Progress = unwatched) -> Report:
    reader = campaign._reader()
    head, viewer = reader.standing.head, reader.viewer
    span = range(1, head.number + 1) if session is None else reader.session(session)
    story = list(reader.chronicle.story(head.number))
    replayed = {step.number for entry in story if entry.rewind for step in entry.game_steps}
    steps = (step for entry in story for step in entry.game_steps)
    beats = timeline.beats(reader.chronicle.games.opening, steps, viewer)
    account = report.Account(reader.edition, beats, span, viewer, replayed)
    entries = list(counted(reader.entries(span.start, span.stop - 1), len(span), progress))
    disputes = reader.standing.table.disputes
    return Report(
        campaign=campaign.name,
        rules=reader.game.settings.title,
        session=session,
        viewer=viewer,
        span=(span.start, span.stop - 1),
        chapters=report.chapters(entries, account.retold),
        open_disputes=[f"{d.by}'s dispute of entry {d.entry}" for d in disputes if d.number in span],
        sheets=list(account.sheets()),
        currency=reader.edition.currency[0],
        courses=[report.Course(account.name(id), points) for id, points in account.courses.items()],
        luck=luck(_throws(reader, entries)),
        head=head.number,
        head_hash=head.hash,
    )


def _throws(reader: Reader, entries: Iterable[Entry]) -> Iterator[tuple[str, Throw]]:
    """Each throw, with whoever then played its character. A ruling's were counted when first thrown."""
    for entry in entries:
        if entry.dice and entry.difference is None:
            table = reader.chronicle.indexes.table(entry.number)
            for throw in entry.dice:
                character = reader.game.characters.get(throw.character)
                unseated = character.name if character and character.pc else entry.author
                yield table.player_of(throw.character) or unseated, throw


def sheets_of(campaign: Campaign) -> Grid:
    reader = campaign._reader()
    return transcript.sheets(reader.edition.transcriber, reader.game)


def ledger_of(campaign: Campaign, progress: Progress = unwatched) -> Grid:
    """The rule set's own ledger, or if it keeps none, that of its currency."""
    reader = campaign._reader()
    if own := next(iter(reader.edition.ledgers), None):
        lines = next(each for each in reader.view(subjects.Subject(own)).values() if isinstance(each, list))
        rows = [
            {key_of(key): value for key, value in line.items() if not key.endswith("_id")} for line in lines
        ]
    else:
        steps = list(reader.steps())
        story = counted(
            timeline.beats(reader.chronicle.games.opening, steps, reader.viewer), len(steps), progress
        )
        rows = list(timeline.ledger(reader.edition, story, reader.viewer))
    return transcript.grid("Ledger", rows, ["entry"])
