"""Annotations for the fields of the commands that only these rules have."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from fatelog.domain.core import Malformed, Thing, folded, limits
from fatelog.domain.language.kinds import Fields, Prose, Ref
from fatelog.domain.language.lists import OneOrMore, Pairs
from fatelog.domain.language.scope import Scope
from fatelog.domain.language.words import Words, in_quotes


class Usable(Ref):
    """A trait or a stunt of the actor's, or of an extra. Whether the actor may use that extra is for the rules."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind, of="actor", prefer="actor")

    def choices(self, scope: Scope, fields: Fields) -> list[Thing]:
        found = {thing.id: thing for thing in super().choices(scope, fields)}
        for thing in scope.things(self.kind):
            if (sheet := scope.state.characters.get(thing.owner or "")) and sheet.role == "extra":
                found.setdefault(thing.id, thing)
        return list(found.values())

    def bind(self, value: str, scope: Scope, fields: Fields) -> str:
        # Two ships may each have a stunt of one name, and `using` tells them apart.
        meant = [
            each
            for each in self.choices(scope, fields)
            if each.owner in (fields.get("actor"), fields.get("using"))
        ]
        found = scope.exactly(value, meant)
        return found[0].id if found else super().bind(value, scope, fields)


class _Unpaired(dict[str, str]):
    """The words after `absorb`, before it is known which of them are slots."""

    words: tuple[tuple[str, Literal["slot", "name", "either"]], ...] = ()


class SlotsTaken(Pairs):
    """Slots, each with a name or none: `mild "Winded" moderate`. A bare word is a slot if it can be one."""

    def __init__(self) -> None:
        super().__init__(Ref("slot"), Prose(limits.NAME, "a consequence"))

    def extend(self, pairs: dict[str, Any], words: Words) -> dict[str, Any]:
        read = list(getattr(pairs, "words", ()))
        may_be_name = False
        while words.has_value(self.key) and (word := words.peek()):
            role = "slot" if not may_be_name else "name" if word.quoted else "either"
            read.append(((self.key if role == "slot" else self.value).read(words), role))
            limits.within(len(read), limits.LIST, "items in a list")
            may_be_name = not words.skip(",")
        unpaired = _Unpaired(_paired(read, ()))
        unpaired.words = tuple(read)
        return unpaired

    def write(self, value: dict[str, Any], scope: Scope | None, keywords: Collection[str]) -> str:
        line, joint = "", ""
        for slot, name in value.items():
            line += f"{joint}{self.key.write(slot, scope, keywords)}" + (
                f" {in_quotes(name)}" if name else ""
            )
            joint = " " if name else ", "
        return line

    def bind(self, value: dict[str, Any], scope: Scope, fields: Fields) -> dict[str, Any]:
        slots = [thing.id for thing in self.choices(scope, fields)]
        pairs = _paired(value.words, slots) if isinstance(value, _Unpaired) else list(value.items())
        bound = {self.key.bind(slot, scope, fields): name for slot, name in pairs}
        if len(bound) < len(pairs):
            raise Malformed("twice", "A slot is named twice.", "A second one of its kind ends in _2.")
        return bound


def _paired(words: Collection[tuple[str, str]], slots: Collection[str]) -> list[tuple[str, str]]:
    pairs: list[tuple[str, str]] = []
    for text, role in words:
        unnamed = bool(pairs) and not pairs[-1][1]
        if unnamed and (role == "name" or (role == "either" and folded(text) not in slots)):
            pairs[-1] = (pairs[-1][0], text)
        else:
            pairs.append((text, ""))
    return pairs


RolledTrait = Annotated[str, Usable("trait")]
UsableStunt = Annotated[str, Usable("stunt")]
ClaimedStunts = Annotated[str | tuple[str, ...], OneOrMore(Usable("stunt"))]
Targets = Annotated[str | tuple[str, ...], OneOrMore(Ref("character"))]
Owner = Annotated[str, Ref("owner")]
"""A character, `party` or `nobody`."""
