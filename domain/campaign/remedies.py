"""Turning the commands that a refusal suggests into lines and typed commands."""

import re
from typing import Any

import msgspec

from ..core import FatelogError, Seat, Suggestion
from ..core.errors import Remedy
from ..language.binding import for_players, spell
from ..language.scope import Scope
from ..language.syntax import syntax_of
from .vocabulary import vocabulary


def add_remedies(error: FatelogError, scope: Scope, by: Seat) -> None:
    """Fill in `error.remedies`, with the names that things have in `scope`, and put their lines in its hint."""
    if error.suggestions and not error.remedies:
        known = vocabulary(scope.rules).grammar.commands
        possible = [
            each for each in error.suggestions if not isinstance(each, Suggestion) or each.type in known
        ]
        error.remedies = tuple(_remedy(each, scope, by) for each in possible)
        lines = {f"{{{index}}}": f"`{each.line}`" for index, each in enumerate(error.remedies)}
        error.hint = re.sub(r"\{\d}", lambda slot: lines.get(slot[0], slot[0]), error.hint)


def _remedy(command: Any, scope: Scope, by: Seat) -> Remedy:
    missing: dict[str, None] = {}
    if isinstance(command, Suggestion):
        kind = vocabulary(scope.rules).grammar.commands[command.type]
        missing = dict.fromkeys(syntax_of(kind).required - command.fields.keys())
        command = kind(**command.fields, **missing)
    actor = getattr(command, "actor", None)
    yours = by.gm or (
        by.role == "player" and for_players(type(command)) and (not actor or scope.state.obeys(actor, by))
    )
    fields = {name: value for name, value in msgspec.to_builtins(command).items() if name not in missing}
    return Remedy(spell(command, scope), fields, not missing, yours)
