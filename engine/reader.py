"""A campaign at one entry, as one viewer may read it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from ..domain.entry import Draft, Written, entry_of
from ..domain.errors import Unknown
from ..domain.game import AnyGame
from ..domain.language.scope import Scope
from ..domain.seat import Seat
from ..domain.step import Step, evolve
from ..domain.story import SessionEnded, SessionStarted
from ..domain.table.history import Overruled
from ..projections import difference, subjects
from ..projections.debts import Debt, debts
from ..projections.difference import Difference
from ..projections.edition import Fact
from ..projections.log import Entry, read_entry
from ..projections.panels import Panel
from ..projections.subjects import Subject
from ..projections.why import Cause, causes
from .chronicle import Chronicle, Standing


class Reader:
    """Every projection starts from `game`, which for a player is folded from public events alone."""

    def __init__(self, chronicle: Chronicle, standing: Standing, viewer: Seat) -> None:
        self.chronicle = chronicle
        self.edition = chronicle.edition
        self.standing = standing
        self.viewer = viewer

    @cached_property
    def game(self) -> AnyGame:
        return self.chronicle.game(self.standing, self.viewer)

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.edition.rules, self.game)

    def view(self, subject: Subject) -> Any:
        if ledger := self.edition.ledgers.get(subject.kind):
            return subjects.plain(ledger(self.facts()))
        own = subjects.view(self.edition, self.game, subject)
        if subject.kind != subjects.TABLE:
            return own
        standing = self.standing
        return (
            subjects.table_view(self.game, standing.table, self.chronicle.started.rules, standing.head.number)
            | own
        )

    def panels(self) -> list[Panel]:
        """The table, then the sheets of the scene's cast."""
        cast = sorted(self.game.cast(), key=lambda character: not character.pc)
        return [*self.edition.panels(self.game), *(self.edition.sheet(self.game, each) for each in cast)]

    def owed(self) -> tuple[Debt, ...]:
        return debts(self.edition.rules, self.game, self.standing.table, self.viewer)

    def steps(self) -> Iterator[Step]:
        """The steps that stand, from the first."""
        return (
            step for entry in self.chronicle.story(self.standing.head.number) for step in entry.game_steps
        )

    def facts(self) -> Iterator[Fact[Any]]:
        game = self.chronicle.games.opening
        for step in self.steps():
            for event, audience in step.events:
                if self.viewer.hears(audience):
                    game = event.evolve(game)
                    yield Fact(step.number, event, game)

    def sessions(self) -> list[range]:
        """The entries of each game session, from its start to its end or the latest entry."""
        head = self.standing.head.number
        spans: list[range] = []
        for step in self.steps():
            for event, _ in step.events:
                if isinstance(event, SessionStarted):
                    spans.append(range(entry_of(step.number), head + 1))
                elif isinstance(event, SessionEnded):
                    spans[-1] = range(spans[-1].start, entry_of(step.number) + 1)
        return spans

    def session(self, number: int) -> range:
        spans = self.sessions()
        if not 1 <= number <= len(spans):
            raise Unknown(
                "unknown_session", f"There is no game session {number}.", f"There are {len(spans)}."
            )
        return spans[number - 1]

    def why(self, subject: Subject, path: list[str]) -> list[Cause]:
        subjects.follow(subjects.view(self.edition, self.game, subject), path)
        return causes(self.edition, self.chronicle.games.opening, self.steps(), self.viewer, subject, path)

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        """A stretch of the log, marked as struck or standing at this reader's entry."""
        chronicle = self.chronicle
        if first > last:
            return
        struck = chronicle.indexes.struck(first, last, self.standing.head.number)
        table = chronicle.indexes.table(first - 1)
        position, game = 0, chronicle.games.opening
        for written in chronicle.journal.entries(first, last):
            if written.base != position:
                game = chronicle.games.at(written.base, self.viewer)
            table = written.evolve_table(table)
            entry, game = read_entry(self.edition, written, game, self.viewer)
            position = written.number if written.moves else written.base
            yield replace(
                entry,
                struck=written.number in struck,
                struck_by=struck.get(written.number),
                difference=self._rewound(written),
                owed=debts(self.edition.rules, game, table, self.viewer),
            )

    def reply(self, written: Written) -> Entry:
        """The entry that this reader stands at, given in full so that it need not be read back."""
        base = self.chronicle.games.at(written.base, self.viewer)
        entry, game = read_entry(self.edition, written, base, self.viewer)
        owed = debts(self.edition.rules, game, self.standing.table, self.viewer)
        return replace(entry, difference=self._rewound(written), owed=owed)

    def _rewound(self, written: Written) -> Difference | None:
        if written.rewind is None:
            return None
        return Reader(self.chronicle, self.chronicle.standing_at(written.number - 1), self.viewer).difference(
            written
        )

    def difference(self, entry: Draft, unseen_from: str | None = None) -> Difference:
        """What an entry changes, if it is the next after this reader's."""
        edition, viewer, games = self.edition, self.viewer, self.chronicle.games
        base = games.at(entry.base, viewer)
        after = evolve(base, entry.events, viewer)
        found = Difference(unseen_from=unseen_from)
        if unseen_from is None:
            owed = debts(edition.rules, after, self.standing.table, viewer)
            found = Difference(changes=difference.changes(edition, self.game, after), owed=owed)
        if not isinstance(entry.rewind, Overruled):
            texts = difference.retold(edition, base, entry.steps, viewer) if entry.rewind is None else {}
            return replace(
                found, outcomes=tuple(difference.Outcome(k, None, v) for k, v in texts.items() if v)
            )
        old = list(self.chronicle.lineage(self.standing.head.number, entry.base + 1))[::-1]
        old_steps = [step for each in old for step in each.game_steps]
        was = difference.retold(edition, games.at(old[0].base, viewer), old_steps, viewer) if old else {}
        now = difference.retold(edition, base, entry.game_steps, viewer)
        return replace(
            found,
            outcomes=difference.outcomes(was, now, entry),
            dropped=difference.dropped(was, entry, viewer),
            rejudged=entry.rewind.rejudged,
        )
