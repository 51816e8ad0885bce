"""Damage dice, such as 2d6+3."""

from msgspec import Struct

from fatelog.domain.core import Refused, limits

PATTERN = r"([1-9][0-9]{0,5})?d[1-9][0-9]{0,5}(\+[0-9]{1,9})?"


class DamageDice(Struct, frozen=True):
    count: int
    sides: int
    plus: int

    @classmethod
    def read(cls, text: str) -> "DamageDice":
        """The dice of a text that matches `PATTERN`."""
        count, _, rest = text.partition("d")
        sides, _, plus = rest.partition("+")
        return cls(int(count or 1), int(sides), int(plus or 0))

    def fault(self) -> str | None:
        if self.count > limits.DICE or self.sides > limits.SIDES:
            return f"Damage is at most {limits.DICE:,} dice of {limits.SIDES:,} sides."
        return None


def require_rollable(damage: str | None) -> None:
    if damage and (fault := DamageDice.read(damage).fault()):
        raise Refused("damage_dice", fault, "Put the rest after a plus sign: `2d6+500`.")
