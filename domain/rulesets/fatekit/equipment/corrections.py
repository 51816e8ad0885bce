"""Correcting starting gear, and the ratings that pay for it, before the first roll."""

from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Event, Play, Suggestion
from fatelog.domain.rulesets.fate_common.sheets import aspects, corrections
from fatelog.domain.rulesets.fate_common.state import without_keys
from fatelog.domain.shared.corrections import Correcting

from ..arguments import OwnGear
from ..state import KitGame


class GearErased(Event[KitGame], frozen=True):
    """A piece of starting gear was rubbed out."""

    gear: str

    def evolve(self, state: KitGame) -> KitGame:
        return replace(state, gear=without_keys(state.gear, self.gear))


class EraseGear(Correcting, frozen=True):
    """Rub out a piece of gear and its aspects, freely until the character has first rolled."""

    syntax = "erase gear {gear}"
    gear: OwnGear

    def correct(self, play: Play[Any]) -> None:
        piece = play.state.gear[self.gear]
        play.permit(not piece.burned, f'"{piece.name}" is burned, so it is the GM\'s to remove.')
        for aspect in piece.aspects:
            aspects.remove(play, aspect)
        play.emit(GearErased(piece.id))


class CorrectRatings(corrections.CorrectRatings, frozen=True):
    """Change ratings, freely until the character has first rolled. Give all that move, so that they stay legal.
    The resource skills must still pay for the gear."""

    def correct(self, play: Play[Any]) -> None:
        before = _resources(play.state, self.actor)
        super().correct(play)
        after, cost = _resources(play.state, self.actor), sum(g.cost for g in play.state.gear_of(self.actor))
        if after < min(before, cost):
            message = f"{play.state.name(self.actor)}'s gear costs {cost}, and those ratings pay for {after}."
            play.waivable(
                "budget", message, "Use `erase gear` first.", Suggestion("EraseGear", actor=self.actor)
            )


class Scrap(corrections.Scrap, frozen=True):
    """Throw the character away, to begin again with `pc`. It is free until they have rolled, spent or suffered."""

    def is_untouched(self, state: Any) -> bool:
        return super().is_untouched(state) and not any(each.burned for each in state.gear_of(self.actor))


def _resources(state: KitGame, character: str) -> int:
    sheet = state.characters[character]
    return sum(sheet.rating(name) for name, skill in state.settings.skills.items() if skill.resource)
