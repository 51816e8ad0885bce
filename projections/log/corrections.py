"""Sentences for the corrections that all rule sets share."""

from fatelog.domain.core import AnyGame
from fatelog.domain.shared.corrections import CharacterScrapped

from ..core.narrator import Moment, Narrator

tells = Narrator()


@tells
def _scrapped(event: CharacterScrapped, moment: Moment[AnyGame]) -> str:
    return f"{moment.name(event.character)}'s sheet is scrapped."
