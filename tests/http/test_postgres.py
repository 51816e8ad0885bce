import traceback
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from urllib.parse import quote

import psycopg
import pytest
from psycopg.sql import SQL, Identifier

import fatelog
from fatelog.engine.api import access
from fatelog.engine.storage.database import FORMAT, FORMAT_STREAM, TABLE
from support.games import FIGHT, GATE
from support.pgbouncer import pooled
from support.postgres import PASSWORD, USER, free_port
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


def administer(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        return connection.execute(statement).rowcount


@pytest.mark.parametrize("schema", ["fate-log", "Games", 'a"b.c', "100%"])
def test_a_schema_may_have_any_name(url, schema):
    administer(url, SQL("CREATE SCHEMA {}").format(name := Identifier(schema)))
    within = f"{url}?options={quote(f'-csearch_path={name.as_string()}')}"
    for line in ("rules pool", "say again"):
        with fatelog.open(within) as store:
            store.run("gate", line)
    assert (
        administer(url, SQL("SELECT FROM {} WHERE topic = 'Header'").format(Identifier(schema, TABLE))) == 2
    )


def test_a_later_schema_named_after_the_user_hides_no_campaign(url):
    with fatelog.open(url) as store:
        store.start("gate", "pool")
    administer(url, f"CREATE SCHEMA {USER}")
    for _ in range(2):
        with fatelog.open(url) as store:
            assert [each.name for each in store.campaigns()] == ["gate"]
        fatelog.open(f"{url}?options=-csearch_path%3D{USER}").close()  # which leaves an empty store there


def test_connections_that_the_server_ended_are_replaced_whatever_is_asked_first(url):
    end = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'fatelog'"
    with fatelog.open(url) as store, Threaded(store) as server:
        gm, database = server.seat(campaign := store.start("gate", "pool")), store._runtime.database
        gm.read("/table")
        for ask in (
            lambda: gm.read("/table"),
            lambda: campaign.send("say hello"),
            lambda: list(database.dump(campaign._repository.id)),
            lambda: database.erase("nothing"),
        ):
            assert administer(url, f"{end} AND datname = current_database()")
            ask()


@pytest.mark.parametrize("connections", [1, 3])
def test_pgbouncer_in_transaction_mode_serves_a_table_from_its_first_opening(postgres, url, connections):
    def play(number):
        with fatelog.open(through(url)) as store, Threaded(store) as server:
            gm = server.seat(campaign := store.start(f"game {number}", "pool"))
            with gm.following() as entries:
                for count in range(12):  # psycopg prepares a statement at its sixth use
                    gm.play(f"say {count}")
                heard = [entry["number"] for entry in islice(entries, 13)]
            dumped = [row.topic for row in store._runtime.database.dump(campaign._repository.id)]
            return heard, campaign.verify().entries, dumped.count("Header")

    with pooled(postgres, connections) as through, ThreadPoolExecutor(3) as pool:
        assert list(pool.map(play, range(3))) == [(list(range(1, 14)), 13, 13)] * 3


def test_a_direct_connection_still_prepares_its_statements(url):
    with fatelog.open(url) as store, store._runtime.database.recorder.datastore.cursor() as cursor:
        assert cursor.execute("SELECT FROM pg_prepared_statements").rowcount
