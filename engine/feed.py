"""Every campaign of a store in one feed. An idle campaign is only a number here, and is not loaded."""

import time
from collections import OrderedDict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from threading import Lock

from fatelog.domain.core import FatelogError, StorageError, Unknown
from fatelog.domain.core.seat import GM
from fatelog.projections.log.entry import Entry

from .diagnostics import Log, warn
from .following.follower import Follower
from .following.subscriptions import page_after
from .following.watcher import RETRY_SECONDS
from .runtime import Runtime
from .storage.entries import lengths
from .storage.log import CampaignLog
from .storage.repository import CampaignRepository

_KEPT_LOADED = 64
_LONGEST_RETRY_SECONDS = 60

News = tuple[CampaignRepository, Entry]


class Feed(Follower[News]):
    """Entries as the GM reads them, in order within each campaign. Campaigns take turns, a page at a time."""

    def __init__(self, runtime: Runtime, after: Mapping[str, int]) -> None:
        """`after` has the last entry taken of each campaign, by id. Any other is read from its first."""
        super().__init__()
        self._runtime = runtime
        self._after = dict(after)
        self._names: dict[str, str] = {}
        self._lock = Lock()
        self._turns: dict[str, None] = {}
        """The campaigns that may have news, in the order in which they will be read."""
        self._retries: dict[str, tuple[float, float]] = {}
        """For each campaign that could not be read, when to try again and how long that wait is."""
        self._loaded: OrderedDict[str, CampaignRepository] = OrderedDict()
        self._begun = False
        runtime.watcher.add(self)
        if runtime.watcher.closed:
            self.close()

    def close(self) -> None:
        self._runtime.watcher.remove(self)
        super().close()

    def announce(self, campaign_id: str) -> None:
        self._queue([campaign_id])

    def check(self, campaign_ids: Collection[str] | None) -> int:
        if campaign_ids is None:
            self._names = {claim.id: claim.name for claim in self._runtime.catalogue.all()}
            heads = lengths(self._runtime.database, self._names)
            campaign_ids = [id for id, head in heads.items() if head != self._after.get(id, 0)]
        now, retries = time.monotonic(), self._retries.copy()
        self._queue(id for id in (*campaign_ids, *retries) if id not in retries or retries[id][0] <= now)
        return len(self._names)

    def _queue(self, campaign_ids: Iterable[str]) -> None:
        if turns := dict.fromkeys(campaign_ids):
            with self._lock:
                self._turns |= turns
            self.wake()

    def _is_behind(self) -> bool:
        return bool(self._turns) or not self._begun

    def _last_look(self) -> list[News]:
        self._begun = False
        return super()._last_look()

    def _read(self) -> list[News]:
        if not self._begun:
            self._begun = True
            with suppress(StorageError):  # The watcher checks everything once an outage is over.
                self.check(None)
        while self._turns and not self.closed:
            with self._lock:
                del self._turns[id := next(iter(self._turns))]
            try:
                news = self._page(id)
            except Exception as error:  # One campaign's trouble must not silence the others.
                self._try_later(id, error)
                continue
            self._retries.pop(id, None)
            if news:
                return news
        return []

    def _page(self, id: str) -> list[News]:
        runtime, after = self._runtime, self._after.get(id, 0)
        if runtime.length(id) == after:
            return []
        try:
            repository = self._loaded[id] = runtime.open(runtime.catalogue.with_id(id, self._names.get(id)))
        except Unknown:
            self._loaded.pop(id, None)  # It has been deleted.
            return []
        self._names[id] = repository.name
        self._loaded.move_to_end(id)
        if len(self._loaded) > _KEPT_LOADED:
            self._loaded.popitem(last=False)
        log = CampaignLog(repository, repository.latest)
        entries = page_after(runtime.view(log, GM), after)
        # A restored backup may end before the last entry taken. Play goes on from there.
        self._after[id] = min(log.head, after + len(entries))
        if self._after[id] < log.head:
            self._queue([id])
        return [(repository, entry) for entry in entries]

    def _try_later(self, id: str, error: Exception) -> None:
        wait = RETRY_SECONDS
        if id in self._retries:
            wait = min(2 * self._retries[id][1], _LONGEST_RETRY_SECONDS)
        elif not isinstance(error, FatelogError):
            Log(campaign=id).error("entry_not_shown", error)
        elif not self.closed:
            warn("feed_waits", f"The feed cannot read the campaign {id}, and will try again. {error.message}")
        self._retries[id] = time.monotonic() + wait, wait
