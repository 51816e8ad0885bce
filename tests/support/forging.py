"""Editing an archive and making its hashes agree again, as a dishonest host would. It follows docs/archive.md."""

import json
from hashlib import sha256


def entries_of(archive):
    """An archive's entries as data, from entry 1."""
    return [json.loads(line) for line in list(archive)[1:-1]]


def _written(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _digest(text):
    return sha256(text.encode()).hexdigest()


def rehashed(entries, name="forged"):
    """The lines of an archive of these entries. A record that is a string is a digest already."""
    lines, head = [{"format": "fatelog", "version": 1, "name": name, "copy_for": None}], "0" * 64
    for entry in entries:
        commands, events = (
            " ".join(each if isinstance(each, str) else _digest(_written(each)) for each in entry[kind])
            for kind in ("commands", "events")
        )
        head = _digest("\n".join((head, _digest(_written(entry["header"])), commands, events)))
        lines.append({**entry, "hash": head})
    lines.append({"entries": len(entries), "head": head})
    return [f"{_written(each)}\n".encode() for each in lines]


def event_in(entry, kind):
    return next(
        each["data"] for each in entry["events"] if not isinstance(each, str) and each["data"]["type"] == kind
    )


def leaves(value):
    """Each plain value and each empty list inside an event, as its holder and its key there."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        if each and isinstance(each, dict | list):
            yield from leaves(each)
        elif key != "type":
            yield value, key


def other_than(value):
    match value:
        case bool():
            return not value
        case int() | float():
            return value + 1
        case list():
            return ["1"]
        case dict():
            return {"x": 1}
    return f"{value or ''}1"
