"""Reading on from where a program's own projection left off."""

import re
from collections.abc import Iterator

from msgspec import Struct

from fatelog.domain.core import Malformed, Seat

from ..storage.database import hashed_key
from ..storage.log import CampaignLog
from .events import StoryEvent, events_by_place
from .places import same_through

_CHECKPOINT = re.compile("([1-9][0-9]{0,15})-[0-9a-f]{16}")


class EventUpdate(Struct, frozen=True):
    """What brings a projection up to date: forget each place after `keep`, take in `events`, save `checkpoint`."""

    keep: int
    events: Iterator[tuple[int, StoryEvent]]
    """Each with its place in the story. They can be read once."""
    checkpoint: str


def events_since(log: CampaignLog, viewer: Seat, checkpoint: str | None) -> EventUpdate:
    keep = still_good(log, viewer, checkpoint)
    return EventUpdate(keep, events_by_place(log, viewer, keep), checkpoint_of(log, viewer))


def checkpoint_of(log: CampaignLog, viewer: Seat) -> str:
    """An entry's number, and a digest of the log up to there and of whose eyes read it."""
    return f"{log.head}-{hashed_key(f'{log.hash} {viewer.gm or viewer.identity}')[:16]}"


def still_good(log: CampaignLog, viewer: Seat, checkpoint: str | None) -> int:
    """The last place through which what was read at a checkpoint still stands.

    None of it does if it was read from another seat or campaign, or if a restored backup has taken it away.
    """
    if checkpoint is None:
        return 0
    if not (isinstance(checkpoint, str) and (found := _CHECKPOINT.fullmatch(checkpoint))):
        raise Malformed(
            "bad_checkpoint", "That is not a checkpoint that fatelog gave.", "None starts afresh."
        )
    if int(found[1]) > log.head or checkpoint != checkpoint_of(then := log.at(int(found[1])), viewer):
        return 0
    return same_through(then, log, viewer)
