"""Records in memory, alone or laid over another store."""

from bisect import bisect_right, insort
from collections.abc import Iterator, Sequence
from operator import attrgetter
from threading import RLock
from typing import Any

from eventsourcing.persistence import AggregateRecorder, IntegrityError, StoredEvent

from ..database import Anchor, Recorder, RolledBack

_VERSION = attrgetter("originator_version")


class MemoryRecorder(Recorder):
    """eventsourcing's own scans a whole stream for each read. This one bisects."""

    def __init__(self) -> None:
        self._streams: dict[Any, list[StoredEvent]] = {}
        self._lock = RLock()
        self._appends = 0

    def insert_events(
        self, stored_events: Sequence[StoredEvent], *, after: Anchor | None = None, **kwargs: Any
    ) -> None:
        if len({(each.originator_id, each.originator_version) for each in stored_events}) < len(
            stored_events
        ):
            raise IntegrityError
        with self._lock:
            for each in stored_events:
                if self._range(each.originator_id, each.originator_version - 1, each.originator_version)[1]:
                    raise IntegrityError
            if after:
                stream, places = self._range(after.stream, after.version - 1, after.version)
                if not (places and stream[places[0]].state.startswith(after.beginning)):
                    raise RolledBack
            for each in stored_events:
                insort(self._streams.setdefault(each.originator_id, []), each, key=_VERSION)
            self._appends += 1

    def erase(self, prefix: str | None, rows: Sequence[StoredEvent], adding: Sequence[StoredEvent]) -> None:
        with self._lock:
            before = self._streams
            self._streams = {
                name: [each for each in stream if each not in rows]
                for name, stream in before.items()
                if prefix is None or not name.startswith(prefix)
            }
            try:
                self.insert_events(adding)
            except IntegrityError:
                self._streams = before
                raise

    def written_since(self, mark: object) -> tuple[object, set[str] | None]:
        appends = self._appends
        return appends, set() if appends == mark else None

    def dump(self, prefix: str) -> Iterator[StoredEvent]:
        with self._lock:
            return iter(
                [row for name, rows in self._streams.items() if name.startswith(prefix) for row in rows]
            )

    def select_events(
        self,
        originator_id: Any,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        with self._lock:
            stream, places = self._range(originator_id, gt, lte)
            return [stream[place] for place in (places[::-1] if desc else places)[:limit]]

    def _range(self, name: Any, gt: int | None, lte: int | None) -> tuple[list[StoredEvent], range]:
        stream = self._streams.get(name, [])
        first = 0 if gt is None else bisect_right(stream, gt, key=_VERSION)
        return stream, range(first, len(stream) if lte is None else bisect_right(stream, lte, key=_VERSION))


class Overlay(MemoryRecorder):
    """Reads see the store beneath. Writes wait here, to be appended to it all at once or not at all."""

    def __init__(self, beneath: AggregateRecorder) -> None:
        super().__init__()
        self._beneath = beneath
        self.waiting: list[StoredEvent] = []
        self.after: Anchor | None = None
        """What the waiting rows build on, in the store beneath."""

    def insert_events(
        self, stored_events: Sequence[StoredEvent], *, after: Anchor | None = None, **kwargs: Any
    ) -> None:
        super().insert_events(stored_events)
        if not self.waiting:
            self.after = after
        self.waiting += stored_events

    def select_events(
        self,
        originator_id: Any,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        own = super().select_events(originator_id, gt=gt, lte=lte, desc=desc, limit=limit)
        below = self._beneath.select_events(originator_id, gt=gt, lte=lte, desc=desc, limit=limit)
        merged = {each.originator_version: each for each in (*below, *own)}
        return sorted(merged.values(), key=_VERSION, reverse=desc)[:limit]
