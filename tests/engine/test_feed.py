"""One feed gives every campaign's entries, to a thread or to an event loop."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

import fatelog
from support.games import GATE
from support.loops import finish
from support.server import eventually


@pytest.fixture(params=["sqlite", "postgres"])
def stores(request, tmp_path):
    """Two processes, as far as fatelog can tell."""
    where = tmp_path / "store" if request.param == "sqlite" else request.getfixturevalue("postgres").fresh()
    with fatelog.open(where) as here, fatelog.open(where) as there:
        here.start("gate", "accelerated").run(GATE)
        yield here, there


@pytest.fixture
def store():
    with fatelog.open(":memory:") as store:
        store.start("gate", "accelerated").run(GATE)
        yield store


def places(news):
    return [(campaign.name, entry.number) for campaign, entry in news]


@pytest.mark.parametrize("writer", [0, 1], ids=["this process", "another"])
def test_an_event_loop_hears_of_old_new_and_renamed_campaigns(stores, writer):
    here, other = stores[0], stores[writer]
    writes = [
        (lambda: other.load("gate").send("say one"), ("gate", 10)),
        (lambda: other.start("ferry", "pool"), ("ferry", 1)),
        (lambda: other.rename("gate", "wall").send("say two"), ("wall", 11)),
        (lambda: other.fork("ferry", 1, "raft"), ("raft", 1)),
    ]

    async def listen():
        feed = here.follow_async()
        for write, wanted in writes:
            threading.Timer(0.06, write).start()
            assert places([await asyncio.wait_for(anext(feed), 10)]) == [wanted]

    finish(listen())


def test_a_feed_resumes_where_it_was_and_gives_an_unlisted_campaign_whole(stores):
    here, there = stores
    there.start("ferry", "pool")
    after = {here.load("gate").id: 7, "0" * 16: 4}
    assert sorted(places(here.follow(after, timeout=0))) == [("ferry", 1), ("gate", 8), ("gate", 9)]


def test_a_long_backlog_does_not_hold_up_another_campaign(store):
    store.load("gate").run("say more\n" * 120)
    store.start("ferry", "pool")
    found = places(store.follow({}, timeout=0))
    assert [number for name, number in found if name == "gate"] == list(range(1, 130))
    assert found.index(("ferry", 1)) == 50


def test_an_idle_campaign_is_not_loaded_and_one_thread_serves_all(store):
    for number in range(20):
        store.start(f"game {number}", "pool")
    before, feed = set(threading.enumerate()), store.follow()
    store.load("gate").send("say one")
    campaign, _ = next(feed)
    [watcher] = set(threading.enumerate()) - before
    assert len(store._runtime.loaded) < 5 and campaign.name == "gate"
    feed.close()
    eventually(lambda: not watcher.is_alive())


def test_a_deleted_campaign_leaves_the_feed_running(stores, tmp_path):
    here, there = stores
    feed = here.follow(timeout=10)
    there.start("ferry", "pool")
    assert places([next(feed)]) == [("ferry", 1)]
    there.delete("ferry", tmp_path / "ferry.jsonl")
    there.load("gate").send("say one")
    assert places([next(feed)]) == [("gate", 10)]


def test_an_unreadable_campaign_is_waited_for_while_the_others_go_on(tmp_path, caplog):
    def retopic(old, new):
        with closing(sqlite3.connect(tmp_path / "store")) as database, database:
            database.execute("UPDATE fatelog_records SET topic = ? WHERE topic = ?", [new, old])

    with fatelog.open(tmp_path / "store") as store:
        gate, ferry = store.start("gate", "pool"), store.start("ferry", "pool")
        feed = store.follow(timeout=10)
        gate.run("say one")
        ferry.send("note two")
        retopic("Said", "Sung")
        assert places([next(feed)]) == [("ferry", 2)]
        assert "will try again" in caplog.text
        retopic("Sung", "Said")
        assert places([next(feed)]) == [("gate", 2)]


def test_a_place_past_the_end_goes_on_from_the_end(store):
    feed = store.follow({store.load("gate").id: 500}, timeout=10)
    threading.Timer(0.2, store.load("gate").send, ["say one"]).start()
    assert places([next(feed)]) == [("gate", 10)]


@pytest.mark.parametrize("after", [{"gate": 3}, {"0" * 16: "3"}, {"0" * 16: -1}, 0])
def test_a_place_that_is_no_id_and_number_is_refused_at_once(store, after):
    with pytest.raises(fatelog.Malformed, match="after"):
        store.follow(after)


def test_closing_the_store_ends_its_feeds(store):
    begun, not_begun = store.follow(), store.follow()
    threading.Timer(0.02, store.close).start()
    assert list(begun) == list(not_begun) == []


def test_a_seat_sends_and_follows_in_asyncio(store):
    gm = store.load(id=store.campaigns()[0].id)

    async def play():
        heard = gm.as_player("Ana").follow_async(timeout=0)
        await gm.send_async("note ambush hidden", key="once")
        assert (await gm.do_async("note ambush hidden", key="once")).number == 10
        return [entry.text async for entry in heard]

    assert finish(play()) == ["GM does something in secret."]


def test_an_entry_says_its_session_and_scene(store):
    gm = store.load("gate")
    sent = gm.run('say one\nscene end\nsay two\nscene "Yard"\nundo').entries
    wanted = [(1, "The Gate"), (1, "The Gate"), (1, None), (1, "Yard"), (1, None)]
    assert [(each.session, each.scene) for each in sent] == wanted
    assert [(each.session, each.scene) for each in gm.log(6)] == [(0, None), (1, None), wanted[0], *wanted]


def test_only_those_who_share_a_secret_are_told_its_audience(store):
    gm = store.load("gate")
    gm.send("seat Cy gm")
    number = gm.send("whisper Ana psst").number
    seats = [gm, gm.as_player("Ana"), gm.as_player("Bo"), gm.as_spectator()]
    assert [seat.entry(number).audience for seat in seats] == [("GM", "Ana", "Cy")] * 2 + [()] * 2
    assert gm.send("note ambush hidden").audience == ("GM", "Cy")
    assert gm.send("seat Ana as Anna").audience == ()
    assert gm.entry(number).audience == ("GM", "Anna", "Cy")
    gm.run("unseat Anna\nseat Anna")
    assert gm.entry(number).audience == ("GM", "Cy")
