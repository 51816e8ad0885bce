"""One way of accounting for a line's tokens, and what each kind of step costs. The cheapest way is the reading."""

from typing import Any, Literal

from msgspec import Struct

SLIGHT = 1
"""A word that changes nothing, or a value that the moment supplies."""
UNANNOUNCED = 2
"""An optional value with no cue."""
STORY = 3
"""A word that names nothing, in a line that tells the story."""
CAPITAL = 3
"""A word with a capital, read as anything but a part of the new name beside it."""
MISSING = 8
DOUBT = 12
"""A word left over that could matter. A reading with one is only ever offered."""

Last = Literal["start", "verb", "value", "part", "mark", "lead", "little", "story", "name", "gap", "text"]
"""What the latest token was taken for. A `part` is part of a name, a `lead` may come just before a new name, and
a `gap` lies between a new name and whatever must still follow it."""


class Path(Struct, frozen=True):
    cost: int = 0
    heard: int = 0
    """A bit for each part of the verb that has been said."""
    values: tuple[tuple[str, Any], ...] = ()
    last: Last = "start"
    field: str = ""
    """The field that the latest word gave a value to."""
    link: int | None = None
    """Where the preposition is that still waits for its noun."""
    doubts: tuple[int, ...] = ()
    """The tokens left over that could matter."""
    mentions: tuple[tuple[int, frozenset[str]], ...] = ()
    """Names that fill no field, each with the ids that it fits. The reading must concern one of them."""
    ratings: tuple[int, ...] = ()
    """Numbers taken to restate a rating, which the sheet must bear out."""
    story: tuple[int, ...] = ()
    asides: tuple[int, ...] = ()
    """The tokens passed over in clauses that only tell the story."""
    spoken_for: tuple[str, ...] = ()
    """Fields whose cue came before an unknown word, so that nothing may be assumed for them."""
    loose: bool = False
    """Whether story stands before the verb or as its object, where it might be the real point of the line."""
    purpose: bool = False
    """Whether the story has come to its "to ..."."""
    begun: bool = False
    """Whether anything but little words has been said. Only a name before that is the subject."""
    dice_named: bool = False
    tied: bool = False
    """Whether text ran into an option with no punctuation. It then costs the same as if it were all text."""

    def has(self, field: str) -> bool:
        return any(each == field for each, _ in self.values)

    def likeness(self) -> object:
        """Equal for two paths of which only the cheaper is worth going on with."""
        values = tuple((field, id(value)) for field, value in self.values)
        return (
            self.heard,
            values,
            self.last,
            self.link,
            not self.doubts,
            self.ratings,
            self.mentions,
            self.tied,
            self.begun,
        )
