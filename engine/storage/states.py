"""The game at any position, as the GM or as the players know it."""

from msgspec import Struct

from fatelog.domain.campaign.entry import EntryDraft
from fatelog.domain.campaign.step import evolve
from fatelog.domain.core import AnyGame, Seat
from fatelog.domain.core.seat import EVERYONE, ONLOOKER

from .database import Damaged
from .entries import EntryStore
from .indexes import Indexes
from .snapshots import Snapshots

SNAPSHOT_EVERY = 200
"""Events."""
MISFITS = (LookupError, AttributeError, TypeError, ValueError, AssertionError, StopIteration)
"""What an event raises when the game lacks what it speaks of."""
_REMEMBERED = 16


class _Known(Struct, frozen=True):
    position: int
    game: AnyGame
    depth: int
    """Events since a snapshot."""


class StateCache:
    """Folds events into games, and keeps the latest few. A position's game never changes, so none goes stale."""

    def __init__(self, entries: EntryStore, indexes: Indexes, snapshots: Snapshots, opening: AnyGame) -> None:
        self._entries = entries
        self._indexes = indexes
        self._snapshots = snapshots
        self.opening = opening
        self._known: dict[bool, dict[int, _Known]] = {True: {}, False: {}}

    def at(self, position: int, viewer: Seat) -> AnyGame:
        return self._find(position, viewer.gm).game if position else self.opening

    def advance(self, number: int, entry: EntryDraft, game: AnyGame) -> None:
        """Take note of an entry just committed, and of the GM's game after it."""
        depth = self._find(entry.base, True).depth + sum(len(step.events) for step in entry.steps)
        if seen := self._known[False].get(entry.base):
            self._remember(_Known(number, evolve(seen.game, entry.events, ONLOOKER), 0), False)
        if depth >= SNAPSHOT_EVERY:
            self._snapshots.save(number, game, self.at(number, ONLOOKER))
            depth = 0
        self._remember(_Known(number, game, depth), True)

    def _find(self, position: int, gm: bool) -> _Known:
        return self._known[gm].get(position) or self._remember(self._fold(position, gm), gm)

    def _remember(self, known: _Known, gm: bool) -> _Known:
        # Replaced, never changed, so that readers on other threads need no lock.
        recent = list(self._known[gm].items())[1 - _REMEMBERED :]
        self._known[gm] = dict([*recent, (known.position, known)])
        return known

    def _fold(self, position: int, gm: bool) -> _Known:
        game, depth = self.opening, 0
        runs = []
        for first, last in self._indexes.lineage(position):
            if start := self._nearest(first, last, gm):
                game, depth = start.game, start.depth
                runs.append((start.position + 1, last))
                break
            runs.append((first, last))
        for first, last in reversed(runs):
            game, count = self.replay(game, first, last, gm)
            depth += count
        return _Known(position, game, depth)

    def replay(self, game: AnyGame, first: int, last: int, gm: bool) -> tuple[AnyGame, int]:
        """Fold a run of entries from storage, and count their events."""
        count = 0
        try:
            for record in self._entries.events(first, last):
                count += 1
                if gm or record.audience == EVERYONE:
                    game = record.data.evolve(game)
        except MISFITS as error:
            raise Damaged(f"an event of entries {first} to {last} does not fit the game before it") from error
        return game, count

    def _nearest(self, first: int, last: int, gm: bool) -> _Known | None:
        known = self._known[gm]
        best = max((position for position in known if first <= position <= last), default=0)
        if best and last - best < SNAPSHOT_EVERY // 10:
            return known[best]
        if snapshot := self._snapshots.latest(max(first, best + 1), last, gm):
            return _Known(*snapshot, 0)
        return known.get(best)
