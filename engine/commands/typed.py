"""Commands given as JSON. Each is spelled as a line and read back, so both ways in meet the same checks."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from fatelog.domain.core import Malformed, Seat, nearest
from fatelog.domain.language.binding import bind, spell
from fatelog.domain.language.grammar import Grammar, ParsedLine
from fatelog.domain.language.scope import Scope
from fatelog.domain.language.syntax import WAIVER, syntax_of
from fatelog.domain.language.words import split

from .handler import parse


def read(grammar: Grammar, fields: Mapping[str, Any]) -> list[ParsedLine]:
    """`fields` has the command's `type` and arguments, and may have `anyway` and `label`."""
    fields = dict(fields)
    waiver, label, name = fields.pop(WAIVER, None), fields.pop("label", None), fields.get("type")
    if not isinstance(name, str) or name not in grammar.commands:
        hint = nearest(str(name)[:100], grammar.commands)
        raise Malformed("unknown_verb", "`type` must name a command of these rules.", hint)
    kind = grammar.commands[name]
    if "actor" in syntax_of(kind).required and fields.get("actor") is None:
        fields["actor"] = ""
    try:
        command = msgspec.convert(fields, kind)
        waiver, label = msgspec.convert((waiver, label), tuple[str | None, str | None])
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed(
            "bad_command", f"{name}: {error}.", f"The form is `{syntax_of(kind).usage}`."
        ) from None
    orders = parse(grammar, spell(command, None, waiver, label))
    if type(orders[0].command) is not kind:
        raise Malformed(
            "bad_command", f"{name} cannot take those values.", f"The form is `{syntax_of(kind).usage}`."
        )
    return orders


def with_names(orders: list[ParsedLine], scope: Scope, by: Seat) -> list[ParsedLine]:
    """The same orders, with names for ids in the line that the log will show."""
    first = orders[0]
    if len(orders) > 1:
        return orders
    return [
        replace(first, line=split(spell(bind(first.command, scope, by), scope, first.waiver, first.label))[0])
    ]
