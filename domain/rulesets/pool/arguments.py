"""The kinds of argument that only this game has."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Annotated

from fatelog.domain.core import Malformed, Refused, Suggestion, Unknown, folded, limits
from fatelog.domain.language.kinds import Fields, Pattern, Prose, Ref, WholeNumber
from fatelog.domain.language.lists import Many, OneOrMore, Pairs, Versus
from fatelog.domain.language.scope import Scope
from fatelog.domain.language.words import Words, in_quotes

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
            if meant := near_miss(folded(value), [thing.name for thing in own]):
                hint = f"Did you mean {meant}? If it is a new skill, first give it a rating with `trait`."
                message = f'No trait on the sheet is called "{value}".'
                rate = Suggestion("RateTrait", actor=fields["actor"], trait=folded(value))
                raise Unknown("unknown_trait", message, hint, rate) from None
            return folded(value)


class _NoNumber(Ref):
    """A name in a place where another form of the verb takes a number, so that a bad number gets its own error."""

    def read(self, words: Words) -> str:
        if (word := words.peek()) and _is_number(word.key):
            raise Malformed("unexpected", f"{word.text} stands where the line needs a {self.kind}.")
        return super().read(words)

    def write(self, value: str, scope: Scope | None, keywords: Collection[str]) -> str:
        name = super().write(value, scope, keywords)
        return in_quotes(name) if _is_number(name) else name


class _Company(Many):
    """Several characters, where the name that numbered copies share stands for all who can fight."""

    def __init__(self, joint: str) -> None:
        super().__init__(Ref("character"), joint)

    def bind(self, value: tuple[str, ...], scope: Scope, fields: Fields) -> tuple[str, ...]:
        ids = [id for name in value for id in _copies(name, scope) or [self.item.bind(name, scope, fields)]]
        limits.within(len(ids), limits.LIST, "items in a list")
        return tuple(ids)


class _Sides(Versus):
    def __init__(self) -> None:
        super().__init__()
        self.item = _Company(" ")


def _copies(name: str, scope: Scope) -> list[str]:
    """Rat1, Rat2 and so on, for "Rat" or "Rats". Those of other scenes count only if this one has none."""
    if scope.exactly(name, scope.things("character")):
        return []
    state = scope.state
    for stem in (folded(name), folded(name).removesuffix("s")):
        numbered = re.compile(f"{re.escape(stem)} ?[0-9]+")
        copies = [each for each in state.characters.values() if numbered.fullmatch(folded(each.name))]
        if copies and stem and not stem[-1].isdecimal():
            here = [each for each in copies if state.in_scene(each.id)] or copies
            return [each.id for each in here if not (each.taken_out or each.away)] or [here[0].id]
    return []


def _is_number(word: str) -> bool:
    return word.lstrip("+-").isdecimal()


def misspelt(word: str, known: Iterable[str]) -> str | None:
    """The known word of which this one is probably a misspelling."""
    from difflib import get_close_matches  # only unknown words pay for this import

    return next(iter(get_close_matches(word, known, n=1, cutoff=0.82)), None)


def near_miss(word: str, known: Collection[str]) -> str | None:
    """The trait that an unknown word was probably meant for: a misspelling, or a longer or shorter form of it."""
    forms = (each for each in known if _same_stem(word, each))
    return misspelt(word, known) or next(forms, None)


def _same_stem(one: str, other: str) -> bool:
    """As in axe and axes, or swords and swordplay."""
    shorter, longer = sorted((one.removesuffix("s"), other.removesuffix("s")), key=len)
    return len(shorter) > 2 and longer.startswith(shorter)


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
Sides = Annotated[tuple[tuple[str, ...], ...], _Sides()]
Company = Annotated[tuple[str, ...], _Company(",")]
WoundName = Annotated[str, _NoNumber("wound")]
Opponent = Annotated[str, _NoNumber("character")]
Characters = Annotated[str | tuple[str, ...], OneOrMore(Ref("character"))]
LONGEST_DEED = 200
Deed = Annotated[str, Prose(LONGEST_DEED, "what is done")]
