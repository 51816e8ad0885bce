import traceback
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import psycopg
import pytest

import fatelog
from fatelog.engine.api import access
from fatelog.engine.storage.database import FORMAT, FORMAT_STREAM, TABLE
from support.games import FIGHT, GATE
from support.postgres import PASSWORD, free_port
from support.server import Spawned, Threaded, problem


@pytest.fixture
def url(postgres):
    return postgres.fresh()


def failure(url):
    with pytest.raises(fatelog.FatelogError) as caught:
        fatelog.open(url)
    assert PASSWORD[:9] not in "".join(traceback.format_exception(caught.value))
    assert PASSWORD[-4:] not in str(caught.value)
    return caught.value


def test_simultaneous_first_opens_all_succeed(url):
    def start(number):
        with fatelog.open(url) as store:
            return store.start(f"game {number}", "pool").head

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(start, range(8))) == [1] * 8


def test_a_failure_to_connect_names_its_cause_and_never_the_password(postgres, url):
    assert "password authentication failed" in str(failure(url.replace(PASSWORD, PASSWORD + "x")))
    assert 'database "nowhere" does not exist' in str(failure(postgres.url("nowhere")))
    assert "refused" in str(failure(url.replace(str(postgres.port), str(free_port()))))
    assert "SSL" in str(failure(f"{url}?sslmode=require"))
    assert failure(f"{url}?colour=red").code == "bad_store"


@pytest.mark.parametrize("stray", ["@", "/", "%", "%00", "@["])
def test_a_password_that_was_not_encoded_is_not_shown_either(url, stray):
    assert failure(url.replace(PASSWORD, PASSWORD.replace("-", f"{stray}-"))).code == "bad_store"


def test_the_url_may_choose_a_schema(url):
    within = f"{url}?options=-csearch_path%3Dgames"
    assert failure(within).code == "denied"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE SCHEMA games")
    with fatelog.open(within) as games, fatelog.open(url) as public:
        games.start("gate", "pool")
        assert (len(games.campaigns()), len(public.campaigns())) == (1, 0)


def test_a_read_only_store_can_be_read_and_says_why_it_cannot_be_written(url):
    with fatelog.open(url) as store:
        store.start("gate", "pool")
    with fatelog.open(f"{url}?options=-cdefault_transaction_read_only%3Don") as store:
        campaign = store.load("gate")
        with pytest.raises(fatelog.StorageError, match="read-only"):
            campaign.send("note x")


def test_a_newer_format_is_refused(url):
    fatelog.open(url).close()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(
            f"INSERT INTO {TABLE} VALUES (%s, %s, 'Format', '{{}}')", [FORMAT_STREAM, FORMAT + 1]
        )
    assert failure(url).code == "newer_format"


def test_a_campaign_moves_in_by_export_and_import(url):
    origin = fatelog.open(":memory:").start("gate", "accelerated")
    origin.run(FIGHT)
    with fatelog.open(url) as store:
        moved = store.restore(origin.export())
        assert list(moved.log()) == list(origin.log())
        assert moved.verify().head == origin.verify().head


def test_a_write_that_is_stuck_in_one_campaign_holds_up_no_other(url):
    with fatelog.open(url) as store, psycopg.connect(url) as rival, ThreadPoolExecutor(1) as pool:
        stuck, free = store.start("stuck", "pool"), store.start("free", "pool")
        next_header = [stuck._repository.entries.log_stream, 2 << 20]
        rival.execute(f"INSERT INTO {TABLE} VALUES (%s, %s, '', '')", next_header)
        waiting = pool.submit(stuck.send, "note x")
        assert [free.send("note y").number for _ in range(20)][-1] == 21
        assert store.start("new", "pool").head == 1
        assert not waiting.done()
        rival.rollback()
        assert waiting.result().number == 2


def test_two_processes_serve_one_table(url, tmp_path):
    with fatelog.open(url) as store, Spawned(url, tmp_path) as one, Spawned(url, tmp_path) as other:
        campaign = store.start("gate", "accelerated")
        campaign.run(GATE)
        here = one.seat(campaign, "Ana")
        there = other.client(here.token, "gate")
        with (
            here.following("/events?after=9") as heard_here,
            there.following("/events?after=9") as heard_there,
        ):
            with ThreadPoolExecutor(4) as pool:
                # Each line is sent to both, as a client does that has lost its first connection.
                sent = [
                    pool.submit(each.play, "/roll 4dF", f"k{n}") for n in range(25) for each in (here, there)
                ]
            replies = [each.result() for each in sent]
            assert replies[::2] == replies[1::2]
            in_order = sorted(replies[::2], key=lambda entry: entry["number"])
            assert list(islice(heard_here, 25)) == list(islice(heard_there, 25)) == in_order
            access.revoke(campaign, "Ana")
            assert list(heard_here) == list(heard_there) == []
        assert campaign.verify().entries == 9 + 25


def test_a_server_and_its_streams_outlive_a_crash_of_the_database(postgres, url):
    with fatelog.open(url) as store, Threaded(store) as server:
        gm = server.seat(store.start("gate", "pool"))
        with gm.following("/events?after=1") as entries:
            before = gm.play("note before", key="before")
            assert next(entries) == before
            postgres.kill()
            try:
                assert problem(gm.attempt("note during", key="during"))[0] == 503
                assert problem(server.client().get("/healthz"))[0] == 503
            finally:
                postgres.start()
            assert gm.play("note before", key="before") == before
            assert gm.play("note during", key="during") == next(entries)
            with fatelog.open(url) as elsewhere:
                assert elsewhere.load("gate").send("note after").number == next(entries)["number"] == 4


def test_a_restart_between_two_lines_goes_unnoticed(postgres, url):
    with fatelog.open(url) as store:
        campaign = store.start("gate", "pool")
        postgres.restart()
        assert campaign.send("note x").number == 2
