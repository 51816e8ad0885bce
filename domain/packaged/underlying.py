"""How an added verb uses the game beneath it: by that game's commands and fields, which are permanent."""

from typing import Any

import msgspec

from ..campaign.vocabulary import vocabulary
from ..core import Refused
from ..core.fields import sheet_fields
from ..core.seat import GM
from ..language.binding import bind, named
from ..language.scope import Scope
from ..table.state import TableCommand
from .characters import engine_play
from .parts import Play


def perform(play: Play[Any], type: str, /, **fields: Any) -> None:
    """Play another of the game's commands as part of this move. The rules judge it, and it has the GM's word."""
    whole = engine_play(play)
    kind = vocabulary(whole.rules).grammar.commands.get(type)
    if kind is None or issubclass(kind, TableCommand):
        raise TypeError(f"These rules have no move of the type {type}.")
    scope = Scope(whole.rules, whole.state)
    command = bind(msgspec.convert(fields, kind), scope, GM)
    if any(thing.hidden for ref, id in named(command) if (thing := scope.get(ref.kind, id))):
        whole.conceal()
    outer, cleared = whole.command, whole.cleared
    whole.command, whole.cleared = command, True
    try:
        command.decide(whole)
    finally:
        whole.command, whole.cleared = outer, cleared


def read_field(play: Play[Any], character: str, path: str) -> Any:
    """A value on a sheet, by the path that `adjust` takes, such as `fate_points` or `traits.quick`."""
    sheet = play.state.characters[character]
    for at in sheet_fields(engine_play(play).rules.fields, play.state, sheet):
        if at.path == path:
            return at.value
    raise Refused("unknown_field", f'{sheet.name} has no field "{path}".')
