"""A player's corrections to their own sheet, which are free until they have first rolled with it."""

from typing import Any

from ..core import AnyGame, Command, Event, Play, Refused, Suggestion, folded
from ..language.arguments import Who
from .cast import leave_scene

TOPIC = "Correcting a sheet"
_TYPO = 0.65
"""How alike two spellings are at least, from 0 to 1, if one only mends the other."""


class CharacterScrapped(Event[AnyGame], frozen=True):
    """A player character was thrown away, to be made afresh. Unlike a retired one, they cannot be brought back."""

    character: str

    def evolve(self, state: AnyGame) -> AnyGame:
        return state.without(self.character)


class Correcting(Command[AnyGame], frozen=True):
    """The base of a correction. A subclass gives `correct`."""

    topic = TOPIC
    on_stage = False
    actor: Who

    def decide(self, play: Play[Any]) -> None:
        sheet = play.state.characters[self.actor]
        if not sheet.pc:
            message = f"{sheet.name} is no player character."
            ways = Suggestion("Adjust", character=sheet.id), Suggestion("Retire", character=sheet.id)
            raise Refused("not_a_pc", message, "The GM can `adjust` or `retire` an NPC.", *ways)
        require_unrolled(play, self.actor)
        self.correct(play)

    def correct(self, play: Play[Any]) -> None:
        raise NotImplementedError

    @classmethod
    def offered(cls, state: AnyGame, actor: str | None) -> bool:
        return actor in state.characters and state.characters[actor].pc and actor not in state.rolled


class Scrapping(Correcting, frozen=True):
    """The base of `scrap`. Each rule set says what play can do to a sheet without a roll."""

    def correct(self, play: Play[Any]) -> None:
        # Otherwise a new character would be a way to shed harm, or to spend the starting points twice.
        name = play.state.characters[self.actor].name
        play.permit(
            self.is_untouched(play.state),
            f"Play has left its mark on {name}, so a fresh start is the GM's to grant.",
        )
        if any(self.actor in scene.engaged for scene in play.state.parked):
            raise Refused(
                "parked", f"{name} is in the middle of things in a parked scene.", "Cut back to it first."
            )
        leave_scene(play, self.actor)
        play.emit(CharacterScrapped(self.actor))

    def is_untouched(self, state: Any) -> bool:
        raise NotImplementedError


def require_unrolled(play: Play[Any], character: str) -> None:
    name = play.state.characters[character].name
    play.permit(
        character not in play.state.rolled, f"{name} has rolled, so a correction needs the GM's word."
    )


def mends_a_typo(old: str, new: str) -> bool:
    """Whether the new text is nearly the old, with the same numbers."""
    from difflib import SequenceMatcher  # only this verb pays for the import

    before, after = folded(old).split(), folded(new).split()
    changed = [
        (" ".join(before[start:end]), " ".join(after[new_start:new_end]))
        for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes()
        if kind != "equal"
    ]
    return len(changed) <= 5 and all(
        len(was + now) <= 100
        and _digits(was) == _digits(now)
        and SequenceMatcher(None, was, now).ratio() >= _TYPO
        for was, now in changed
    )


def _digits(text: str) -> list[str]:
    return [each for each in text if each.isdigit()]
