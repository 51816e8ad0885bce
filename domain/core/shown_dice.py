"""The dice that an event shows. A hidden character's line is secret, throws and all, but its roll may be public."""

from collections.abc import Iterator

from .dice import Throw

ShownDice = Iterator[tuple[str, int, tuple[int, ...]]]
"""What an event's `shown_dice(game)` gives, if it has one: each character, with the sides and faces of their dice."""
_MARK = "shown by "


def shown_by(event: object, game: object) -> Iterator[Throw]:
    """`game` is as it was before the event. No event says whether dice were typed, so ignore their `source`."""
    for character, sides, faces in event.shown_dice(game) if hasattr(event, "shown_dice") else ():
        if faces:
            yield Throw(character, _MARK + type(event).__name__, sides, faces, "rolled")


def is_shown(throw: Throw) -> bool:
    return throw.purpose.startswith(_MARK)
