"""Which sheets and things must read the same in two games, so that a large cast need not all be drawn twice."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from fatelog.domain.core import AnyGame

_STRING = re.compile(rb'"(?:[^"\\]|\\.)*"')


def untouched(before: AnyGame, after: AnyGame) -> set[str]:
    """Their ids. It goes by the game's `local_fields`, and errs towards too few."""
    changed: list[Any] = []
    for name in before.__struct_fields__:
        old, new = getattr(before, name), getattr(after, name)
        if old == new and not (isinstance(old, dict) and list(old) != list(new)):
            continue
        if name not in before.local_fields:
            return set()
        changed += _differing(old, new) if isinstance(old, dict) else (old, new)
    fields = (getattr(game, name) for game in (before, after) for name in game.local_fields)
    ids = set[str]().union(*(each for each in fields if isinstance(each, dict)))
    named = _strings(changed) & ids
    # What has not changed may still show something that has, as an aspect shows its owner's name.
    return ids - named - _strings(list(_mentioning(after, named)))


def _differing(old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    """The records that came, went, changed or moved, each with its id."""
    in_both = zip((id for id in old if id in new), (id for id in new if id in old), strict=True)
    ids = (old.keys() ^ new.keys()).union(
        *((was, now) for was, now in in_both if was != now or old[was] != new[now])
    )
    return ((id, old.get(id), new.get(id)) for id in ids)


def _mentioning(game: AnyGame, ids: set[str]) -> Iterator[tuple[str, Any]]:
    mention = re.compile(b"|".join(re.escape(msgspec.json.encode(id)) for id in ids))
    for name in game.local_fields if ids else ():
        if isinstance(records := getattr(game, name), dict):
            yield from (each for each in records.items() if mention.search(msgspec.json.encode(each[1])))


def _strings(value: object) -> set[str]:
    return {msgspec.json.decode(each) for each in set(_STRING.findall(msgspec.json.encode(value)))}
