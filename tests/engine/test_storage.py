"""One contract, for every kind of store."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from eventsourcing.persistence import StoredEvent

import fatelog
from fatelog.domain.table.talk import Said
from fatelog.engine.storage.database import Database, WriteCollision
from support.games import FIGHT, GATE
from support.table import Table


@pytest.fixture(params=["memory", "sqlite", "postgresql"])
def reopen(request, tmp_path):
    """Opens the same store again, as another process would."""
    if request.param == "memory":
        first = fatelog.open(":memory:")
        yield lambda: fatelog.Store(Database(first._runtime.database.recorder), first._runtime.roller)
        return
    location = (
        tmp_path / "log.sqlite" if request.param == "sqlite" else request.getfixturevalue("postgres").fresh()
    )
    opened = []
    yield lambda: opened.append(fatelog.open(location)) or opened[-1]
    for store in opened:
        store.close()


def test_an_append_is_all_or_nothing_across_streams(reopen):
    database = reopen()._runtime.database
    database.insert_events([StoredEvent("a", 1, "T", b"first")])
    with pytest.raises(WriteCollision):
        database.insert_events([StoredEvent("b", 1, "T", b"lost"), StoredEvent("a", 1, "T", b"second")])
    assert [row.state for stream in "ab" for row in database.scan(stream)] == [b"first"]


def test_an_append_that_collides_with_its_own_commit_has_succeeded(reopen):
    database, rows = reopen()._runtime.database, [StoredEvent("a", 1 << 40, "T", b"salted")]
    database.insert_events(rows)
    database.insert_events(rows)
    assert list(database.scan("a")) == rows


def test_erasing_takes_one_campaigns_streams_and_the_rows_named_or_else_nothing(reopen):
    database = reopen()._runtime.database
    names = ("ab:log", "ab:label:x", "abc:log", "name", "kept")
    rows = [StoredEvent(name, 1, "T", b"old") for name in names]
    database.insert_events(rows)
    with pytest.raises(WriteCollision):
        database.erase("ab", rows[3:4], adding=rows[4:])
    assert [database.latest(name) for name in names] == rows
    renamed, unlike = StoredEvent("name", 1, "T", b"new"), StoredEvent("kept", 1, "T", b"other")
    database.erase("ab", [rows[3], unlike], adding=[renamed])
    database.erase(None)
    assert [reopen()._runtime.database.latest(name) for name in names] == [
        None,
        None,
        rows[2],
        renamed,
        rows[4],
    ]


def test_tomorrow_the_game_is_where_it_was_left(reopen):
    table = Table("accelerated", FIGHT + "overrule @bogus because no", store=reopen())
    later = reopen().load("TEST")
    assert list(later.log()) == list(table.campaign.log())
    assert later.panels() == table.campaign.panels()
    assert later.verify() == table.campaign.verify()


def test_campaigns_share_nothing_and_a_name_is_claimed_once(reopen):
    store = reopen()
    store.start("Zoë's; DROP TABLE", "fae").send("npc Ox")
    store.start("other", "pool")
    with pytest.raises(fatelog.Refused, match="already"):
        reopen().start("zoë's; drop table", "edge")
    assert {(each.name, each.entries) for each in reopen().campaigns()} == {
        ("Zoë's; DROP TABLE", 2),
        ("other", 1),
    }


def test_a_writer_who_was_overtaken_decides_afresh(reopen):
    table = Table("accelerated", GATE, store=reopen())
    other = reopen().load("test")
    table.send("Mira: spend 3")
    with pytest.raises(fatelog.Refused):
        other.send("Mira: spend 1")
    table.send("npc Ox")
    assert other.send("Ox: say moo").number == table.campaign.head


def test_a_key_gets_the_first_answer_from_any_process_and_belongs_to_its_seat(reopen):
    table = Table("accelerated", GATE, store=reopen())
    first = table.seen_by("Ana").send("overcome with quick vs 1", key="k")
    table.send("give Jun 1")
    other = reopen().load("test")
    assert other.as_player("Ana").send("overcome with quick vs 1", key="k") == first
    with pytest.raises(fatelog.Refused, match="another request"):
        other.as_player("Ana").send("say hi", key="k")
    assert other.as_player("Bo").send("say hi", key="k").number == first.number + 2


def test_a_sender_who_names_the_entry_last_seen_is_told_if_the_table_has_moved(reopen):
    table = Table("accelerated", GATE, store=reopen())
    other, seen = reopen().load("test"), table.campaign.head
    table.campaign.send("give Mira 1", last_seen=seen)
    with pytest.raises(fatelog.Stale):
        other.send("give Mira 1", last_seen=seen)
    other.send("give Mira 1", last_seen=seen + 1)


def test_a_follower_gets_each_entry_once_whoever_wrote_it(reopen):
    table = Table("accelerated", GATE, store=reopen())
    entries = table.campaign.follow(timeout=5)
    writer = threading.Thread(target=lambda: (reopen().load("test").send("say far"), table.send("say near")))
    writer.start()
    assert [next(entries).line, next(entries).line] == ["say far", "say near"]
    writer.join()
    assert list(table.campaign.follow(timeout=0)) == []


def test_threads_and_scripts_writing_at_once_lose_nothing(reopen):
    table = Table("accelerated", GATE, store=reopen())
    other = reopen().load("test")
    jobs = [lambda: table.send("give Mira 1"), lambda: other.send("give Mira 1")] * 20
    jobs.insert(30, lambda: other.run("give Mira 100\ngive Mira 100"))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda job: job(), jobs))
    assert table.show("Mira", "fate_points") == 243
    table.campaign.verify()


WRITER = """
import sys, fatelog
store = fatelog.open(sys.argv[1])
store.run("test", "rules fae")
for count in range(60):
    store.load("test").send(f'say "{sys.argv[2]} {count}"')
"""


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_processes_that_open_a_new_store_and_write_at_once_lose_and_duplicate_nothing(
    kind, request, tmp_path
):
    location = (
        str(tmp_path / "log.sqlite") if kind == "sqlite" else request.getfixturevalue("postgres").fresh()
    )
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, location, name]) for name in "abc"]
    assert [writer.wait(120) for writer in writers] == [0, 0, 0]
    with fatelog.open(location) as store:
        said = [entry.events[0]["text"] for entry in store.load("test").log(1)]
        assert store.verify("test").entries == 181
    for name in "abc":
        assert [each for each in said if each[0] == name] == [f"{name} {count}" for count in range(60)]


def test_an_older_record_is_upcast_in_memory_and_stays_as_stored(reopen, monkeypatch):
    table = Table("fae", "say hello", store=reopen())
    archive = list(table.campaign.export())
    monkeypatch.setattr(Said, "version", 2)
    monkeypatch.setattr(Said, "upcast", lambda version, fields: fields | {"text": fields["text"].upper()})
    later = reopen().load("test")
    assert list(later.log())[-1].text == 'GM: "HELLO"'
    assert list(later.export()) == archive


def roll_back(reopen, campaign, rows):
    """As restoring a backup does."""
    reopen()._runtime.database.erase(campaign._repository.id, adding=rows)


@pytest.mark.parametrize("since", [0, 1, 2, 5], ids=lambda count: f"{count} entries since")
@pytest.mark.parametrize(
    "use",
    [
        lambda campaign: campaign.send("say more"),
        lambda campaign: campaign.send("Nobody: say refused"),
        lambda campaign: campaign.show(),
        lambda campaign: list(campaign.log()),
    ],
    ids=["send", "refused", "show", "log"],
)
def test_whoever_has_seen_entries_that_were_rolled_back_is_stopped_until_they_load_again(reopen, use, since):
    campaign = (store := reopen()).start("test", "fae")
    backup = list(store._runtime.database.dump(campaign._repository.id))
    campaign.send("say lost")
    campaign.send("npc Lost")
    roll_back(reopen, campaign, backup)
    reopen().load("test").run("say new\n" * since)
    for _ in range(2):
        with pytest.raises(fatelog.StorageError) as caught:
            use(campaign)
        assert caught.value.code == "rolled_back"
    assert store.load("test").send("say on").number == store.verify("test").entries == 2 + since


def test_a_script_that_a_rollback_overtakes_stores_nothing(reopen):
    campaign = (store := reopen()).start("test", "fae")
    backup = list(store._runtime.database.dump(campaign._repository.id))
    campaign.send("say lost")
    store._runtime.roller = lambda sides: roll_back(reopen, campaign, backup) or 1
    with pytest.raises(fatelog.StorageError):
        campaign.run("say first\n/roll 1d6")
    assert store.verify("test").entries == 1


def test_a_follower_is_told_of_a_rollback(reopen):
    campaign = (store := reopen()).start("test", "fae")
    backup = list(store._runtime.database.dump(campaign._repository.id))
    campaign.send("say lost")
    entries = campaign.follow(1, timeout=30)
    assert next(entries).number == 2
    roll_back(reopen, campaign, backup)
    with pytest.raises(fatelog.StorageError, match="lost entries"):
        next(entries)
    store.load("test").send("say new")
    assert next(store.load("test").follow(1, timeout=30)).line == "say new"
