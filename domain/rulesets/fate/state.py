"""The state of a game with stress and boosts."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ..fate_common.pieces import Sheet
from ..fate_common.state import FateGame
from .settings import FateSettings


class Hit(Struct, frozen=True):
    """Shifts that a character has yet to absorb. Its id is that of the roll or the line that dealt it."""

    id: str
    character: str
    shifts: int
    harm: str
    attacker: str | None = None


class StandardGame(FateGame, frozen=True, kw_only=True):
    actions = {
        "overcome": "overcome",
        "advantage": "advantage",
        "attack": "attack",
        "defend": "defend",
        "contest": "overcome",
        "treat": "overcome",
    }

    settings: FateSettings
    hits: tuple[Hit, ...] = ()

    def hits_on(self, character: str) -> list[Hit]:
        return [hit for hit in self.hits if hit.character == character]

    def boxes(self, sheet: Sheet, track: str) -> int:
        return track_length(self.settings, sheet, track)

    def released(self, character: str) -> Self:
        hits = tuple(hit for hit in self.hits if hit.character != character)
        return replace(super().released(character), hits=hits)

    def cleared(self) -> Self:
        return replace(super().cleared(), hits=())

    def without(self, character: str) -> Self:
        state = super().without(character)
        hits = (replace(hit, attacker=None) if hit.attacker == character else hit for hit in state.hits)
        return replace(state, hits=tuple(hits))


def track_length(settings: FateSettings, sheet: Sheet, name: str) -> int:
    track = settings.tracks[name]
    if sheet.size is not None:
        return 0
    if name in sheet.boxes:
        return sheet.boxes[name]
    reached = [step for step in track.grows if sheet.rating(track.trait or "") >= step.rating]
    return max(reached, key=lambda step: step.rating).boxes if reached else track.boxes
