"""A script's `rules` line, which can hold a whole rule file's changes, so that the script stands alone."""

import json
from pathlib import Path
from typing import Any

import msgspec

from fatelog.domain.core import Malformed
from fatelog.domain.language.kinds import value_of
from fatelog.domain.language.words import in_quotes, quoted
from fatelog.domain.shared.house import CampaignStarted, checked, merged
from fatelog.domain.table.questions import Rules

from .. import rule_files
from ..registry import registry

_KEYWORDS = ("extends", "with", "anyway")


def read(line: Rules, folder: Path | None) -> CampaignStarted:
    """Files are looked for only if there is a `folder`."""
    source = line.extends or line.name
    base = rule_files.resolve(rule_files.named(source, folder) if folder else source)
    if line.extends is None and line.changes is None:
        return base
    if not isinstance(changes := value_of(line.changes or "{}"), dict):
        raise Malformed("bad_setting", "`with` takes a JSON object.", 'Try `with {"refresh": 5}`.')
    settings = checked(merged(base.settings, changes), registry.plugin(base.mechanics).rules.settings)
    name = line.name if line.extends else base.rules
    return CampaignStarted(name, base.mechanics, msgspec.json.decode(msgspec.json.encode(settings)))


def write(started: CampaignStarted) -> str:
    """The shortest line that begins a campaign with these settings."""
    # An older campaign lacks the newer settings, and plays by their defaults.
    kind = registry.plugin(started.mechanics).rules.settings
    settings = msgspec.json.decode(msgspec.json.encode(msgspec.convert(started.settings, kind)))
    lines = []
    for name in registry.rule_sets_of(started.mechanics):
        changes = _changes(rule_files.resolve(name).settings, settings)
        extends = f" extends {name}" if name != started.rules else ""
        lines.append(
            f"rules {quoted(started.rules, _KEYWORDS)}{extends}"
            + (f" with {_json(changes)}" if changes else "")
        )
    return min(lines, key=len)


def _changes(base: dict[str, Any], settings: dict[str, Any]) -> dict[str, Any]:
    """What `merged` must lay over `base` to give `settings`."""
    changes: dict[str, Any] = {key: False for key in base if key not in settings}
    for key, value in settings.items():
        if key not in base or base[key] != value:
            tables = isinstance(value, dict) and isinstance(base.get(key), dict)
            changes[key] = _changes(base[key], value) if tables else value
    return changes


def _json(value: object) -> str:
    """A line's quotes are not quite JSON's: they know no `\\u`, and a curly one would close them."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{in_quotes(key)}: {_json(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_json, value))}]"
    return in_quotes(value) if isinstance(value, str) else json.dumps(value)
