"""The server as its host runs it."""

import gc
import json
import signal
import sqlite3
import subprocess
from contextlib import closing
from itertools import islice

import pytest

import fatelog
from fatelog.adapters.http import limits
from fatelog.domain.core import StorageError
from fatelog.engine.api import access
from fatelog.projections.core.subjects import plain
from support.games import GATE
from support.server import FATELOG, Spawned, Threaded, environment, eventually, problem


@pytest.fixture
def path(tmp_path):
    with fatelog.open(tmp_path / "store.sqlite") as store:
        store.start("gate", "accelerated").run(GATE)
    return tmp_path / "store.sqlite"


@pytest.fixture
def cli(path):
    def run(*arguments, status=0, **variables):
        env = environment(path.parent, FATELOG_STORE=str(path), **variables)
        done = subprocess.run([FATELOG, *arguments], env=env, capture_output=True, text=True, timeout=60)
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    return run


def test_the_command_line_a_client_and_python_play_one_game_and_see_the_same_entries(path, cli):
    with Spawned(path, path.parent) as server, fatelog.open(path) as store:
        as_another_user = {"XDG_STATE_HOME": str(path.parent / "theirs")}
        invited = json.loads(cli("invite", "Ana", "--json", **as_another_user))
        assert invited["url"] == f"{server.address}/join/gate#token={invited['token']}"
        ana, campaign = server.client(invited["token"], "gate"), store.load("gate")
        with ana.following() as stream:
            ana.play("attack Oni with forceful dice ++00")
            cli("do", "Oni: defend with quick dice 0000")
            campaign.send("resolve")
            assert "must absorb 3" in ana.read("/owed")[0]["text"]
            cli("do", "Oni: absorb")
            streamed = list(islice(stream, 13))
        assert streamed == plain(list(campaign.as_player("Ana").log()))
        assert streamed == [json.loads(line) for line in cli("log", "--as", "Ana", "--json").splitlines()]


def test_tokens_are_listed_and_revoked_from_the_command_line(cli):
    link = cli("invite", "Cy", "--plays", "Oni", "--url", "https://fate.example/")
    assert link.startswith("https://fate.example/join/gate#token=fl_")
    assert cli("invite", "Chat", "--relay").startswith("fl_")
    assert [line.split()[2:] for line in cli("tokens").splitlines()] == [["player", "Cy"], ["relay", "Chat"]]
    assert cli("revoke", "cy") == "Revoked 1 token of Cy.\n"
    assert [each["player"] for each in json.loads(cli("tokens", "--json"))] == ["Chat"]
    assert "Did you mean Chat?" in cli("revoke", "Chad", status=1)
    assert "only one" in cli("invite", "Cy", "--gm", "--relay", status=2)
    cli("invite", "Bot", "--relay", "--for-gm")
    assert [line.endswith("(may act for the GM)") for line in cli("tokens").splitlines()] == [False, True]


def test_a_server_that_cannot_start_says_why(cli, server):
    assert "already in use" in cli("serve", "--port", str(server.port), status=2)
    assert "no path" in cli("serve", "--url", "fate.example", status=2)
    assert "20 to 200" in cli("serve", status=2, FATELOG_HOST_TOKEN="hunter2")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_streams_whole_and_then_the_server(path, number):
    with Spawned(path, path.parent, host_token=None) as server:
        host = server.client(server.printed[1].strip().partition("/host#token=")[2], "gate")
        gm = server.client(host.post("/invites", json={"player": "GM"}).json()["token"], "gate")
        with gm.following("/events?after=8") as entries:
            next(entries)
            server.process.send_signal(number)
            assert list(entries) == []
        assert server.process.wait(30) == 0


def test_a_key_outlives_a_killed_server(path):
    with Spawned(path, path.parent) as server, fatelog.open(path) as store:
        ana = server.seat(store.load("gate"), "Ana")
        first = ana.play("/roll 4dF", key="k")
        server.process.kill()
    with fatelog.open(path) as store, Threaded(store) as server:
        assert server.client(ana.token, "gate").play("/roll 4dF", key="k") == first


def test_only_so_many_campaigns_stay_in_memory_and_none_that_is_idle(monkeypatch):
    def held():
        gc.collect()
        return len(store._runtime.loaded)

    monkeypatch.setattr(limits, "IDLE_CAMPAIGNS", 2)
    with fatelog.open(":memory:") as store, Threaded(store) as server:
        clients = [server.seat(store.start(f"game {n}", "pool")) for n in range(6)]
        with clients[0].following("/events?after=1") as entries:
            for client in clients:
                client.read("/me")
            eventually(lambda: held() == 3)
            monkeypatch.setattr(limits, "IDLE_SECONDS", 0)
            server.server.state.campaigns.sweep()
            eventually(lambda: held() == 1)
            assert clients[0].play("note back")["number"] == next(entries)["number"]
        server.server.state.campaigns.sweep()
        eventually(lambda: held() == 0)


def test_a_stranger_cannot_make_the_server_load_a_campaign(path):
    with fatelog.open(path) as store, Threaded(store) as server:
        store.load = None
        assert problem(server.client("fl_wrong", "gate").get("/me")) == (401, "bad_token")


def test_a_stores_trouble_is_503_and_does_not_say_where_the_store_is(path, monkeypatch):
    def fail(*_, **__):
        raise StorageError("full", f"The store {path} cannot grow.")

    with fatelog.open(path) as store, Threaded(store) as server:
        gm = server.client(access.invite(store.load("gate"), "GM")[1], "gate")
        monkeypatch.setattr(store._runtime.database, "insert_events", fail)
        response = gm.attempt("note x")
        assert problem(response) == (503, "full")
        assert path.name not in response.text


def test_a_server_does_not_write_on_past_a_backup_that_was_restored_under_it(path):
    with fatelog.open(path) as store, Threaded(store) as server:
        gm = server.seat(store.load("gate"))
        with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(":memory:")) as backup:
            live.backup(backup)
            gm.play("note lost")
            backup.backup(live)
        assert problem(gm.attempt("note next")) == (503, "rolled_back")
        assert store.verify("gate").entries == 9
        assert gm.play("note again")["number"] == 10
