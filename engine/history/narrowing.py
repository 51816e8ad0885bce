"""A command without the things that a ruling has taken out of play, where it named them among others."""

from typing import Any

from msgspec.structs import fields, replace

from fatelog.domain.core import Command
from fatelog.domain.language.kinds import Kind
from fatelog.domain.language.lists import Many
from fatelog.domain.language.scope import Scope
from fatelog.domain.language.syntax import syntax_of


def narrowed(command: Command[Any], scope: Scope) -> Command[Any] | None:
    """None if its lists name nothing that is gone, or if one that it needs would be left empty."""
    kinds, changes = syntax_of(type(command)).kinds, {}
    for field in fields(command):
        kind, value = kinds.get(field.name), getattr(command, field.name)
        if isinstance(kind, Many) and value and (left := _left(kind, value, scope)) != value:
            if not left and field.required:
                return None
            changes[field.name] = left or field.default
    return replace(command, **changes) if changes else None


def _left(kind: Many, value: tuple[Any, ...], scope: Scope) -> tuple[Any, ...]:
    if isinstance(kind.item, Many):  # The sides of a fight. It takes two.
        lists = tuple(filter(None, (_left(kind.item, each, scope) for each in value)))
        return lists if len(lists) > 1 else ()
    return tuple(each for each in value if _in_play(kind.item, each, scope))


def _in_play(kind: Kind, value: Any, scope: Scope) -> bool:
    return all(ref.open or scope.get(ref.kind, id) for ref, id in kind.named(value))
