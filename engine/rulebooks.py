"""The rule sets that there are, and rule files."""

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from ..domain import limits
from ..domain.errors import FatelogError, Malformed, StorageError, nearest
from ..domain.house import CampaignStarted, checked, merged
from ..domain.text import clean, plain
from ..projections.edition import Edition
from .files import read_text

MECHANICS = ("fate", "fatekit", "edge", "pool")
"""Each has a folder in domain/, whose TOML files are rule sets, and an `EDITION` in projections/."""

_ROOT = __name__.rsplit(".", 2)[0]
_DOMAIN = Path(__file__).parent.parent / "domain"


def edition(mechanics: str) -> Edition[Any]:
    if mechanics not in MECHANICS:
        raise StorageError(
            "newer_format", f"The campaign needs the unknown mechanics {mechanics!r}.", "Upgrade fatelog."
        )
    found: Edition[Any] = import_module(f"{_ROOT}.projections.{mechanics}.edition").EDITION
    return found


@cache
def shipped() -> dict[str, Path]:
    """The file of each rule set that comes with fatelog, by name."""
    return {path.stem: path for each in MECHANICS for path in sorted((_DOMAIN / each).glob("*.toml"))}


def named(rules: str, folder: Path) -> str | Path:
    """What a trusted user means by RULES: a rule set, or a file, looked for from `folder`."""
    if rules.lower() not in shipped() and (rules.lower().endswith(".toml") or (folder / rules).is_file()):
        return folder / Path(rules).expanduser()
    return rules


def resolve(rules: str | Path) -> CampaignStarted:
    """The first event of a campaign with these rules. Only a Path is ever read as a user's file."""
    return _resolve(rules) if isinstance(rules, Path) else _resolve_shipped(rules.lower())


@cache
def _resolve_shipped(name: str) -> CampaignStarted:
    return _resolve(shipped_file(name))


def shipped_file(name: str) -> Path:
    if name.lower() not in shipped():
        raise Malformed("unknown_rules", f'There is no rule set called "{name}".', nearest(name, shipped()))
    return shipped()[name.lower()]


def starting_point(name: str) -> str:
    """A rule set's file, with its comments, as one that extends it."""
    text = shipped_file(name).read_text("utf-8").rstrip()
    if parent := tomllib.loads(text).get("extends"):
        return f"{text}\n\n# `fatelog rules {parent}` prints the other settings."
    return f'extends = "{name.lower()}"  # Keep only the keys that you change.\n\n{text}'


def _resolve(path: Path) -> CampaignStarted:
    try:
        mechanics, data = _layers(path, ())
        settings = checked(data, edition(mechanics).rules.settings)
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
    if parent is None and path in shipped().values():
        return path.parent.name, data
    if not isinstance(parent, str):
        hint = f'Begin it with `extends = "condensed"`, or another of {", ".join(shipped())}.'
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
