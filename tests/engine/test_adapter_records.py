"""A front end's own records, in each kind of store."""

import pytest
from msgspec import Struct

import fatelog
from fatelog.engine.api.records import records


class Note(Struct, frozen=True):
    text: str


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def store(request, tmp_path):
    location = {"memory": ":memory:", "sqlite": tmp_path / "store.sqlite"}.get(request.param)
    with fatelog.open(location or request.getfixturevalue("postgres").fresh()) as store:
        yield store


def test_each_number_reads_as_it_was_last_written(store):
    notes = records(store, "test", Note)
    for number, text in {0: "a", 5: "b", 2**43 - 1: "c"}.items():
        notes.put(number, Note(text))
    notes.put(5, Note("B"), replacing=Note("b"))

    assert [notes.get(5), notes.get(4), notes.last(), notes.last(6)] == [
        Note("B"),
        None,
        Note("c"),
        Note("B"),
    ]
    assert [each.text for each in notes.since(0)] == ["a", "B", "c"]
    assert records(store, "another", Note).last() is None
    notes.remove(5)
    assert [each.text for each in notes.since(1)] == ["c"]


def test_a_writer_who_has_not_seen_the_latest_value_is_refused(store):
    notes = records(store, "test", Note)
    notes.put(1, Note("first"))
    for seen in (None, Note("older")):
        with pytest.raises(fatelog.Stale):
            notes.put(1, Note("second"), replacing=seen)
    assert notes.get(1) == Note("first")
