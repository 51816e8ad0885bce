"""Who is asking, and at which table."""

from dataclasses import dataclass
from functools import cached_property

from fatelog.engine.api import Campaign, NotAllowed, Unknown

from ..tables import Table, Tables
from ..users import user_key


@dataclass
class Visit:
    """One interaction. Its campaigns wait for the store, so they are read off the event loop."""

    tables: Tables
    channel: int
    user: int
    key: str
    """The interaction's id, so that one which is delivered twice makes one entry."""

    @cached_property
    def table(self) -> Table:
        if table := self.tables.at(self.channel):
            return table
        raise Unknown(
            "no_table",
            "No campaign is played here.",
            "Somebody who may manage this channel can begin one with `/fatelog start`.",
        )

    @cached_property
    def whole(self) -> Campaign:
        """From the GM's seat, whoever is asking: for seating people, and never for showing."""
        return self.tables.campaign(self.table)

    @cached_property
    def seated(self) -> Campaign | None:
        whole = self.whole
        try:
            return whole.as_user(user_key(self.user))
        except Unknown:
            return None

    @property
    def campaign(self) -> Campaign:
        """From this user's own seat."""
        if self.seated is None:
            raise NotAllowed("no_seat", "You have no seat at this table.")
        return self.seated

    @property
    def reader(self) -> Campaign:
        """The same, or for somebody with no seat, what the channel can see."""
        return self.seated or self.whole.as_spectator()

    def as_gm(self) -> Campaign:
        if not self.campaign.seat.gm:
            raise NotAllowed("gm_only", "Only the GM may do that.")
        return self.campaign
