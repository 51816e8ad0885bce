"""A command's verb, clauses and kinds of argument, worked out once from its class."""

import re
from collections.abc import Iterator
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import fields

from ..core import Command
from .kinds import Flag, Kind, OneOf, Ref
from .lists import Many, Pairs

_PIECE = re.compile(r"\[[^]]*]|\S+")
WAIVER = "anyway"


class Slot(Struct, frozen=True):
    field: str
    kind: Kind


class Clause(Struct, frozen=True):
    keyword: str | None
    parts: tuple[str | Slot, ...]
    """What follows the keyword: values, and any fixed words between them."""
    optional: bool

    @property
    def slots(self) -> list[Slot]:
        return [part for part in self.parts if isinstance(part, Slot)]


class Syntax:
    def __init__(self, command: type[Command[Any]]) -> None:
        self.command = command
        hints = get_type_hints(command, include_extras=True)
        self.kinds = {name: _kind(name, hints[name]) for name in command.__struct_fields__}
        self.required = {each.name for each in fields(command) if each.required}
        self.defaults = {each.name: each.default for each in fields(command)}
        self.verb = verb_of(command)
        self.clauses = list(self._clauses(_PIECE.findall(command.syntax)[len(self.verb) :]))
        self.options = {clause.keyword: clause for clause in self.clauses if clause.keyword}
        self.positional = [clause for clause in self.clauses if not clause.keyword]
        self.keywords = frozenset({*self.options, WAIVER})
        self.reserved = self.keywords | {*command.late_keywords}
        """The words that are quoted when they are written as names."""
        # Characters are bound first, because other names are looked up among what they own.
        self.binding = sorted(self.kinds.items(), key=lambda item: not _is_character(item[1]))

    def _clauses(self, pieces: list[str]) -> Iterator[Clause]:
        groups: list[tuple[list[str], bool]] = []
        for piece in pieces:
            if piece.startswith("["):
                groups.append((piece[1:-1].split(), True))
            elif piece.startswith("{") and groups and not groups[-1][1] and groups[-1][0][0][0] != "{":
                groups[-1][0].append(piece)
            else:
                groups.append(([piece], False))
        for group, optional in groups:
            parts = [Slot(p[1:-1], self.kinds[p[1:-1]]) if p[0] == "{" else p for p in group]
            if isinstance(parts[0], Slot):
                yield Clause(None, tuple(parts), optional or isinstance(parts[0].kind, Pairs))
            elif len(parts) == 1:
                yield Clause(parts[0], (Slot(parts[0], self.kinds[parts[0]]),), optional)
            else:
                yield Clause(parts[0], tuple(parts[1:]), optional)

    @property
    def usage(self) -> str:
        actor = "" if "actor" not in self.kinds else "NAME: " if "actor" in self.required else "[NAME:] "
        return actor + re.sub(r"\{(\w+)}", lambda found: self.placeholder(found[1]), self.command.syntax)

    def placeholder(self, field: str) -> str:
        kind = self.kinds[field]
        if isinstance(kind, OneOf):
            return "|".join(kind.options)
        if isinstance(kind, Pairs):
            key = kind.key.kind.upper() if isinstance(kind.key, Ref) else "KEY"
            return f"{key} {'N' if kind.value.control == 'number' else 'TEXT'} ..."
        if isinstance(kind, Many):
            return "A B vs C" if kind.control == "sides" else f"{field.upper()}{kind.joint.strip()}..."
        return field.upper()

    @property
    def help(self) -> str:
        return " ".join((self.command.__doc__ or "").split())


def verb_of(command: type[Command[Any]]) -> tuple[str, ...]:
    """The fixed words that begin its line. `with` and `vs` are options, which may come later."""
    return tuple(re.split(r"[{\[]| with | vs ", command.syntax)[0].split())


@cache
def syntax_of(command: type[Command[Any]]) -> Syntax:
    return Syntax(command)


def _kind(field: str, hint: Any) -> Kind:
    if get_origin(hint) in (Union, UnionType):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    if hint is bool:
        return Flag()
    if get_origin(hint) is Literal:
        return OneOf(*get_args(hint))
    if get_origin(hint) is Annotated:
        return next(each for each in get_args(hint)[1:] if isinstance(each, Kind))
    raise TypeError(f"The field {field} needs a kind of argument: see domain/language/arguments.py")


def _is_character(kind: Kind) -> bool:
    return isinstance(kind, Ref) and kind.kind == "character"
