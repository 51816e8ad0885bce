"""The table as of any entry, kept in space that grows with what was sent.

Each entry that changes the table has a row. A `Table` row holds the whole of it. A `TableChanged` row holds only the
number of changes since the last whole one, and a reader folds those entries again.
"""

from eventsourcing.persistence import StoredEvent

from fatelog.domain.table.state import Table

from .database import Database, read, row
from .entries import EntryStore

BYTES_A_CHANGE = 2_048
"""The table is written whole once the changes since the last time allow it this much each. A usual one always is."""


class TableIndex:
    def __init__(self, database: Database, entries: EntryStore) -> None:
        self._database = database
        self._entries = entries
        self.stream = f"{entries.id}:table"

    def row(self, number: int, table: Table) -> StoredEvent:
        """The row of an entry that changed the table to this. The earlier rows must be stored by now."""
        whole = row(self.stream, number, "Table", table)
        if len(whole.state) <= BYTES_A_CHANGE:
            return whole
        changes = self._changes_before(number) + 1
        if len(whole.state) <= BYTES_A_CHANGE * changes:
            return whole
        return row(self.stream, number, "TableChanged", changes)

    def holds(self, number: int, table: Table) -> bool:
        """Whether an entry has a true row, of either kind. Values are compared, since older rows lack newer fields."""
        found = self._database.latest(self.stream, number, number - 1)
        if found is None:
            return False
        if found.topic == "TableChanged":
            return read(found, int) == self._changes_before(number) + 1
        return found.topic == "Table" and read(found, Table) == table

    def at(self, number: int, since: int = 0, table: Table | None = None) -> Table:
        """The table after an entry. Giving the `table` after the earlier entry `since` spares reading it again."""
        table = table or Table()
        if (last := self._database.latest(self.stream, number, since)) is None:
            return table
        rows = [last]
        if changes := _changes(last):
            rows += self._database.select_events(
                self.stream, gt=since, lte=last.originator_version - 1, desc=True, limit=changes
            )
        for found in reversed(rows):
            if _changes(found):
                table = self._entries.entry(found.originator_version).evolve_table(table)
            else:
                table = read(found, Table)
        return table

    def changes(self, last: int) -> list[int]:
        return [each.originator_version for each in self._database.scan(self.stream, lte=last)]

    def _changes_before(self, number: int) -> int:
        found = self._database.latest(self.stream, number - 1)
        return _changes(found) if found else 0


def _changes(found: StoredEvent) -> int:
    return read(found, int) if found.topic == "TableChanged" else 0
