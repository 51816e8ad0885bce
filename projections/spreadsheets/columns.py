"""The spreadsheet columns of a sheet's fields: their headings, and their values out and in."""

import re
from collections.abc import Iterator
from typing import Any

from fatelog.domain.core import AnyGame
from fatelog.domain.core.field_types import Choice, FieldType, Flag, ListOf, Number
from fatelog.domain.core.fields import Field, Fields, sheet_fields

from .sheet_rows import Cell, Values, key_of


def _headings(field: Field[Any, Any], key: str) -> list[str]:
    patterns = (field.label.lower(),) if field.headings is None else field.headings
    return [each.replace("*", key) for each in patterns]


def columns(fields: Fields, state: AnyGame) -> Iterator[tuple[Field[Any, Any], str, list[str]]]:
    """The field, key and headings of each column that can be read. A family has one for each listed key."""
    for field in fields:
        for key in field.listed(state) if field.family else [""]:
            if headings := _headings(field, key):
                yield field, key, headings


def cells(fields: Fields, state: AnyGame, sheet: Any, *paths: str) -> Values:
    """The filled cells of the fields with these paths, in that order, or with no paths, of all."""
    found = sheet_fields(fields, state, sheet)
    chosen = [at for path in paths for at in found if path in (at.path, at.field.path)] if paths else found
    return {
        headings[0]: _written(at.value)
        for at in chosen
        if (headings := _headings(at.field, at.key)) and at.field.exported(at)
    }


def _written(value: Any) -> str | int:
    if isinstance(value, tuple):
        return (" " if all(isinstance(each, int) for each in value) else ", ").join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int) else value or ""


def read(cell: Cell, kind: FieldType) -> Any:
    """The value that a cell gives a field of this type."""
    match kind:
        case Number():
            return cell.number()
        case Flag():
            return cell.flag()
        case Choice():
            return next((each for each in kind.options if key_of(each) == key_of(cell.text)), cell.text)
        case ListOf():
            return tuple(filter(None, _box_numbers(cell)) if kind.item is int else cell.words())
    return cell.text


def _box_numbers(cell: Cell) -> list[int]:
    if (number := cell.as_number()) is not None:
        return [number]
    if not re.fullmatch(r"[0-9]{1,3}(?:[,; ]+[0-9]{1,3})*", cell.text):
        raise cell.wrong("box numbers, such as 1 3")
    return [int(each) for each in re.findall(r"[0-9]+", cell.text)]
