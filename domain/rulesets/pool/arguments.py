"""The kinds of argument that only this game has."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from fatelog.domain.core import Malformed, Refused, Suggestion, Unknown, folded
from fatelog.domain.language.kinds import Fields, Pattern, Ref, WholeNumber
from fatelog.domain.language.lists import Many, Pairs
from fatelog.domain.language.scope import Scope
from fatelog.domain.language.words import Words

from .rolling.damage_dice import PATTERN


class AnyTrait(Ref):
    """A stat, or a skill that may be new."""

    def __init__(self) -> None:
        super().__init__("trait", of="actor", open=True)

    def named(self, value: str) -> Iterator[tuple[Ref, str]]:
        # A line must not turn secret because some hidden sheet has a skill of the same name.
        return iter(())


class RolledTrait(AnyTrait):
    """A trait that the actor rolls. One not on their sheet counts 0, unless it looks misspelt."""

    def bind(self, value: str, scope: Scope, fields: Fields) -> str:
        own = self.choices(scope, fields)
        try:
            return scope.find(self.kind, value, own).id
        except Unknown:
            if meant := misspelt(folded(value), [thing.name for thing in own]):
                hint = f"Did you mean {meant}? If it is a new skill, first give it a rating with `trait`."
                message = f'No trait on the sheet is called "{value}".'
                rate = Suggestion("RateTrait", actor=fields["actor"], trait=folded(value))
                raise Unknown("unknown_trait", message, hint, rate) from None
            return folded(value)


class _Wound(Ref):
    """A kind of wound. It is never a number, so that `heal NAME 0` gets the error for a bad amount."""

    def read(self, words: Words) -> str:
        if (word := words.peek()) and word.key.lstrip("+-").isdecimal():
            raise Malformed("unexpected", f"{word.text} stands where the line needs a wound.")
        return super().read(words)


def misspelt(word: str, known: Iterable[str]) -> str | None:
    """The known word of which this one is probably a misspelling."""
    from difflib import get_close_matches  # only unknown words pay for this import

    return next(iter(get_close_matches(word, known, n=1, cutoff=0.82)), None)


def require_distinct(traits: tuple[str, ...]) -> None:
    for index, trait in enumerate(traits):
        if trait in traits[:index]:
            raise Refused("trait_twice", f"A power level counts {trait} only once.", "Name it once.")


Traits = Annotated[tuple[str, ...], Many(RolledTrait(), "+")]
TraitName = Annotated[str, AnyTrait()]
TraitNames = Annotated[tuple[str, ...], Many(AnyTrait(), "+")]
Ratings = Annotated[dict[str, int], Pairs(AnyTrait(), WholeNumber(0))]
Damage = Annotated[str, Pattern(PATTERN, "damage dice, such as 2d6 or 1d8+3")]
Bonus = Annotated[int, WholeNumber(-1000, 1000)]
Extra = Annotated[int, WholeNumber(0, 100)]
WoundName = Annotated[str, _Wound("wound")]
