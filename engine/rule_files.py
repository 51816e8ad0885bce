"""Reading rule files: those that come with fatelog, and a table's own that extend them or a package's."""

import json
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from fatelog.domain.core import FatelogError, Malformed, limits, nearest
from fatelog.domain.core.text import clean, plain
from fatelog.domain.shared.house import CampaignStarted, checked, merged, nested

from .files import read_text
from .registry import registry


def named(rules: str, folder: Path) -> str | Path:
    """What a trusted user means by RULES: a rule set, or a file, looked for from `folder`."""
    name = rules.lower()
    if name.endswith(".toml") or (not _is_rule_set(name) and (folder / rules).is_file()):
        return folder / Path(rules).expanduser()
    return rules


def resolve(rules: str | Path) -> CampaignStarted:
    """The first event of a campaign with these rules. Only a Path is ever read as a user's file."""
    if isinstance(rules, Path):
        return _resolve(rules)
    name = _known(rules)
    return _resolve_shipped(name) if name in registry.rule_files else _started(name, *_packaged(name))


def with_house_rules(started: CampaignStarted, house: Mapping[str, Any]) -> CampaignStarted:
    """The same beginning with some settings changed. A key may have dots between its levels."""
    if not house:
        return started
    data = started.settings
    for key, value in house.items():
        data = merged(data, nested(key.lower(), value))
    settings = checked(data, registry.plugin(started.mechanics).rules.settings)
    return replace(started, settings=msgspec.json.decode(msgspec.json.encode(settings)))


@cache
def _resolve_shipped(name: str) -> CampaignStarted:
    return _resolve(registry.rule_files[name])


def names() -> list[str]:
    """Every rule set's, without running any package's code."""
    return list(dict.fromkeys((*registry.rule_files, *registry.packages.names())))


def _is_rule_set(name: str) -> bool:
    return name in registry.rule_files or name in registry.packages.names()


def _known(name: str) -> str:
    if not _is_rule_set(name.lower()):
        raise Malformed("unknown_rules", f'There is no rule set called "{name}".', nearest(name, names()))
    return name.lower()


def starting_point(name: str) -> str:
    """A rule set's settings, with its file's comments, as a file that extends it."""
    name = _known(name)
    heading = f'extends = "{name}"  # Keep only the keys that you change.'
    if name in registry.rule_files:
        text = registry.rule_files[name].read_text("utf-8").rstrip()
        parent = tomllib.loads(text).get("extends")
    elif parent := registry.packages.named(name).extends:
        text = heading
    else:
        text = "\n".join(
            f"{key} = {_toml(each)}" for key, each in resolve(name).settings.items() if each is not None
        )
    return (
        f"{text}\n\n# `fatelog rules {parent}` prints the other settings."
        if parent
        else f"{heading}\n\n{text}"
    )


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_toml(key)} = {_toml(each)}" for key, each in value.items() if each is not None)
        return f"{{{', '.join(pairs)}}}"
    return (
        f"[{', '.join(map(_toml, value))}]"
        if isinstance(value, list)
        else json.dumps(value, ensure_ascii=False)
    )


def _resolve(path: Path) -> CampaignStarted:
    try:
        return _started(clean(path.stem), *_layers(path, ()))
    except FatelogError as error:
        raise error.at(error.place or str(path)) from None


def _started(name: str, mechanics: str, data: dict[str, Any]) -> CampaignStarted:
    settings = checked(data, registry.plugin(mechanics).rules.settings)
    return CampaignStarted(name, mechanics, msgspec.json.decode(msgspec.json.encode(settings)))


def _packaged(name: str) -> tuple[str, dict[str, Any]]:
    """A package has no file. Its settings are their defaults, or those of the rule set that it extends."""
    loaded = registry.packages.named(name)
    data = (resolve(loaded.extends).settings if loaded.extends else {}) | {"title": loaded.declared.title}
    return loaded.mechanics, _started(name, loaded.mechanics, data).settings


def _layers(path: Path, above: tuple[Path, ...]) -> tuple[str, dict[str, Any]]:
    if path.resolve() in above:
        circle = " -> ".join(each.name for each in (*above, path))
        raise Malformed("extends_cycle", f"`extends` goes in a circle: {circle}.", "End it at a rule set.")
    limits.within(len(above), limits.NESTING, "levels of `extends`")
    data = _read(path)
    parent = data.pop("extends", None)
    if parent is None and path in registry.rule_files.values():
        return registry.mechanics_of[path.stem], data
    if not isinstance(parent, str):
        hint = f'Begin it with `extends = "condensed"`, or another of {", ".join(names())}.'
        raise Malformed("no_extends", "`extends` must name the rule set that this file changes.", hint)
    source = named(clean(parent), path.parent)
    beneath = source if isinstance(source, Path) else registry.rule_files.get(_known(source))
    mechanics, base = (
        _layers(beneath, (*above, path.resolve())) if beneath else _packaged(str(source).lower())
    )
    return mechanics, merged(base, data)


def _read(path: Path) -> dict[str, Any]:
    text = read_text(path, limits.RULE_FILE_BYTES)
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            # A word processor's quotes and spaces are no TOML, but it is clear what they mean.
            return tomllib.loads(plain(text).replace("\u00a0", " ").replace("‘", "'").replace("’", "'"))
    except (ValueError, RecursionError) as error:
        raise Malformed("bad_toml", f"This is not valid TOML: {error}.").at(str(path)) from None
