"""A place in the store for a front end's own records."""

from ..storage.adapter_records import AdapterRecords, T
from .store import Store


def records(store: Store, name: str, kind: type[T]) -> AdapterRecords[T]:
    """`name` is a permanent storage key, and so is never users' text."""
    return AdapterRecords(store._runtime.database, name, kind)
