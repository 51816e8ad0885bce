"""Kinds of argument that hold several values."""

from collections.abc import Collection, Iterator
from typing import Any

from ..core import Malformed, Thing, folded, limits
from .kinds import Fields, Kind, Ref
from .scope import Scope
from .words import Word, Words


class Many(Kind):
    """Several of a kind, joined by ",", "+" or " "."""

    control = "many"

    def __init__(self, item: Kind, joint: str) -> None:
        self.item = item
        self.joint = joint

    def read(self, words: Words) -> tuple[Any, ...]:
        items = [self._read_item(words)]
        while self._continues(words):
            items.append(self._read_item(words))
            limits.within(len(items), limits.LIST, "items in a list")
        return tuple(items)

    def _read_item(self, words: Words) -> Any:
        self._split_at_plus(words)
        return self.item.read(words)

    def _continues(self, words: Words) -> bool:
        self._split_at_plus(words)
        if self.joint == " ":
            return words.skip(",") or words.has_value(self.item)
        return words.skip(self.joint)

    def _split_at_plus(self, words: Words) -> None:
        """Split `wits+lore` into three words. `split` cannot, since + is also a sign and a die's face."""
        word = words.peek()
        if self.joint == "+" and word and "+" in word.key and word.key != "+":
            pieces = [Word(p, False, word.start, word.end, p.lower()) for p in word.text.partition("+") if p]
            words.words = [*words.words[: words.at], *pieces, *words.words[words.at + 1 :]]

    def write(self, value: tuple[Any, ...], scope: Scope | None, keywords: Collection[str]) -> str:
        return self.joint.join(self.item.write(each, scope, keywords) for each in value)

    def bind(self, value: tuple[Any, ...], scope: Scope, fields: Fields) -> tuple[Any, ...]:
        return tuple(self.item.bind(each, scope, fields) for each in value)

    def named(self, value: tuple[Any, ...]) -> Iterator[tuple[Ref, str]]:
        for each in value:
            yield from self.item.named(each)

    def choices(self, scope: Scope, fields: Fields) -> list[Thing]:
        return self.item.choices(scope, fields)


class Versus(Many):
    """Two or more sides: A B vs C."""

    control = "sides"

    def __init__(self) -> None:
        super().__init__(Many(Ref("character"), " "), " vs ")

    def read(self, words: Words) -> tuple[Any, ...]:
        keywords = words.keywords
        words.keywords = {*keywords, "vs"}
        sides = super().read(words)
        words.keywords = keywords
        if len(sides) < 2:
            raise Malformed("one_side", "There must be two sides, with `vs` between them.")
        return sides

    def _continues(self, words: Words) -> bool:
        if words.peek() is None:
            words.wanted.append("vs")
        return words.skip("vs")

    def write(self, value: tuple[Any, ...], scope: Scope | None, keywords: Collection[str]) -> str:
        return super().write(value, scope, {*keywords, "vs"})


class Pairs(Kind):
    """Keys and values in turn, such as `forceful 3 quick 2`. Keyword options may come between them."""

    control = "pairs"

    def __init__(self, key: Kind, value: Kind) -> None:
        self.key = key
        self.value = value

    def read(self, words: Words) -> dict[str, Any]:
        return self.extend({}, words)

    def extend(self, pairs: dict[str, Any], words: Words) -> dict[str, Any]:
        while words.has_value(self.key):
            key = self.key.read(words)
            if any(folded(key) == folded(each) for each in pairs):
                raise Malformed("twice", f'"{key}" is given twice.')
            pairs[key] = self.value.read(words)
            limits.within(len(pairs), limits.LIST, "items in a list")
            words.skip(",")
        return pairs

    def write(self, value: dict[str, Any], scope: Scope | None, keywords: Collection[str]) -> str:
        return " ".join(
            f"{self.key.write(key, scope, keywords)} {self.value.write(each, scope, keywords)}"
            for key, each in value.items()
        )

    def bind(self, value: dict[str, Any], scope: Scope, fields: Fields) -> dict[str, Any]:
        bound = {self.key.bind(k, scope, fields): self.value.bind(v, scope, fields) for k, v in value.items()}
        if len(bound) < len(value):
            raise Malformed("twice", "Two of those names mean the same thing.")
        return bound

    def named(self, value: dict[str, Any]) -> Iterator[tuple[Ref, str]]:
        for key, each in value.items():
            yield from self.key.named(key)
            yield from self.value.named(each)

    def choices(self, scope: Scope, fields: Fields) -> list[Thing]:
        return self.key.choices(scope, fields)


class OneOrMore(Ref):
    """One name, which is stored alone, or several with commas between them."""

    def __init__(self, item: Ref) -> None:
        super().__init__(item.kind, of=item.of)
        self.many = Many(item, ",")

    def read(self, words: Words) -> Any:
        return _packed(self.many.read(words))

    def write(self, value: Any, scope: Scope | None, keywords: Collection[str]) -> str:
        return self.many.write(several(value), scope, keywords)

    def bind(self, value: Any, scope: Scope, fields: Fields) -> Any:
        ids = self.many.bind(several(value), scope, fields)
        if len(set(ids)) < len(ids):
            raise Malformed("twice", f"The same {self.kind} is named twice.")
        return _packed(ids)

    def named(self, value: Any) -> Iterator[tuple[Ref, str]]:
        return self.many.named(several(value))

    def choices(self, scope: Scope, fields: Fields) -> list[Thing]:
        return self.many.choices(scope, fields)


def several(value: str | tuple[str, ...] | None) -> tuple[str, ...]:
    """The ids in a `OneOrMore` field."""
    return () if value is None else (value,) if isinstance(value, str) else value


def _packed(names: tuple[str, ...]) -> str | tuple[str, ...]:
    return names[0] if len(names) == 1 else names
