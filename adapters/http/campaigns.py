"""The campaigns that a server keeps in memory."""

import time
from collections import OrderedDict
from threading import Lock

from fatelog.engine.api import Campaign, Store, access, stores
from fatelog.engine.api.text import folded

from . import limits


class LoadedCampaign:
    def __init__(self, campaign: Campaign, rate: int) -> None:
        self.campaign = campaign
        self.allowance = limits.Allowance(rate)
        self.used = time.monotonic()


class LoadedCampaigns:
    """Those used lately. One that is dropped loses nothing, and is loaded again when it is wanted."""

    def __init__(self, store: Store, rate: int) -> None:
        self._store = store
        self._rate = rate
        self._lock = Lock()
        self._loaded: OrderedDict[str, LoadedCampaign] = OrderedDict()

    def admit(self, name: str, token: str, player: str | None) -> access.Guest:
        key = folded(name)
        if (kept := self._loaded.get(key)) and stores.is_rolled_back(kept.campaign):
            with self._lock:
                self._loaded.pop(key, None)
        loaded = self._loaded.get(key) or LoadedCampaign(
            access.load_for(self._store, name, token), self._rate
        )
        guest = access.admit(loaded.campaign, token, player)
        self._keep(key, loaded).allowance.spend(limits.payer(guest))
        return guest

    def _keep(self, key: str, loaded: LoadedCampaign) -> LoadedCampaign:
        with self._lock:
            loaded = self._loaded.setdefault(key, loaded)
            loaded.used = time.monotonic()
            self._loaded.move_to_end(key)
            if len(self._loaded) > limits.IDLE_CAMPAIGNS:
                self._loaded.popitem(last=False)
        return loaded

    def sweep(self) -> None:
        since = time.monotonic() - limits.IDLE_SECONDS
        with self._lock:
            while self._loaded and next(iter(self._loaded.values())).used < since:
                self._loaded.popitem(last=False)
