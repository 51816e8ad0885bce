"""The GM's corrections to stress and hits."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from fatelog.domain.core import Refused
from fatelog.domain.language.kinds import value_of

from ..fate_common.scene.conflicts import require_standing
from ..fate_common.sheets.adjustments import Adjuster, Correction, common_fields
from .harm.stress import HitCancelled, HitDealt
from .state import Hit, StandardGame


class StressAdjuster(Adjuster):
    def fields(self) -> dict[str, Correction]:
        state: StandardGame = self.play.state
        fields = super().fields() | {"hit": self._hit}
        for track in state.settings.tracks if self.sheet.size is None else ():
            boxes = state.boxes(self.sheet, track)
            least = max(self.sheet.marked.get(track, ()), default=0)
            fields[f"tracks.{track}.boxes"] = self.counter(boxes, least, 100)
            fields[f"tracks.{track}.marked"] = partial(self._marked, boxes)
        return fields

    def _marked(self, boxes: int, value: str) -> None:
        marked = value_of(value)
        if not isinstance(marked, list) or not all(type(box) is int and 1 <= box <= boxes for box in marked):
            message = f"{self.field} is a list of box numbers from 1 to {boxes}."
            raise Refused("bad_boxes", message, "Give `[1, 3]`, or `[]` for none.")
        self.record(sorted(set(marked)))

    def _hit(self, value: str) -> None:
        state: StandardGame = self.play.state
        require_standing(state, self.sheet.id)
        hits = state.hits_on(self.sheet.id)
        self.record(shifts := self.number(sum(hit.shifts for hit in hits), value), public=True)
        for hit in hits:
            self.play.emit(HitCancelled(hit))
        if shifts:
            first = hits[0] if hits else Hit(self.play.step, self.sheet.id, 0, state.settings.harms()[0])
            self.play.emit(HitDealt(replace(first, shifts=shifts)))


def fields(state: StandardGame) -> Iterable[str]:
    yield from (*common_fields(state), "hit")
    yield from (f"tracks.{track}.{part}" for track in state.settings.tracks for part in ("boxes", "marked"))
