"""Files in and out of campaigns in memory, and what it means for two campaigns to be the same."""

import re
from itertools import zip_longest
from pathlib import Path

import msgspec

import fatelog
from fatelog.adapters.formats.reading import import_characters
from fatelog.engine.api.transfer import script_of

ROOT = Path(__file__).parents[2]
SCRIPTS = sorted([*ROOT.glob("tests/scenarios/*.fate"), *ROOT.glob("examples/*.fate")])


def fresh(rules="condensed"):
    return fatelog.open(":memory:", seed=1).start("test", rules)


def played(script, folder=None, seed=1):
    store = fatelog.open(":memory:", seed=seed)
    store.run(
        "test",
        script.read_text("utf-8") if isinstance(script, Path) else script,
        folder=folder or getattr(script, "parent", None),
    )
    return store.load("test")


def bring(campaign, content, filename="party.csv", **options):
    if not isinstance(content, bytes):
        content = content.encode() if isinstance(content, str) else msgspec.json.encode(content)
    return import_characters(campaign, filename, content, **options)


def notes(campaign):
    return [
        event["text"] for entry in campaign.log() for event in entry.events if event["type"] == "NoteTaken"
    ]


def without(view, *keys):
    if isinstance(view, dict):
        return {key: without(each, *keys) for key, each in view.items() if key not in keys}
    return [without(each, *keys) for each in view] if isinstance(view, list) else view


def sheets(campaign, *ignored):
    return {
        name: without(campaign.show("character", name), "id", *ignored)
        for name in campaign.show()["characters"]
    }


def differences(campaign, copy):
    """Between two games, the GM's and the players'. A step's number, and an id made of it, may have moved."""
    steps = zip(campaign._view().log.steps(), copy._view().log.steps(), strict=True)
    moved = {old.number: new.number for old, new in steps}

    def same(old, new):
        id = (
            re.fullmatch(r"([\w -]+:)?([0-9]+(?:\.[0-9]+)?)(:[0-9]+)?", old) if isinstance(old, str) else None
        )
        return old == new or bool(id and new == f"{id[1] or ''}{moved.get(id[2])}{id[3] or ''}")

    def compare(old, new, path):
        if isinstance(old, dict) and isinstance(new, dict):
            for (key, was), (other, now) in zip_longest(old.items(), new.items(), fillvalue=(None, None)):
                yield from compare(was, now, f"{path}.{key}") if same(key, other) else [(path, key, other)]
        elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
            for was, now in zip(old, new, strict=True):
                yield from compare(was, now, path)
        elif not same(old, new):
            yield path, old, new

    pairs = ((campaign, copy), (campaign.as_spectator(), copy.as_spectator()))
    return [d for pair in pairs for d in compare(*(msgspec.to_builtins(c._view().game) for c in pair), "")]


def played_back(campaign):
    """Export it as a script, and check that the script makes the same game with other dice in the cup."""
    script = script_of(campaign)
    assert not script.warnings
    copy = played(script.text, seed=99)
    assert differences(campaign, copy) == []
    assert copy.rules == campaign.rules
    return script.text, copy
