"""Parts of a game that are put away and may come back: a parked scene's, or a retired character's."""

from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

T = TypeVar("T", bound=Struct)


class Stash(Struct, frozen=True, omit_defaults=True):
    """What one state has and another lacks, by field. It is JSON data, and so fits any rule set's state."""

    entries: dict[str, dict[str, Any]] = {}
    """What was taken out of a dictionary, such as aspects."""
    details: dict[str, dict[str, dict[str, Any]]] = {}
    """What was reset on the records that stayed in a dictionary, such as each sheet's zone."""
    items: dict[str, list[Any]] = {}
    """What was taken out of a list, such as borders."""
    values: dict[str, Any] = {}
    """What was replaced whole, such as the conflict."""

    def words(self) -> set[str]:
        """All of its keys and texts, among which are the ids that it refers to."""
        return set(_texts([self.entries, self.details, self.items, self.values]))

    def put_back(self, state: T) -> T:
        """The state with all this again. Details of a record that has gone meanwhile are left out."""
        data = _plain(state)
        for field, entries in self.entries.items():
            data[field] |= entries
        for field, details in self.details.items():
            for key in details.keys() & data[field].keys():
                data[field][key] |= details[key]
        for field, items in self.items.items():
            data[field] = items + data[field]
        return msgspec.convert(data | self.values, type(state))


def taken_from(whole: T, rest: T) -> Stash:
    """What `whole` has that `rest` has not."""
    stash = Stash()
    for field, had in asdict(whole).items():
        if (has := getattr(rest, field)) == had:
            continue
        if isinstance(had, dict):
            for key, record in had.items():
                if has.get(key) == record:
                    continue
                if key in has and isinstance(record, Struct):
                    stash.details.setdefault(field, {})[key] = _reset(record, has[key])
                else:
                    stash.entries.setdefault(field, {})[key] = _plain(record)
        elif isinstance(had, tuple):
            stash.items[field] = _plain([each for each in had if each not in has])
        else:
            stash.values[field] = _plain(had)
    return stash


def removed_from(whole: T, rest: T) -> Stash:
    """Only the records that `rest` has lost from its dictionaries."""
    stash = Stash()
    for field, had in asdict(whole).items():
        if isinstance(had, dict) and (lost := had.keys() - getattr(rest, field).keys()):
            stash.entries[field] = {key: _plain(record) for key, record in had.items() if key in lost}
    return stash


def _reset(was: Struct, now: Struct) -> dict[str, Any]:
    return {name: _plain(value) for name, value in asdict(was).items() if getattr(now, name) != value}


def _plain(value: object) -> Any:
    """The value as a snapshot would give it back, so that a loaded game equals a replayed one."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for each in (*data, *data.values()) if isinstance(data, dict) else data:
            yield from _texts(each)
