"""The shelf, and looking after campaigns, over HTTP."""

from urllib.parse import quote

import pytest

import fatelog
from support.games import GATE
from support.server import Threaded, problem


@pytest.fixture
def served(tmp_path):
    with (
        fatelog.open(tmp_path / "s.sqlite") as store,
        Threaded(store, rate=0) as server,
    ):
        store.start("Test", "accelerated").run(GATE)
        yield server, store


def path(name):
    return f"/api/campaigns/{quote(name)}"


def test_old_urls_cookies_and_streams_survive_a_rename(served):
    server, store = served
    gm, ana = (server.seat(store.load("Test"), player) for player in ("GM", "Ana"))
    browser = server.client(None, "Test")
    browser.cookies = ana.post("/session").cookies
    assert problem(server.client(ana.token).post(path("Test"), json={"name": "Mine"})) == (403, "gm_only")
    with ana.following(f"/events?after={ana.read('/me')['head']}") as stream:
        renamed = server.client(gm.token).post(path("Test"), json={"name": "The Gate"})
        assert renamed.json()["name"] == "The Gate"
        gm.play("npc Rat")
        assert "Rat" in next(stream)["text"]
    other = server.host().post("/api/campaigns", json={"name": "Test", "rules": "pool"}).json()
    for client in (ana, browser, server.client(ana.token, "The Gate")):
        assert client.read("/me")["campaign"] == "The Gate"
    assert server.client(other["token"], "Test").read("/me")["rules"] == "pool"
    assert "/join/The%20Gate#" in gm.post("/invites", json={"player": "Bo"}).json()["url"]


def test_a_campaign_is_put_away_and_taken_out(served):
    host = served[0].host()
    for away, listed in ((True, 0), (False, 1)):
        assert host.post(path("Test"), json={"put_away": away}).json()["put_away"] is away
        assert (len(host.read("/api/campaigns")), len(host.read("/api/campaigns", all=True))) == (listed, 1)


def test_the_host_deletes_with_confirmation_and_restores_from_the_archive(served, tmp_path):
    server, store = served
    host, gm = server.host(), server.seat(store.load("Test"))
    head = gm.read("/me")["head"]
    assert problem(server.client(gm.token).delete(path("Test"), params={"confirm": "Test"}))[0] == 401
    assert problem(host.delete(path("Test"), params={"confirm": "yes"})) == (400, "unconfirmed")
    with gm.following(f"/events?after={head}") as stream:
        archive = host.delete(path("Test"), params={"confirm": "test"}).content
        assert not [each for each in stream if "number" in each]
    assert [each.read_bytes() for each in (tmp_path / "s.sqlite.backups").iterdir()] == [archive]
    assert problem(gm.get("/me")) == (401, "bad_token")
    assert problem(host.post("/api/archives", content=archive[:-200]))[0] == 422
    restored = host.post("/api/archives", content=archive).json()
    assert server.client(restored["token"], "Test").read("/me")["head"] == head
    assert problem(gm.get("/me")) == (401, "bad_token")
    assert problem(host.post("/api/archives", content=archive)) == (422, "name_taken")


def test_a_campaign_that_another_process_deletes_is_gone_at_once(served, tmp_path):
    server, store = served
    gm = server.seat(store.load("Test"))
    gm.read("/me")
    with fatelog.open(tmp_path / "s.sqlite") as other:
        other.delete("Test", tmp_path / "a.jsonl")
    assert problem(gm.attempt("npc Ghost")) == (401, "bad_token")


def test_a_campaign_starts_with_house_rules(served):
    server, _ = served
    wanted = {"name": "Ours", "rules": "condensed"}
    bad = server.host().post("/api/campaigns", json=wanted | {"house": {"refresh": "many"}})
    assert problem(bad) == (400, "bad_setting")
    token = server.host().post("/api/campaigns", json=wanted | {"house": {"refresh": 5}}).json()["token"]
    (gm := server.client(token, "Ours")).play("pc Tam")
    assert gm.read("/characters/Tam")["refresh"] == 5


def test_an_import_goes_to_the_shelf_which_only_the_gm_reads(gm, ana):
    bestiary = b"name,forceful,quick,aspect\nKappa,3,1,Dish of Water\nTengu,1,3,Long Nose\n"
    query = {"shelf": True, "filename": "yokai.csv"}
    assert gm.post("/imports", params=query | {"dry_run": True}, content=bestiary).json()["entry"] is None
    assert gm.read("/shelf") == []
    assert gm.post("/imports", params=query, content=bestiary).is_success
    assert problem(gm.post("/imports", params=query, content=bestiary)) == (422, "name_taken")
    assert [each["name"] for each in gm.read("/shelf")] == ["Kappa", "Tengu"]
    assert gm.read("/prep", name="Tengu")["panels"][-1]["kind"] == "npc"
    for response in (ana.get("/shelf"), ana.get("/prep?name=Tengu"), ana.get("/prep?name=Nobody")):
        assert problem(response) == (403, "gm_only")
    gm.play("bring Kappa count 2")
    seen = ana.get("/export").text + ana.get("/log").text
    assert "Kappa2" in seen and "Tengu" not in seen and "yokai" not in seen
