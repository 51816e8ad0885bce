"""Sentences for cuts between scenes, and for characters' entrances and exits."""

from fatelog.domain.core import AnyGame, listing
from fatelog.domain.shared import cuts
from fatelog.domain.shared.cast import CharacterReturned

from ..core.narrator import Moment, Narrator

tells = Narrator()


@tells
def _parked(event: cuts.SceneParked, moment: Moment[AnyGame]) -> str:
    return f'The scene "{event.title}" waits.'


@tells
def _resumed(event: cuts.SceneResumed, moment: Moment[AnyGame]) -> str:
    return f'Back to the scene "{event.title}".'


@tells
def _cast(event: cuts.CastChosen, moment: Moment[AnyGame]) -> str:
    names = listing(map(moment.name, event.characters))
    return f"Only {names} is here." if len(event.characters) == 1 else f"Only {names} are here."


@tells
def _brought_on(event: cuts.CharacterBroughtOn, moment: Moment[AnyGame]) -> str:
    return f"{moment.name(event.character)} enters the scene."


@tells
def _sent_off(event: cuts.CharacterSentOff, moment: Moment[AnyGame]) -> str:
    return f"{moment.name(event.character)} leaves the scene."


@tells
def _returned(event: CharacterReturned, moment: Moment[AnyGame]) -> str:
    return f"{moment.name(event.character)} returns to the campaign."
