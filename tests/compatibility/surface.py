"""What a release promises, as JSON, and what would break the promise."""

import inspect
import json
from hashlib import sha256

import click
import msgspec

import fatelog
from fatelog import rules, testing
from fatelog.adapters.cli import COMMANDS
from fatelog.adapters.cli import fatelog as command_line
from fatelog.adapters.http.app import DESCRIBED
from fatelog.adapters.http.description.openapi import document
from fatelog.adapters.mcp.seat import AssistantSeat
from fatelog.adapters.mcp.server import create_server
from fatelog.domain.campaign.vocabulary import vocabulary
from fatelog.domain.language.syntax import syntax_of
from fatelog.domain.packaged import characters
from fatelog.engine.registry import registry
from support.loops import finish

_PROSE = ("description", "title", "summary", "examples", "info")
BASE_MEMBERS = {
    "Command": "syntax topic players gm_only primary decide offered odds version upcast",
    "Event": "evolve sentence recap reveals version upcast",
    "Game": "settings characters session scene change cast cleared without",
    "Settings": "title faults",
    "Sheet": "id name pc hidden away known traits faults",
    "Play": "state emit emit_on roll new_id waivable permit",
    "Moment": "before after name",
}
"""Of the base classes in `fatelog.rules`, the members that are public. The guide lists the same."""


def surface():
    found = {
        "mechanics": {name: _mechanics(registry.plugin(name).rules) for name in registry.mechanics},
        "packaged games": _stock(),
        "rule sets": list(registry.rule_files),
        "command line": {name: _options(command_line.get_command(None, name)) for name in COMMANDS},
        "python": {name: _python(getattr(fatelog, name)) for name in fatelog.__all__},
        "fatelog.rules": {name: _promised(name) for name in rules.__all__},
        "fatelog.testing": {name: _python(getattr(testing, name)) for name in testing.__all__},
        "mcp": _mcp(),
        "openapi": document(DESCRIBED),
    }
    return _without_prose(msgspec.json.decode(msgspec.json.encode(found)))


def _mechanics(rules):
    words = vocabulary(rules)
    state = json.dumps(_without_prose(msgspec.json.schema(rules.state)), sort_keys=True)
    return {
        "stored": msgspec.json.schema_components([*words.stored.values(), rules.settings])[1],
        "versions": {name: kind.version for name, kind in words.stored.items()},
        "verbs": {name: _verb(syntax_of(command)) for name, command in words.grammar.commands.items()},
        "states": {str(rules.state_version): sha256(state.encode()).hexdigest()},
    }


def _stock():
    """What fatelog itself stores in another package's campaigns."""
    return {
        "stored": msgspec.json.schema_components([*characters.VERBS, *characters.EVENTS])[1],
        "verbs": {each.__name__: _verb(syntax_of(each)) for each in characters.VERBS},
    }


def _verb(syntax):
    def spelled(clause):
        return " ".join(part if isinstance(part, str) else f"{{{part.field}}}" for part in clause.parts)

    return {
        "verb": " ".join(syntax.verb),
        "positional": {str(index): spelled(clause) for index, clause in enumerate(syntax.positional)},
        "options": {keyword: spelled(clause) for keyword, clause in syntax.options.items()},
    }


def _options(command):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    names = {
        each: f"argument {arguments.index(each)}" if each in arguments else each.opts[0]
        for each in command.params
    }
    return {
        "additionalProperties": False,
        "properties": {
            names[each]: [*each.opts[1:], *each.secondary_opts, *getattr(each.type, "choices", ())]
            for each in names
        },
        "required": [names[each] for each in names if each.required],
    }


def _signature(thing):
    parameters = list(inspect.signature(thing).parameters.values())
    return {
        "additionalProperties": False,
        "properties": {p.name: None if p.kind == p.KEYWORD_ONLY else at for at, p in enumerate(parameters)},
        "required": [p.name for p in parameters if p.default is p.empty],
    }


def _python(thing):
    if not inspect.isclass(thing):
        return _signature(thing)
    members = {name: each for name, each in vars(thing).items() if not name.startswith("_")}
    bases = {"bases": [base.__name__ for base in thing.__mro__ if base.__name__ in fatelog.__all__]}
    return bases | {name: _python(each) if inspect.isfunction(each) else {} for name, each in members.items()}


def _promised(name):
    thing = getattr(rules, name)
    if name in BASE_MEMBERS:
        members = {each: getattr(thing, each, None) for each in BASE_MEMBERS[name].split()}
        declared = {each for base in thing.__mro__ for each in (*vars(base), *inspect.get_annotations(base))}
        found = {key: _python(each) if inspect.isroutine(each) else {} for key, each in members.items()}
        return {"properties": {key: each for key, each in found.items() if key in declared}}
    return _signature(thing) if inspect.isclass(thing) or inspect.isfunction(thing) else {}


def _mcp():
    with fatelog.open(":memory:") as store:
        server = create_server(AssistantSeat(store, store.start("any", "accelerated")))
    closed = {"additionalProperties": False}
    return {
        "tools": {each.name: each.input_schema | closed for each in finish(server.list_tools())},
        "resources": [str(each.uri) for each in finish(server.list_resources())],
        "templates": [each.uri_template for each in finish(server.list_resource_templates())],
    }


def _without_prose(value, names=False):
    """`names` is whether the keys are field names, among which a `title` is no prose."""
    if isinstance(value, list):
        return [_without_prose(each) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: _without_prose(each, not names and key in ("properties", "options"))
        for key, each in value.items()
        if names or key not in _PROSE
    }


def breaks(old, new, path=""):
    """Each way in which `new` takes away what `old` offered, or asks for more."""
    if isinstance(old, dict) and isinstance(new, dict) and "anyOf" in new and "anyOf" not in old:
        # A value may come to have further forms, as long as it keeps its old one.
        if all(any(breaks(old, form, path)) for form in new["anyOf"]):
            yield f"{path} lost {old}"
    elif isinstance(old, dict) and isinstance(new, dict):
        # What is read must not come to need more. What is only written must not come to offer less.
        read = old.get("additionalProperties") is False or "/stored/" in path
        if read and "properties" in old:
            yield from (
                f"{path} now needs {name}"
                for name in new.get("required", [])
                if name not in old.get("required", [])
            )
        for key, each in old.items():
            if not (read and key == "required"):
                yield from (
                    breaks(each, new[key], f"{path}/{key}") if key in new else [f"{path}/{key} is gone"]
                )
    elif isinstance(old, list) and isinstance(new, list):
        yield from (
            f"{path} lost {each}" for each in old if all(any(breaks(each, other, path)) for other in new)
        )
    elif old != new:
        yield f"{path} was {old} and is {new}"
