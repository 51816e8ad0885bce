"""A fold of the events that stand, kept in memory."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from threading import Lock
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from fatelog.domain.core import Malformed

from .story.checkpoints import checkpoint_of, still_good
from .story.events import StoryEvent, events_by_place
from .view import CampaignView

S = TypeVar("S")
_CLOSEST = 8
"""How many entries apart the latest copies are taken."""


class _Saved(Struct, frozen=True):
    checkpoint: str
    states: list[tuple[int, Any]]


class Projection(Generic[S]):
    """Get one from `Campaign.projection`. It may be shared between threads.

    It keeps a few copies of its state, ever further apart, and after an undo or a ruling folds on from the nearest.
    """

    def __init__(
        self,
        look: Callable[[], CampaignView],
        initial: S,
        evolve: Callable[[S, StoryEvent], S],
        saved: Mapping[str, Any] | None,
    ) -> None:
        self._look = look
        self._evolve = evolve
        self._lock = Lock()
        self._checkpoint: str | None = None
        self._copies = {0: deepcopy(initial)}
        """By the last place that each has taken in. `evolve` is never given one, so it may change its state."""
        self._latest: tuple[int, S] | None = None
        if saved is not None:
            self._resume(saved)

    @property
    def state(self) -> S:
        """As of the latest entry, whichever process made it. It is not a copy, so leave it unchanged."""
        with self._lock:
            return self._catch_up()[1]

    def save(self) -> dict[str, Any]:
        """What `Campaign.projection` resumes from. It can be written as JSON if the state can."""
        with self._lock:
            head, state = self._catch_up()
            states = [[place, each] for place, each in (self._copies | {head: state}).items() if place]
            return {"checkpoint": self._checkpoint, "states": deepcopy(states)}

    def _resume(self, saved: Mapping[str, Any]) -> None:
        try:
            found = msgspec.convert(saved, _Saved)
        except msgspec.ValidationError as error:
            raise Malformed("bad_checkpoint", f"That is not what a projection saved: {error}.") from None
        self._checkpoint = found.checkpoint
        self._copies |= deepcopy(found.states)

    def _catch_up(self) -> tuple[int, S]:
        view = self._look()
        log, viewer = view.log, view.viewer
        checkpoint = checkpoint_of(log, viewer)
        if self._latest and checkpoint == self._checkpoint:
            return self._latest
        keep = still_good(log, viewer, self._checkpoint)
        self._copies = copies = {place: each for place, each in self._copies.items() if place <= keep}
        # If `evolve` raises, the copies are still right, and the half-changed state is not used again.
        latest, self._latest, self._checkpoint = self._latest, None, checkpoint
        after, state = (
            latest if latest and latest[0] <= keep else deepcopy((max(copies), copies[max(copies)]))
        )
        wanted = _places_to_copy(log.head)
        due = sorted((place for place in wanted if place > after), reverse=True)
        for place, event in events_by_place(log, viewer, after):
            while due and due[-1] < place:
                copies[due.pop()] = deepcopy(state)
            state = self._evolve(state, event)
        copies |= {place: deepcopy(state) for place in due}
        self._copies = {place: each for place, each in copies.items() if place in wanted}
        self._latest = log.head, state
        return self._latest


def _places_to_copy(head: int) -> set[int]:
    """The last two multiples of 8, of 32, of 128 and so on. As the log grows, no earlier place is ever added."""
    places, apart = {0}, _CLOSEST
    while apart <= head:
        places |= {head // apart * apart, (head // apart - 1) * apart}
        apart *= 4
    return places
