"""Finding the steps that changed a value. A page reads back only as far as its first."""

from collections.abc import Iterator
from functools import partial

from fatelog.domain.core import Malformed, Refused, Unknown, folded
from fatelog.domain.table.state import Table
from fatelog.projections.core import subjects
from fatelog.projections.core.subjects import Subject
from fatelog.projections.log.entry import Entry
from fatelog.projections.log.why import OF_THE_TABLE, Cause, causes, game_view, table_causes

from ..story.rows import Rows
from ..view import CampaignView


def why(
    view: CampaignView, subject: Subject, path: list[str], limit: int | None = None, before: str | None = None
) -> list[Cause]:
    """Oldest first: all, or the last `limit`. With `before`, of those that come before that step."""
    if limit is not None and limit < 1:
        raise Malformed("out_of_range", "A page's limit is 1 or more.")
    if subject.kind in view.plugin.ledgers:
        raise Refused("no_causes", "A ledger already lists the entries behind it.", "`show` prints it.")
    subjects.follow(view.show(subject), path)
    if subject.kind == subjects.TABLE and folded(path[0]) in OF_THE_TABLE:
        found = table_causes(view.game, _tables(view), path)
    else:
        rows = _rows(view, subject, path)
        found = rows.latest(lambda some: len(_before(some, before) or ()) >= limit) if limit else rows.all()
    if (earlier := _before(found, before)) is None:
        message = f"Step {before} is not among those that changed this value."
        raise Unknown("unknown_entry", message, "It may have been struck. Begin again at the latest page.")
    return earlier[-limit:] if limit else earlier


def _rows(view: CampaignView, subject: Subject, path: list[str]) -> Rows[Cause]:
    try:
        subjects.follow(game_view(view.plugin, view.game, subject), path)
    except Unknown:
        raise Refused("no_causes", f"No move in the game sets `{'.'.join(path)}`.") from None
    key = "why", subject, *map(folded, path)
    return Rows(view.log, view.viewer, key, partial(causes, view.plugin, view.viewer, subject, path))


def _before(found: list[Cause], step: str | None) -> list[Cause] | None:
    if step is None:
        return found
    return next((found[:index] for index, each in enumerate(found) if each.step == str(step)), None)


def _tables(view: CampaignView) -> Iterator[tuple[Table, Entry]]:
    """Each entry that changed the table, with the table after it."""
    table = Table()
    for number in view.log.table_changes():
        table = view.log.entry(number).evolve_table(table)
        yield table, next(view.entries(number, number))
