"""What is stored of the table grows with what was sent, and reads back the same at every entry."""

import pytest
from eventsourcing.persistence import StoredEvent

import fatelog
from fatelog.engine.storage import table_index
from fatelog.engine.storage.database import Database

PLAYERS = 40


def reopened(store):
    return fatelog.Store(Database(store._runtime.database.recorder), None)


def stored(store):
    return [row for stream in store._runtime.database.recorder._streams.values() for row in stream]


def quarrel(store, length):
    """Each player disputes five entries, and the GM upholds two. Gives the table after each entry."""
    campaign = store.start("test", "fae")
    lines = [(f"seat P{n}", "GM") for n in range(PLAYERS)] + [(f"npc N{n}", "GM") for n in range(5)]
    lines += [
        (f"dispute {PLAYERS + 2 + entry} {'x' * length}", f"P{n}")
        for entry in range(5)
        for n in range(PLAYERS)
    ]
    lines += [(f"uphold {PLAYERS + 3}", "GM"), ("unseat P1", "GM"), ("undo", "GM"), ("redo", "GM")]
    return {
        campaign.as_player(player).send(line).number: campaign._repository.latest.table
        for line, player in lines
    }


def test_long_disputes_take_a_few_times_what_was_sent():
    quarrel(store := fatelog.open(":memory:"), 8_000)
    copy = fatelog.open(":memory:")
    copy.restore(store.load("test").export())
    for each in (store, copy):
        # A reason is in the line, the command and the event, and again in the event that closes its dispute.
        assert sum(len(row.state) for row in stored(each)) < 4.5 * PLAYERS * 5 * 8_000
        each.verify("test")


def test_the_table_reads_back_at_every_entry_whichever_rows_hold_it():
    tables = quarrel(store := fatelog.open(":memory:"), 100)
    assert {"Table", "TableChanged"} <= {row.topic for row in stored(store)}
    repository = reopened(store).load("test")._repository
    assert {number: repository.checkpoint_at(number).table for number in tables} == tables
    for since in (50, 99, 200):
        assert repository.indexes.tables.at(max(tables), since, tables[since]) == tables[max(tables)]


def test_a_store_that_wrote_every_table_whole_verifies_and_plays_on(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(table_index, "BYTES_A_CHANGE", 10**9)
        quarrel(store := fatelog.open(":memory:"), 100)
    reopened(store).load("test").send("seat Late")
    assert reopened(store).load("test").as_player("Late").seat.role == "player"
    store.verify("test")


@pytest.mark.parametrize("forged", [b"99", b"{}"])
def test_verify_catches_a_forged_count_of_changes(forged):
    quarrel(store := fatelog.open(":memory:"), 100)
    true = next(row for row in stored(store) if row.topic == "TableChanged")
    store._runtime.database.erase(
        None, [true], [StoredEvent(true.originator_id, true.originator_version, true.topic, forged)]
    )
    with pytest.raises(fatelog.CheckFailed, match=f"Entry {true.originator_version} is intact"):
        store.verify("test")
