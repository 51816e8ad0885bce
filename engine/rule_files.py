"""Reading rule files: those that come with fatelog, and a table's own that extend them."""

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
    if rules.lower() not in registry.rule_files and (
        rules.lower().endswith(".toml") or (folder / rules).is_file()
    ):
        return folder / Path(rules).expanduser()
    return rules


def resolve(rules: str | Path) -> CampaignStarted:
    """The first event of a campaign with these rules. Only a Path is ever read as a user's file."""
    return _resolve(rules) if isinstance(rules, Path) else _resolve_shipped(rules.lower())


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
    return _resolve(shipped_file(name))


def shipped_file(name: str) -> Path:
    if name.lower() not in registry.rule_files:
        raise Malformed(
            "unknown_rules", f'There is no rule set called "{name}".', nearest(name, registry.rule_files)
        )
    return registry.rule_files[name.lower()]


def starting_point(name: str) -> str:
    """A rule set's file, with its comments, as one that extends it."""
    text = shipped_file(name).read_text("utf-8").rstrip()
    if parent := tomllib.loads(text).get("extends"):
        return f"{text}\n\n# `fatelog rules {parent}` prints the other settings."
    return f'extends = "{name.lower()}"  # Keep only the keys that you change.\n\n{text}'


def _resolve(path: Path) -> CampaignStarted:
    try:
        mechanics, data = _layers(path, ())
        settings = checked(data, registry.plugin(mechanics).rules.settings)
    except FatelogError as error:
        raise error.at(error.place or str(path)) from None
    return CampaignStarted(clean(path.stem), mechanics, msgspec.json.decode(msgspec.json.encode(settings)))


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
        hint = f'Begin it with `extends = "condensed"`, or another of {", ".join(registry.rule_files)}.'
        raise Malformed("no_extends", "`extends` must name the rule set that this file changes.", hint)
    source = named(clean(parent), path.parent)
    beneath = source if isinstance(source, Path) else shipped_file(source)
    mechanics, base = _layers(beneath, (*above, path.resolve()))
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
