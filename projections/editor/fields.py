"""The parts of an editor that follow from a rule set's fields, and a whole one for a rule set that gives none."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from fatelog.domain.core.field_types import Choice, Flag, ListOf, Number
from fatelog.domain.core.fields import SheetField, sheet_fields
from fatelog.domain.language.binding import for_players
from fatelog.domain.language.syntax import verb_of

from .controls import Cell, NumberBox, PickMany, PickOne, TextBox, TickBox, options
from .drafts import USUAL_REASON, Editing, Editor, Group, Kind, Page, Part, Way, Ways, way

AnyEditing = Editing[Any, Any]
At = SheetField[Any, Any]
NAME = TextBox(key="name", label="Name")
COUNT = NumberBox(key="count", label="How many", value=1, least=1)
HIDDEN = TickBox(key="hidden", label="Hide the sheet from the players")
_KINDS = {"pc": "Player character", "npc": "NPC"}


def name_part(editing: AnyEditing) -> Part:
    if editing.new:
        return Part(NAME)

    def rename(name: str) -> Ways:
        return [way("Rename", thing=editing.actor, name=name)] if name else "A character needs a name."

    return editing.cell(replace(NAME, value=editing.sheet.name), rename)


def write_ups(editing: AnyEditing) -> Group:
    def write(command: str, text: str) -> Ways:
        return (
            [way(command, actor=editing.actor, text=text)]
            if text
            else "It can be rewritten, but not emptied."
        )

    parts = tuple(
        editing.cell(
            TextBox(key=part, label=part.title(), value=editing.written.get(part, ""), long=True),
            partial(write, command),
        )
        for part, command in (("description", "WriteDescription"), ("notes", "WriteNotes"))
    )
    return Group("Description and notes", parts, folded=not editing.written)


def adjust(editing: AnyEditing, path: str, value: Any) -> Way:
    text = f"={value}" if type(value) is int and value < 0 else json.dumps(value, ensure_ascii=False)
    reason = editing.reason or USUAL_REASON
    return way("Adjust", character=editing.actor, field=path, value=text, reason=reason)


def field_part(editing: AnyEditing, at: At, own_ways: Callable[[Any], Iterable[Way]] | None = None) -> Part:
    """A field's control. `own_ways` are tried before its declared command and the GM's correction."""
    kind = at.type

    def ways(new: Any) -> Ways:
        if isinstance(kind, ListOf):
            new = [each for each in kind.options if str(each) in new]
        own = list(own_ways(new)) if own_ways else []
        if isinstance(kind, Number) and not kind.least <= new <= kind.most:
            return own or f"{at.label} is from {kind.least:,} to {kind.most:,}."
        return [*own, *_declared(editing, at, new), adjust(editing, at.path, None if new == "" else new)]

    return editing.cell(_cell(at), ways)


def _cell(at: At) -> Cell:
    kind, key, label = at.type, at.path, at.label
    if isinstance(kind, Number):
        return NumberBox(key=key, label=label, value=at.value or 0, least=kind.least, most=kind.most)
    if isinstance(kind, Choice):
        return PickOne(key=key, label=label, value=at.value, options=options(kind.options))
    if isinstance(kind, Flag):
        return TickBox(key=key, label=label, value=at.value)
    if isinstance(kind, ListOf):
        return PickMany(key=key, label=label, value=tuple(map(str, at.value)), options=options(kind.options))
    return TextBox(key=key, label=label, value=at.value or "")


def _declared(editing: AnyEditing, at: At, new: Any) -> Iterator[Way]:
    """A field's own command takes the actor, then the key if the field is a family, and then the value."""
    if command := at.field.command:
        names = [each for each in command.__struct_fields__ if each != "actor"]
        values = [at.key, new] if at.key else [new]
        if "actor" in command.__struct_fields__ and len(names) >= len(values):
            yield way(command.__name__, actor=editing.actor, **dict(zip(names, values, strict=False)))


def corrections(editing: AnyEditing, parts: Iterable[Part]) -> Group:
    note = "" if editing.gm else "What needs the GM's word is sent to them as a request."
    shown = (
        part for part in parts if getattr(part.control, "options", True) or isinstance(part.control, TextBox)
    )
    return Group("Other values", tuple(shown), note, folded=True)


def fields_of(editing: AnyEditing, besides: Iterable[str] = ()) -> list[At]:
    """The sheet's fields, but for those declared with these paths."""
    found = sheet_fields(editing.rules.fields, editing.state, editing.sheet)
    return [at for at in found if at.field.path not in besides]


def _default_kinds(editing: AnyEditing) -> Iterator[Kind]:
    for command in editing.rules.commands:
        verb, fields = " ".join(verb_of(command)), command.__struct_fields__
        if verb in _KINDS and "name" in fields:
            cells = tuple(cell for cell in (COUNT, HIDDEN) if cell.key in fields)
            yield Kind(verb, _KINDS[verb], command.__name__, cells, for_players=for_players(command))


def _default_sheet(editing: AnyEditing) -> Page:
    values = Group("Sheet", tuple(field_part(editing, at) for at in fields_of(editing)))
    return Page(editing.sheet.name, (Group("", (name_part(editing),)), values, write_ups(editing)))


DEFAULT_EDITOR = Editor(kinds=_default_kinds, sheet=_default_sheet)
