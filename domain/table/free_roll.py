"""Rolls outside the rules, typed as at Roll20."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from ..core import Malformed, limits
from ..core.dice import FATE
from ..core.seat import EVERYONE, with_gm
from ..core.text import plain
from ..language.arguments import Dice, Who
from ..language.kinds import LABEL, Kind
from ..language.scope import Scope
from ..language.words import Words, in_quotes
from .state import TableCommand, TableContext, TableEvent

_TERM = re.compile(
    r"(?P<signs>[-+ ]*)"
    r"(?:(?P<count>\d{0,9})d(?P<sides>f|\d{1,9})(?:>(?P<target>\d{1,9}))?|(?P<number>\d{1,9}))"
    r"(?: ?\[(?P<label>[^][]*)])?",
    re.IGNORECASE | re.ASCII,
)
_UNSUPPORTED = (
    (r"!", "Exploding dice"),
    (r"k|d[hl\d]", "Keeping or dropping dice"),
    (r"r", "Rerolling"),
    (r"c[sf]", "Marking criticals"),
    (r"f", "Counting failures"),
    (r"s", "Sorting"),
    (r"m", "Matching"),
    (r" *[<=>]", "A comparison other than > after the dice"),
    (r" *[*/%]", "Multiplying or dividing"),
    (r"[-+ ]*\[\[", "An inline roll"),
    (r"([-+ ]*[-+] *|^)\(", "Grouping with brackets"),
    (r"[-+ ]*\?\{", "A query"),
    (r"[-+ ]*@\{", "An attribute reference"),
    (r"[-+ ]*\{", "A grouped roll"),
)
_FACES = re.compile(r"[-+—\[]|[0-9][-+—0-9]*$")
_STRAY_DICE = re.compile(r"(\d*d(f|\d+)|[dk][hl]?\d+|k[hl]|r[o<>]+\d+|r\d+)\b|!+$", re.IGNORECASE | re.ASCII)
_STRAY_NUMBER = re.compile(r"(?:^| |[^\W\d](?=\+))((?:\+ ?|-)[0-9]{1,9})$")


class Term(Struct, frozen=True):
    """Some dice, or with no `sides`, the number `count`."""

    sign: int
    count: int
    sides: int | None
    target: int | None
    label: str
    faces: tuple[int, ...] = ()

    @property
    def value(self) -> int:
        if self.sides is None:
            return self.sign * self.count
        if self.target is None:
            return self.sign * sum(self.faces)
        return self.sign * sum(face >= self.target for face in self.faces)


def read_formula(formula: str) -> tuple[list[Term], str]:
    """The terms of a sum, and the comment after it."""
    text = plain(formula)
    terms: list[Term] = []
    at = 0
    while (found := _TERM.match(text, at)) and (not terms or found["signs"].strip()):
        terms.append(_term(found))
        at = found.end()
    rest = text[at:]
    if not terms or (rest and not re.match(r" +[^-+*/%<=>{?@\[ ]| +- +[^\W\d]", rest)):
        raise _unsupported(rest)
    limits.within(len(terms), limits.LIST, "terms in a roll")
    limits.within(sum(t.count for t in terms if t.sides is not None), limits.DICE, "dice in a roll")
    return terms, formula[at:].strip()


def _term(found: re.Match[str]) -> Term:
    sign, label = (-1) ** found["signs"].count("-"), found["label"] or ""
    if found["number"]:
        return Term(sign, int(found["number"]), None, None, label)
    sides = FATE if found["sides"] in "fF" else int(found["sides"])
    count = int(found["count"] or 1)
    if not count or (found["sides"] not in "fF" and not sides):
        raise Malformed("bad_roll", f"{found[0].strip()} is no dice at all.")
    limits.within(sides, limits.SIDES, "sides to a die")
    return Term(sign, count, sides, int(found["target"]) if found["target"] else None, label)


def _unsupported(rest: str) -> Malformed:
    hint = "A roll is a sum of dice and numbers, such as `/r 4dF + 3[Fight]` or `/r 5d10>6`."
    for pattern, name in _UNSUPPORTED:
        if re.match(pattern, rest, re.IGNORECASE) and not re.match(r"[a-z]{3}", rest, re.IGNORECASE):
            return Malformed("unsupported_roll", f"{name} (`{rest.split()[0]}`) is not supported.", hint)
    return Malformed("bad_roll", f'"{rest.strip()}" is not part of a roll.', hint)


class Formula(Kind):
    """The rest of the line, up to its typed dice or its label."""

    def read(self, words: Words) -> str:
        start = words.at
        words.take(self, "a roll such as 4dF+3")
        while (word := words.peek()) and not LABEL.fullmatch(word.key):
            if word.key == "dice" and (faces := words.peek(1)) and _FACES.match(faces.key):
                break
            words.at += 1
        terms, comment = read_formula(formula := words.raw(start))
        if stray := _stray(terms, comment):
            hint = 'Join it to the sum, as in `/r 4dF + 3[Fight]`, or put the comment in "quotes".'
            raise Malformed(
                "stray_term", f"`{stray}` looks like a part of the roll, but would not count.", hint
            )
        return formula

    def write(self, value: str, scope: Scope | None, keywords: Collection[str]) -> str:
        """A roll stored by release 0.1.0 may have a comment that now needs its quotes."""
        with suppress(Malformed):
            terms, comment = read_formula(value)
            if scope and _stray(terms, comment):
                return value.removesuffix(comment) + in_quotes(comment)
        return value


def has_stray_term(formula: str) -> bool:
    try:
        return _stray(*read_formula(formula)) is not None
    except Malformed:
        return False


def _stray(terms: list[Term], comment: str) -> str | None:
    """What its sender will have expected to count, in a comment. Restating a number of the sum is harmless."""
    if found := _STRAY_DICE.match(plain(comment)):
        return found[0]
    found = _STRAY_NUMBER.search(plain(comment))
    numbers = {term.value for term in terms if term.sides is None}
    return found[1] if found and int(found[1].replace(" ", "")) not in numbers else None


class DiceRolled(TableEvent, frozen=True):
    """Dice were rolled outside the rules."""

    character: str | None
    terms: tuple[Term, ...]
    total: int
    comment: str

    @property
    def on_the_ladder(self) -> bool:
        """Whether it is four Fate dice plus or minus numbers, as a roll under the rules is."""
        dice = [(t.sign, t.count, t.sides, t.target) for t in self.terms if t.sides is not None]
        return dice == [(1, 4, FATE, None)]


class FreeRoll(TableCommand, frozen=True):
    """Roll dice outside the rules: a sum with labels and a comment, as in `/r 4dF + 3[Fight] over the wall`.
    `5d10>6` counts the dice that show 6 or more."""

    syntax = "/roll {formula} [dice {dice}]"
    topic = "Talk"
    players = True
    formula: Annotated[str, Formula()]
    dice: Dice | None = None
    actor: Who | None = None

    def decide_table(self, context: TableContext) -> None:
        context.emit(self._rolled(context), EVERYONE)

    def _rolled(self, context: TableContext) -> DiceRolled:
        terms, comment = read_formula(self.formula)
        thrown = tuple(self._throw(terms, context))
        return DiceRolled(self.actor, thrown, sum(term.value for term in thrown), comment)

    def _throw(self, terms: list[Term], context: TableContext) -> Iterator[Term]:
        for term in terms:
            if term.sides is None:
                yield term
            else:
                yield replace(
                    term, faces=context.dice.throw(self.actor or "", "free", term.count, term.sides, True)
                )


class HiddenRoll(FreeRoll, frozen=True):
    """As `/roll`, but only you and the GM see it."""

    syntax = "/gmroll {formula} [dice {dice}]"
    topic = "Secrets"

    def decide_table(self, context: TableContext) -> None:
        context.emit(self._rolled(context), with_gm(context.by))
