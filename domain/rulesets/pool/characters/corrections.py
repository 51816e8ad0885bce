"""Correcting a sheet before its first roll."""

from fatelog.domain.core import Refused
from fatelog.domain.shared.corrections import Correcting, Scrapping

from ..state import PoolGame, PoolPlay
from ..trust import Ratings
from .creation import rate


class CorrectRatings(Correcting, frozen=True):
    """Change stats and skills, freely until the character has first rolled: `correct strength 25 swords 30`."""

    syntax = "correct {traits}"
    traits: Ratings = {}

    def correct(self, play: PoolPlay) -> None:
        if not self.traits:
            raise Refused("nothing", "There is nothing to correct.", "Give a trait and its rating.")
        for trait, rating in self.traits.items():
            rate(play, self.actor, trait, rating)


class Scrap(Scrapping, frozen=True):
    """Throw the character away, to begin again with `pc`. It is free until they have rolled, spent or suffered."""

    syntax = "scrap"

    def is_untouched(self, state: PoolGame) -> bool:
        who = state.characters[self.actor]
        return not (any(who.lacks.values()) or who.wounds or who.taken_out)
