"""The engine's own projections: rows that are worked out from the standing moves, and kept by their places."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable
from itertools import takewhile
from operator import itemgetter
from typing import Any, Generic, TypeVar

from msgspec import Struct

from fatelog.domain.core import Seat
from fatelog.projections.core.story import StoryStep

from ..storage.log import CampaignLog
from .places import moves, same_moves_through

R = TypeVar("R")
_FIRST_STRETCH = 256
"""How many entries are read first, going backwards. Each stretch then doubles what has been read."""


class _Kept(Struct, frozen=True):
    """The rows of the places after `after`, as the story stood at entry `head`."""

    head: int
    after: int
    rows: list[tuple[int, Any]]


class Rows(Generic[R]):
    """What a process has worked out is kept with the open campaign, for each seat apart."""

    def __init__(
        self,
        log: CampaignLog,
        viewer: Seat,
        key: Hashable,
        work_out: Callable[[Iterable[StoryStep]], Iterable[tuple[int, R]]],
    ) -> None:
        """`work_out` gives each row with its place. It may be given any stretch, so a row follows from one move."""
        self._log = log
        self._viewer = viewer
        self._key = key, viewer.gm or viewer.identity
        self._work_out = work_out

    def all(self) -> list[R]:
        return _without_places(self._keep(self._back_to(self._current(), 0)))

    def latest(self, enough: Callable[[list[R]], bool]) -> list[R]:
        """The last rows, read backwards until they are `enough` or there are no more."""
        kept, head = self._current(), self._log.head
        while kept.after and not enough(_without_places(kept)):
            kept = self._back_to(kept, max(0, kept.after - max(_FIRST_STRETCH, head - kept.after)))
        return _without_places(self._keep(kept))

    def _current(self) -> _Kept:
        log = self._log
        kept: _Kept | None = log.projections.get(self._key)
        if kept and kept.head == log.head:
            return kept
        if kept is None or (keep := same_moves_through(log.at(kept.head), log)) <= kept.after:
            return _Kept(log.head, log.head, [])
        rows = kept.rows[: bisect_right(kept.rows, keep, key=itemgetter(0))]
        return _Kept(log.head, kept.after, rows + self._between(keep, log.head))

    def _back_to(self, kept: _Kept, after: int) -> _Kept:
        return _Kept(kept.head, after, self._between(after, kept.after) + kept.rows)

    def _between(self, after: int, last: int) -> list[tuple[int, R]]:
        if after >= last:
            return []
        stretch = takewhile(lambda move: move.entry <= last, moves(self._log, self._viewer, after))
        return list(self._work_out(stretch))

    def _keep(self, kept: _Kept) -> _Kept:
        """A look at the past does not replace what is known of the present."""
        known = self._log.projections.get(self._key)
        if known is None or known.head <= kept.head:
            self._log.projections.put(self._key, kept)
        return kept


def _without_places(kept: _Kept) -> list[Any]:
    return [row for _, row in kept.rows]
