"""A campaign at one entry, as one viewer may read it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from fatelog.domain.campaign.entry import EntryDraft, StoredEntry, entry_of
from fatelog.domain.campaign.step import Step, evolve
from fatelog.domain.core import AnyGame, Seat, Unknown
from fatelog.domain.language.scope import Scope
from fatelog.domain.shared.story import SessionEnded, SessionStarted
from fatelog.domain.table.history import Overruled
from fatelog.projections.core import subjects
from fatelog.projections.core.debts import Debt, debts
from fatelog.projections.core.panels import Panel
from fatelog.projections.core.plugin import Fact
from fatelog.projections.core.subjects import Subject
from fatelog.projections.log import difference
from fatelog.projections.log.difference import Difference
from fatelog.projections.log.entry import Entry, read_entry
from fatelog.projections.log.why import Cause, causes

from .storage.repository import CampaignRepository, Checkpoint


class CampaignView:
    """Every projection starts from `game`, which for a player is folded from public events alone."""

    def __init__(self, repository: CampaignRepository, checkpoint: Checkpoint, viewer: Seat) -> None:
        self.repository = repository
        self.plugin = repository.plugin
        self.checkpoint = checkpoint
        self.viewer = viewer

    @cached_property
    def game(self) -> AnyGame:
        return self.repository.game(self.checkpoint, self.viewer)

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.plugin.rules, self.game)

    def view(self, subject: Subject) -> Any:
        if ledger := self.plugin.ledgers.get(subject.kind):
            return subjects.plain(ledger(self.facts()))
        own = subjects.view(self.plugin, self.game, subject)
        if subject.kind != subjects.TABLE:
            return own
        checkpoint = self.checkpoint
        return (
            subjects.table_view(
                self.game, checkpoint.table, self.repository.started.rules, checkpoint.head.number
            )
            | own
        )

    def panels(self) -> list[Panel]:
        """The table, then the sheets of the scene's cast."""
        cast = sorted(self.game.cast(), key=lambda character: not character.pc)
        return [*self.plugin.panels(self.game), *(self.plugin.sheet(self.game, each) for each in cast)]

    def owed(self) -> tuple[Debt, ...]:
        return debts(self.plugin.rules, self.game, self.checkpoint.table, self.viewer)

    def steps(self) -> Iterator[Step]:
        """The steps that stand, from the first."""
        return (
            step for entry in self.repository.story(self.checkpoint.head.number) for step in entry.game_steps
        )

    def facts(self) -> Iterator[Fact[Any]]:
        game = self.repository.states.opening
        for step in self.steps():
            for event, audience in step.events:
                if self.viewer.hears(audience):
                    game = event.evolve(game)
                    yield Fact(step.number, event, game)

    def sessions(self) -> list[range]:
        """The entries of each game session, from its start to its end or the latest entry."""
        head = self.checkpoint.head.number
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
        subjects.follow(subjects.view(self.plugin, self.game, subject), path)
        return causes(self.plugin, self.repository.states.opening, self.steps(), self.viewer, subject, path)

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        """A stretch of the log, marked as struck or standing at this reader's entry."""
        repository = self.repository
        if first > last:
            return
        struck = repository.indexes.struck(first, last, self.checkpoint.head.number)
        table = repository.indexes.table(first - 1)
        position, game = 0, repository.states.opening
        for written in repository.entries.entries(first, last):
            if written.base != position:
                game = repository.states.at(written.base, self.viewer)
            table = written.evolve_table(table)
            entry, game = read_entry(self.plugin, written, game, self.viewer)
            position = written.number if written.moves else written.base
            yield replace(
                entry,
                struck=written.number in struck,
                struck_by=struck.get(written.number),
                difference=self._rewound(written),
                owed=debts(self.plugin.rules, game, table, self.viewer),
            )

    def reply(self, written: StoredEntry) -> Entry:
        """The entry that this reader stands at, given in full so that it need not be read back."""
        base = self.repository.states.at(written.base, self.viewer)
        entry, game = read_entry(self.plugin, written, base, self.viewer)
        owed = debts(self.plugin.rules, game, self.checkpoint.table, self.viewer)
        return replace(entry, difference=self._rewound(written), owed=owed)

    def _rewound(self, written: StoredEntry) -> Difference | None:
        if written.rewind is None:
            return None
        return CampaignView(
            self.repository, self.repository.checkpoint_at(written.number - 1), self.viewer
        ).difference(written)

    def difference(self, entry: EntryDraft, unseen_from: str | None = None) -> Difference:
        """What an entry changes, if it is the next after this reader's."""
        plugin, viewer, games = self.plugin, self.viewer, self.repository.states
        base = games.at(entry.base, viewer)
        after = evolve(base, entry.events, viewer)
        found = Difference(unseen_from=unseen_from)
        if unseen_from is None:
            owed = debts(plugin.rules, after, self.checkpoint.table, viewer)
            found = Difference(changes=difference.changes(plugin, self.game, after), owed=owed)
        if not isinstance(entry.rewind, Overruled):
            texts = difference.narrated(plugin, base, entry.steps, viewer) if entry.rewind is None else {}
            return replace(
                found, outcomes=tuple(difference.Outcome(k, None, v) for k, v in texts.items() if v)
            )
        old = list(self.repository.lineage(self.checkpoint.head.number, entry.base + 1))[::-1]
        old_steps = [step for each in old for step in each.game_steps]
        was = difference.narrated(plugin, games.at(old[0].base, viewer), old_steps, viewer) if old else {}
        now = difference.narrated(plugin, base, entry.game_steps, viewer)
        return replace(
            found,
            outcomes=difference.outcomes(was, now, entry),
            dropped=difference.dropped(was, entry, viewer),
            rejudged=entry.rewind.rejudged,
        )
