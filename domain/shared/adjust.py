"""Editing a field of a sheet: the GM's `adjust`, and the base of the verbs that set one field."""

from typing import Annotated, Any, ClassVar

from msgspec.structs import replace

from ..core import AnyGame, Command, Play, Refused, field_types, folded, limits, listing, nearest
from ..core.fields import Edit, FieldChanged, SheetField, sheet_fields
from ..language.arguments import Json, Number, Text, Who
from ..language.kinds import Prose, value_of
from .cast import TOPIC


class Adjust(Command[AnyGame], frozen=True):
    """Correct a sheet. FIELD is a path in the character's view. A number with a sign is added to the
    present one, which replays better; `=-1` sets a negative number."""

    syntax = "adjust {character} {field} {value} because {reason}"
    topic = TOPIC
    on_stage = False
    character: Who
    field: Annotated[str, Prose(limits.NAME, "a field", suggest="field")]
    value: Json
    reason: Text

    def decide(self, play: Play[AnyGame]) -> None:
        path = folded(self.field)
        at = _find(play, self.character, path)
        if at.field.gives_way:
            others = sheet_fields(play.rules.fields, play.state, at.sheet)
            at = next((each for each in others if _has_alias(each, path) and not each.field.gives_way), at)
        at.field.guard(at)
        if not isinstance(at.field.type, field_types.Number):
            _edit(play, at, value_of(self.value), self.reason)
            return
        amount = value_of(self.value.removeprefix("="))
        if type(amount) is not int or abs(amount) > limits.NUMBER:
            raise Refused(
                "not_a_number", f"{at.path} is a whole number.", "Give `2` to set it, or `+1` to add."
            )
        relative = self.value[0] in "+-"
        _edit(play, at, at.value + amount if relative else amount, self.reason, relative)


class SetField(Command[AnyGame], frozen=True):
    """The base of a verb that sets a number on the actor's sheet. A subclass gives `syntax` and `path`."""

    path: ClassVar[str]
    topic = TOPIC
    on_stage = False
    actor: Who
    value: Number

    def decide(self, play: Play[AnyGame]) -> None:
        at = _find(play, self.actor, self.path)
        at.field.guard(at)
        _edit(play, at, self.value)


def _has_alias(at: SheetField[Any, Any], path: str) -> bool:
    return at.field.alias is not None and at.field.alias.replace("*", at.key) == path


def _find(play: Play[Any], character: str, path: str) -> SheetField[Any, Any]:
    """The field with this path, or else with this alias, or else a new member of a family."""
    sheet = play.state.characters[character]
    fields = {folded(at.path): at for at in sheet_fields(play.rules.fields, play.state, sheet)}
    if path in fields:
        return fields[path]
    for at in fields.values():
        if _has_alias(at, path):
            return at
    name, _, key = path.partition(".")
    for field in play.rules.fields:
        at = SheetField(field, play.state, sheet, key)
        if key and field.name == name and field.takes_new_keys(at):
            return at
    hint = nearest(path, fields) or f"Its fields include {listing(list(fields)[:4])}."
    raise Refused("unknown_field", f'{sheet.name} has no field "{path}".', hint)


def _edit(
    play: Play[Any], at: SheetField[Any, Any], value: Any, reason: str = "", relative: bool = False
) -> None:
    field, sheet, new = at.field, at.sheet, at.type.checked(at.path, value)
    if field.write:
        field.write(play, Edit(field, at.state, sheet, at.key, new=new, reason=reason, relative=relative))
    else:
        play.emit(FieldChanged(sheet.id, at.path, new, reason), hidden=sheet.hidden and not field.public)
    # The log must never tell of a change that the sheet did not take.
    found = replace(at, state=play.state, sheet=play.state.characters[sheet.id]).value
    if field.reads_back and (set(found) != set(new) if isinstance(new, list) else found != new):
        raise Refused(
            "not_adjusted", f"These rules would leave {sheet.name}'s {at.path} at {found}, not {new}."
        )
