"""Turning the names in a typed command into ids, and a stored command back into a line."""

from collections.abc import Collection, Iterator
from typing import Any

from ..core import Command, Malformed, NotAllowed, Seat, Suggestion
from .kinds import Flag, Ref
from .scope import Scope
from .syntax import Clause, syntax_of
from .words import in_quotes


def bind(command: Command[Any], scope: Scope, by: Seat) -> Command[Any]:
    """The command with ids for names, if this seat may send it."""
    syntax = syntax_of(type(command))
    if not by.gm and (by.role == "spectator" or not for_players(type(command))):
        raise not_allowed(by, " ".join(syntax.verb))
    fields = {name: getattr(command, name) for name in syntax.kinds}
    if "actor" in fields and not fields["actor"]:
        fields["actor"] = _implied_actor(command, scope, by)
    for name, kind in syntax.binding:
        if fields[name] is not None:
            fields[name] = kind.bind(fields[name], scope, fields)
    if (actor := fields.get("actor")) and not scope.state.obeys(actor, by):
        message = f"{by.player} does not play {scope.state.characters[actor].name}."
        raise NotAllowed("not_yours", message, "The GM can change who plays whom.", Suggestion("SeatPlayer"))
    return type(command)(**fields)


def for_players(command: type[Command[Any]]) -> bool:
    return not command.gm_only and (command.players or "actor" in command.__struct_fields__)


def not_allowed(by: Seat, verb: str) -> NotAllowed:
    if by.role == "spectator":
        hint = "Ask the GM for a player's seat."
        return NotAllowed("spectator", "A spectator only watches.", hint, Suggestion("SeatPlayer"))
    hint = "Ask the GM, or `dispute` an entry."
    return NotAllowed("gm_only", f"Only the GM may use `{verb}`.", hint, Suggestion("Dispute"))


def _implied_actor(command: Command[Any], scope: Scope, by: Seat) -> str | None:
    syntax = syntax_of(type(command))
    own = [] if by.gm else [each for each in by.plays if each in scope.state.characters]
    if len(own) == 1:
        return own[0]
    if "actor" not in syntax.required and (by.gm or command.players):
        return None
    if not by.gm and not own:
        message = f"{by.player} plays no character yet."
        raise NotAllowed("no_character", message, "Make one with `pc`.", Suggestion("CreatePc"))
    raise Malformed("who_acts", "The line does not say who acts.", f"The form is `{syntax.usage}`.")


def named(command: Command[Any]) -> Iterator[tuple[Ref, str]]:
    """Every id that a bound command holds."""
    for name, kind in syntax_of(type(command)).binding:
        if (value := getattr(command, name)) is not None:
            yield from kind.named(value)


def spell(
    command: Command[Any],
    scope: Scope | None = None,
    waiver: str | None = None,
    label: str | None = None,
    blanks: Collection[str] = (),
) -> str:
    """The line that means this command. With a scope, ids are written as names.

    The fields in `blanks` are written as help writes them, for somebody to fill in.
    """
    syntax = syntax_of(type(command))
    actor = getattr(command, "actor", None)
    words = [syntax.kinds["actor"].write(actor, scope, ()) + ":"] if actor else []
    words += ["NAME:"] if "actor" in blanks else []
    words += syntax.verb
    for clause in syntax.clauses:
        if _is_given(clause, command):
            words.append(_spell_clause(clause, command, scope))
        elif blanks and any(slot.field in blanks for slot in clause.slots):
            words += filter(
                None, (clause.keyword, *(syntax.placeholder(slot.field) for slot in clause.slots))
            )
    if waiver is not None:
        words.append(f"anyway {in_quotes(waiver)}")
    if label is not None:
        words.append(f"@{label}")
    return " ".join(words)


def _is_given(clause: Clause, command: Command[Any]) -> bool:
    syntax = syntax_of(type(command))
    values = {slot.field: getattr(command, slot.field) for slot in clause.slots}
    if any(value is None or value is False or value in ((), {}) for value in values.values()):
        return False
    return not clause.optional or any(syntax.defaults.get(f) != value for f, value in values.items())


def _spell_clause(clause: Clause, command: Command[Any], scope: Scope | None) -> str:
    keywords = syntax_of(type(command)).reserved
    words = [clause.keyword] if clause.keyword else []
    for part in clause.parts:
        if isinstance(part, str):
            words.append(part)
        elif not isinstance(part.kind, Flag):
            words.append(part.kind.write(getattr(command, part.field), scope, keywords))
    return " ".join(words)
