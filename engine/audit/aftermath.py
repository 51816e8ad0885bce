"""Telling a second forgery from an honest entry that only comes after a first."""

from contextlib import suppress

from fatelog.domain.campaign.entry import StoredEntry
from fatelog.domain.campaign.step import evolve
from fatelog.domain.core import AnyGame
from fatelog.domain.core.seat import GM

from ..storage.log import CampaignLog
from .entries import check_on
from .findings import UNFIT, Fault
from .rebuilding import Recorded
from .steps import StepCheck


class Aftermath:
    """After a faulty entry, keeps the game as the rules would have had it, until history is rewound."""

    def __init__(self) -> None:
        self.cause: int | None = None
        """The latest faulty move."""
        self._due: AnyGame | None = None

    def begin(self, log: CampaignLog, entry: StoredEntry, fault: Fault) -> None:
        """Take a faulty entry."""
        if not (entry.moves or entry.rewind):
            return
        before, self._due, self.cause = self._due, None, entry.number
        if fault.again and not entry.rewind and entry.base == log.position:
            with suppress(*UNFIT):
                events = (each for step in fault.again for each in step.events)
                self._due = evolve(before or log.game(GM), events, GM)

    def follow(self, entry: StoredEntry) -> None:
        """Take an entry that is not faulty."""
        before, self._due = self._due, None
        if before and not entry.rewind:
            with suppress(*UNFIT):
                self._due = evolve(before, entry.events, GM)

    def clears(self, check: StepCheck, recorded: Recorded) -> bool:
        """Whether an entry that does not follow from the log's game would, but for the earlier fault."""
        entry = recorded.entry
        if self._due is None or entry.rewind or recorded.unseen or entry.base != check.log.position:
            return False
        try:
            check_on(check, entry, self._due)
        except (Fault, *UNFIT):
            return False
        return True
