"""JSON Schemas of what the API takes and gives, derived from the Structs that it uses."""

from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import msgspec

from fatelog.engine.api import rulesets

Schema = dict[str, Any]
_HOME = "#/components/schemas/"


def ref(name: str) -> Schema:
    return {"$ref": _HOME + name}


def name_of(reference: Schema) -> str:
    return str(reference["$ref"]).removeprefix(_HOME)


class Schemas:
    """Class names repeat across rule sets, so theirs have a prefix: `fate.event.RollMade`, `pool.view.Roll`."""

    def __init__(self) -> None:
        self.components: dict[str, Schema] = {}
        self.views: dict[str, list[Schema]] = {}
        """By subject, each rule set's."""
        self.named_views: dict[str, list[Schema]] = {}
        self._table = self.given([rulesets.TableView])[0]
        commands, events = [], []
        for types in rulesets.types():
            commands.append(self._commands(types.owner, types.commands))
            events.append(self._events(types.owner, types.events))
            self._views(types)
        self.components["Command"] = {"description": "A shared command, or a rule set's.", "anyOf": commands}
        self.components["Event"] = {"description": "A shared event, or a rule set's.", "anyOf": events}

    def taken(self, types: Iterable[Any], prefix: str = "") -> list[Schema]:
        """Schemas of what a client sends."""
        # msgspec describes only unions that it could decode, so each is taken apart and joined here.
        unions = [get_args(each) if get_origin(each) in (Union, UnionType) else (each,) for each in types]
        options = [option for union in unions for option in union]
        schemas, components = msgspec.json.schema_components(options, ref_template=f"{_HOME}{prefix}{{name}}")
        self.components |= {prefix + name: schema for name, schema in components.items()}
        rest = iter(schemas)
        return [{"anyOf": [next(rest) for _ in union]} if len(union) > 1 else next(rest) for union in unions]

    def given(self, types: Iterable[Any], prefix: str = "") -> list[Schema]:
        """Schemas of what the server sends, which has every field, default or not."""
        before = dict(self.components)
        schemas = self.taken(types, prefix)
        for name, schema in self.components.items():
            if schema is not before.get(name) and "properties" in schema:
                schema["required"] = list(schema["properties"])
        return schemas

    def finished(self) -> dict[str, Schema]:
        """The components, with the rule sets' types where a Struct can only say `dict`."""
        components = self.components
        components["Entry"]["properties"]["events"]["items"] = ref("Event")
        components["Debt"]["properties"]["commands"]["items"] = ref("Command")
        components["Submission"]["properties"]["command"] = ref("Command")
        components["Submission"]["oneOf"] = [{"required": ["line"]}, {"required": ["command"]}]
        return dict(sorted(components.items()))

    def _commands(self, owner: str, commands: dict[type, str]) -> Schema:
        references = self.taken(commands, f"{owner}.command.")
        for description, reference in zip(commands.values(), references, strict=True):
            schema = self.components[name_of(reference)]
            schema["description"] = description
            schema["properties"] |= {
                name: {"type": ["string", "null"]} for name in (rulesets.WAIVER, "label")
            }
            if "actor" in schema["required"]:  # A player with one character need not name it.
                schema["required"].remove("actor")
                schema["properties"]["actor"] = {"type": ["string", "null"]}
        return self._union(f"{owner}.Command", commands, references)

    def _events(self, owner: str, events: tuple[type, ...]) -> Schema:
        return self._union(f"{owner}.Event", events, self.given(events, f"{owner}.event."))

    def _union(self, name: str, types: Iterable[type], references: list[Schema]) -> Schema:
        mapping = {kind.__name__: each["$ref"] for kind, each in zip(types, references, strict=True)}
        self.components[name] = {
            "oneOf": [{"$ref": each} for each in mapping.values()],
            "discriminator": {"propertyName": "type", "mapping": mapping},
        }
        return ref(name)

    def _views(self, types: rulesets.Types) -> None:
        schemas = iter(
            self.given([*types.views.values(), *types.named_views.values()], f"{types.owner}.view.")
        )
        for word in types.views:
            schema = {"allOf": [self._table, next(schemas)]} if word == rulesets.TABLE else next(schemas)
            self.views.setdefault(word, []).append(schema)
        for kind in types.named_views:
            self.named_views.setdefault(kind, []).append(next(schemas))


def parameters(kind: type[msgspec.Struct], place: str) -> list[Schema]:
    """A Struct's fields as a query's or headers. One that may be None is simply left out."""
    found = []
    for field in msgspec.structs.fields(kind):
        options = get_args(field.type)
        schema = msgspec.json.schema(options[0] if NoneType in options else field.type)
        if field.default not in (None, msgspec.NODEFAULT):
            schema["default"] = field.default
        about = {"description": schema.pop("description")} if "description" in schema else {}
        found.append(
            {"name": field.encode_name, "in": place, "required": field.required, "schema": schema, **about}
        )
    return found
