"""The parts of a character's view and panel that follow from the rule set's fields."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, get_type_hints

from msgspec import Struct, defstruct
from msgspec.structs import asdict

from fatelog.domain.core import AnyGame
from fatelog.domain.core.fields import Field, Fields, SheetField, sheet_fields
from fatelog.domain.core.game import Character

from .panels import Panel, Pointer, Shortcut, Stat, Stats, Widget, filled, remarks

_IDENTITY = {"id": str, "name": str, "kind": Literal["pc", "npc"], "hidden": bool, "away": bool}


def character_view(
    name: str, fields: Fields, details: Callable[[Any, Any], Struct] | None = None
) -> Callable[[Any, Any], Struct]:
    """Make a plugin's `character` function. Its Struct is called `name`, and has the character's identity,
    each field `x` or family `x.*`, and all that `details` returns. A deeper field must be among the details."""
    rest = details.__annotations__["return"] if details else Struct
    written = get_type_hints(rest) if details else {}
    derived = [field for field in fields if field.name not in written]
    if deep := [field.path for field in derived if field.path not in (field.name, f"{field.name}.*")]:
        raise TypeError(f"The details of {name} have no place for {', '.join(deep)}.")
    types = _IDENTITY | {field.name: _annotation(field) for field in derived} | written
    view = defstruct(name, list(types.items()), frozen=True, namespace={"__doc__": details and rest.__doc__})

    def character(state: AnyGame, sheet: Character) -> Struct:
        values = {field.name: _value(field, state, sheet) for field in derived}
        values |= asdict(details(state, sheet)) if details else {}
        return view(sheet.id, sheet.name, _kind(sheet), sheet.hidden, sheet.away, **values)

    character.__annotations__["return"] = view
    return character


def _annotation(field: Field[Any, Any]) -> Any:
    one = field.type.annotation()
    return dict[str, one] if field.family else one  # type: ignore[valid-type]


def _value(field: Field[Any, Any], state: AnyGame, sheet: Character) -> Any:
    if field.family and not field.read:
        # Reports build a view for every entry, so a long list of traits is read in one go.
        held = getattr(sheet, field.name)
        return {key: held.get(key, 0) for key in field.keys_on(state, sheet)}
    if field.family:
        return {at.key: at.value for at in field.on(state, sheet)}
    return SheetField(field, state, sheet).value


def _kind(sheet: Character) -> Literal["pc", "npc"]:
    return "pc" if sheet.pc else "npc"


def stat(at: SheetField[Any, Any], note: str = "") -> Stat:
    value, kind = at.value, at.field.key_kind
    text = ", ".join(map(str, value)) if isinstance(value, tuple) else "" if value is None else str(value)
    return Stat(at.label, text, at.path, Pointer(kind, at.key) if kind else None, note)


def headline(
    fields: Fields, state: AnyGame, sheet: Character, notes: Mapping[str, str] = {}, *more: Stat
) -> Stats:
    """The numbers at the top of a sheet, with any notes by path."""
    shown = (at for at in sheet_fields(fields, state, sheet) if at.field.headline(at))
    return Stats("", (*(stat(at, notes.get(at.path, "")) for at in shown), *more))


def sheet_panel(
    sheet: Character, widgets: Iterable[Widget], subtitle: str, links: Iterable[Shortcut] = ()
) -> Panel:
    subtitle = remarks({subtitle: True, "sheet hidden": sheet.hidden})
    return Panel(sheet.id, sheet.name, filled(widgets), subtitle, sheet.hidden, _kind(sheet), tuple(links))


def default_panel(fields: Fields, state: AnyGame, sheet: Character) -> Panel:
    rest = tuple(stat(at) for at in sheet_fields(fields, state, sheet) if not at.field.headline(at))
    return sheet_panel(
        sheet, [headline(fields, state, sheet), Stats("Sheet", rest)], "away" if sheet.away else ""
    )
