"""Which campaign is played in which channel."""

import secrets
import time
from collections import OrderedDict
from hashlib import sha256
from threading import RLock

from msgspec import Struct
from msgspec.structs import replace

from fatelog.engine.api import Campaign, Refused, Store, Unknown
from fatelog.engine.api.records import records

CODE_HOURS = 24
_CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
_KEPT_LOADED = 64


class Table(Struct, frozen=True):
    """A campaign's stay in a channel or a thread."""

    number: int
    channel: int
    campaign: str
    """Its id, which a new name does not change."""
    first: int
    """The first entry that belongs in the channel."""
    ended: bool = False


class Tables:
    """A channel has one campaign, and a campaign one channel. All but `at` and `all` may wait for the store."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.changing = RLock()
        """Held while a table or its seats change."""
        self._records = records(store, "discord:tables", Table)
        self._by_channel: dict[int, Table] = {}
        self._loaded: OrderedDict[str, Campaign] = OrderedDict()

    def read(self) -> None:
        self._by_channel = {each.channel: each for each in self._records.since(0) if not each.ended}

    def all(self) -> list[Table]:
        return list(self._by_channel.values())

    def at(self, channel: int | None) -> Table | None:
        return self._by_channel.get(channel or 0)

    def campaign(self, table: Table) -> Campaign:
        """From the GM's seat. It is asked for afresh each time, in case a backup has been restored."""
        campaign = self.store.load(id=table.campaign)
        # The engine keeps a campaign in memory only while somebody holds it.
        self._loaded.pop(table.campaign, None)
        self._loaded[table.campaign] = campaign
        if len(self._loaded) > _KEPT_LOADED:
            self._loaded.popitem(last=False)
        return campaign

    def require_free(self, channel: int) -> None:
        if self.at(channel):
            raise Refused(
                "channel_taken",
                "A campaign is already played here. Use another channel or a thread, or `/fatelog detach` first.",
            )

    def begin(self, channel: int, campaign: Campaign) -> Table:
        """The campaign leaves any other channel. Its past stays out of this one."""
        with self.changing:
            self.require_free(channel)
            for other in self.all():
                if other.campaign == campaign.id:
                    self.end(other)
            last = self._records.last()
            table = Table(last.number + 1 if last else 1, channel, campaign.id, campaign.head)
            self._records.put(table.number, table)
            self._by_channel = self._by_channel | {channel: table}
            return table

    def end(self, table: Table) -> None:
        with self.changing:
            if self.at(table.channel) == table:
                self._records.put(table.number, replace(table, ended=True), replacing=table)
                self._by_channel = {key: each for key, each in self._by_channel.items() if each != table}


class _Code(Struct, frozen=True):
    campaign: str
    expires: float


def issue_code(store: Store, campaign: Campaign) -> str:
    """A code that attaches a campaign to a channel, once. Only its hash is kept."""
    code = "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(4))
    records(store, _code_name(code), _Code).put(0, _Code(campaign.id, time.time() + CODE_HOURS * 3600))
    return code


def redeem_code(store: Store, code: str) -> Campaign:
    kept = records(store, _code_name(code), _Code)
    if (found := kept.get(0)) is None or found.expires < time.time():
        raise bad_code()
    kept.put(0, replace(found, expires=0.0), replacing=found)
    return store.load(id=found.campaign)


def bad_code() -> Unknown:
    return Unknown("bad_code", "That code opens no campaign. It may have been used, or be over a day old.")


def _code_name(code: str) -> str:
    letters = "".join(filter(str.isalnum, code.upper()))
    return f"discord:code:{sha256(letters.encode()).hexdigest()}"
