"""Dice: rolled by the engine, typed from the table, or kept from the first time a step was played."""

import re
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from . import limits
from .errors import Malformed, Refused
from .text import plural

FATE = 0
"""The `sides` of a Fate die, whose faces are -1, 0 and 1."""

Roller = Callable[[int], int]
"""Gives the face of one die with this many sides."""

FATE_FACES = {"+": 1, "-": -1, "0": 0}
TYPED = re.compile(r"[-+0](,?[-+0])*|[0-9]{1,4}(,[0-9]{1,4})*")


class Throw(Struct, frozen=True):
    """The dice that one character threw for one purpose."""

    character: str
    purpose: str
    sides: int
    faces: tuple[int, ...]
    source: Literal["rolled", "typed"]


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


def typed_form(faces: Iterable[int], sides: int) -> str:
    """The faces as `dice` takes them."""
    if sides == FATE:
        return "".join("-0+"[face + 1] for face in faces)
    return ",".join(map(str, faces))


def shown(faces: Iterable[int], sides: int = FATE) -> str:
    """The faces as the log shows them: [+][-][ ] or [9][4]."""
    return "".join(f"[{'- +'[face + 1] if sides == FATE else face}]" for face in faces)


class Unrolled(Exception):
    """A preview has come to dice that are not yet rolled."""


def never_rolls(sides: int) -> int:
    """The roller of a preview."""
    raise Unrolled


def middle_face(sides: int) -> int:
    """The roller of a trial whose dice do not matter."""
    faces = faces_of(sides)
    return faces[len(faces) // 2]


class LoadedDice:
    """A roller that gives the faces of a script's `load dice`, which count as typed."""

    def __init__(self, faces: str) -> None:
        if not all(TYPED.fullmatch(group) for group in faces.split()):
            raise Malformed("not_dice", f'"{faces}" is not a set of dice.', "Type `++-0 9,6,4,1`.")
        self._left = re.findall("[-+0]|[0-9]+", faces)[::-1]

    def __call__(self, sides: int) -> int:
        if not self._left:
            raise Refused("dice_count", "This line rolls more dice than were loaded.")
        return _read(self._left.pop(), sides)[0]

    def close(self) -> None:
        if self._left:
            raise Refused("dice_count", "This line rolls fewer dice than were loaded.")


class RecordedDice:
    """The roller of an audit. It holds the throws that an entry records, and rolls nothing."""

    def __init__(self, throws: Iterable[Throw]) -> None:
        self.left = list(throws)

    def __call__(self, sides: int) -> int:
        raise Unrolled


class DiceSource:
    """Where a step's dice come from: its typed faces, else those kept from its first playing, else the roller."""

    def __init__(self, roller: Roller, typed: str | None = None, kept: Iterable[Throw] = ()) -> None:
        self._roller = roller
        self._typed = typed
        self._taken = 0
        self._left: list[int] | None = None
        self._kept = roller.left if isinstance(roller, RecordedDice) else list(kept)
        self.throws: list[Throw] = []

    def throw(self, character: str, purpose: str, count: int, sides: int, typed: bool) -> tuple[int, ...]:
        limits.within(count, limits.DICE, "dice in a roll")
        if typed and self._typed is not None:
            throw = Throw(character, purpose, sides, self._take_typed(self._typed, count, sides), "typed")
        else:
            kept = self._take_kept(character, purpose, sides)
            faces = kept.faces[:count] if kept else ()
            fresh = tuple(self._roller(sides) for _ in range(count - len(faces)))
            source = kept.source if kept and not fresh else "rolled"
            source = "typed" if fresh and isinstance(self._roller, LoadedDice) else source
            throw = Throw(character, purpose, sides, faces + fresh, source)
        self.throws.append(throw)
        return throw.faces

    def close(self) -> None:
        """Refuse typed dice that the step had no use for."""
        if self._typed is not None and (self._left is None or self._left):
            raise self._miscount(self._taken)

    def _take_kept(self, character: str, purpose: str, sides: int) -> Throw | None:
        for index, throw in enumerate(self._kept):
            if (throw.character, throw.purpose, throw.sides) == (character, purpose, sides):
                return self._kept.pop(index)
        return None

    def _take_typed(self, typed: str, count: int, sides: int) -> tuple[int, ...]:
        if self._left is None:
            self._left = _read(typed, sides)
        if len(self._left) < count:
            raise self._miscount(self._taken + count)
        faces, self._left = self._left[:count], self._left[count:]
        self._taken += count
        return tuple(faces)

    def _miscount(self, wanted: int) -> Refused:
        if self._left is None:
            return Refused("dice_count", "Nothing is rolled here.", "Leave `dice` out.")
        return Refused(
            "dice_count",
            f"This roll takes {plural(wanted, 'die', 'dice')}, not {self._taken + len(self._left)}.",
            "Type one face for each die, or leave `dice` out to have them rolled.",
        )


def _read(typed: str, sides: int) -> list[int]:
    if sides == FATE:
        if all(face in FATE_FACES for face in typed.replace(",", "")):
            return [FATE_FACES[face] for face in typed.replace(",", "")]
        raise Refused("dice_faces", "A Fate die shows +, - or 0.", "Type them like `dice ++-0`.")
    faces = typed.split(",")
    if all(face.isdecimal() and 1 <= int(face) <= sides for face in faces):
        return [int(face) for face in faces]
    raise Refused("dice_faces", f"A d{sides} shows 1 to {sides}.", "Put commas between the faces.")
