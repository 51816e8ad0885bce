"""What a bot needs over HTTP: outside users' ids, a relay for the GM, and the lists."""

import msgspec
import pytest

import fatelog
from support.games import GATE
from support.server import Threaded, problem

USER, PLAYER = "X-Fatelog-User", "X-Fatelog-Player"
FOR_GM = {"player": "Chat", "role": "relay", "for_gm": True}


@pytest.fixture(params=["sqlite", "postgres"])
def served(request, server, campaign):
    if request.param == "sqlite":
        yield server, campaign
        return
    with fatelog.open(request.getfixturevalue("postgres").fresh()) as store, Threaded(store, rate=0) as own:
        store.start("gate", "accelerated").run(GATE)
        yield own, store.load("gate")


def test_the_hosts_relay_acts_for_the_gm_and_the_players_by_their_outside_ids(served):
    server, campaign = served
    host = server.host(campaign.name)
    token = host.post("/invites", json=FOR_GM).json()["token"]
    for player, user in (("GM", "chat:0"), ("Ana", "chat:鬼")):
        assert host.post("/users", json={"player": player, "user": user}).status_code == 204
    gm, ana, nobody = (
        server.client(token, campaign.name, **headers)
        for headers in ({USER: "chat:0"}, {USER: "chat:%E9%AC%BC"}, {})
    )
    whisper = gm.play("whisper Ana psst")
    assert (whisper["author"], whisper["audience"]) == ("GM", ["GM", "Ana"])
    assert ["psst" in each.get("/log").text for each in (gm, ana, nobody)] == [True, True, False]
    assert [list(each.read("/users")) for each in (gm, ana, nobody)] == [["GM", "Ana"], ["Ana"], []]
    assert problem(ana.attempt("npc Ox")) == (403, "gm_only")
    assert problem(ana.post("/users", json={"player": "Bo", "user": "chat:2"})) == (403, "gm_only")
    assert [(each["role"], each["for_gm"]) for each in host.read("/invites")] == [("relay", True)]


def test_no_gm_can_give_a_relay_that_power(server, campaign, gm):
    token = server.host(campaign.name).post("/invites", json=FOR_GM).json()["token"]
    for client in (gm, server.client(token, campaign.name, **{PLAYER: "GM"})):
        assert problem(client.post("/invites", json=FOR_GM)) == (403, "host_only")


def test_only_a_relay_can_be_given_it(server, campaign):
    refused = server.host(campaign.name).post("/invites", json={"player": "Cy", "for_gm": True})
    assert problem(refused) == (400, "not_a_relay")
    assert "Cy" not in str(campaign.show()["seats"])


def test_an_ordinary_relay_cannot_reach_the_gm_by_an_outside_id(server, campaign):
    campaign.set_user("GM", "chat:0")
    relay = server.seat(campaign, "Chat", role="relay")
    assert problem(relay.get("/me", headers={USER: "chat:0"})) == (403, "gm_only")
    assert problem(relay.get("/me", headers={USER: "chat:9"})) == (403, "unknown_user")
    assert problem(relay.get("/me", headers={USER: "chat:0", PLAYER: "Ana"})) == (400, "bad_header")


def test_a_players_token_learns_nothing_by_naming_a_user(campaign, ana):
    campaign.set_user("Bo", "chat:2")
    for user in ("chat:2", "chat:9"):
        assert problem(ana.get("/me", headers={USER: user})) == (403, "not_a_relay")


def test_the_lists_are_those_of_python_from_the_same_seat(campaign, ana):
    campaign.run("npc Shade quick 3 hidden\ngive Mira 2\nhouse players_undo false")
    hers = campaign.as_player("Ana")
    for at in (8, campaign.head):
        assert ana.read("/characters", at=at) == msgspec.json.decode(
            msgspec.json.encode(hers.characters(at=at))
        )
        assert ana.read("/settings", at=at) == hers.settings(at=at)
        assert ana.read("/ledger-lines", at=at) == hers.ledger(at=at)
    assert ana.get("/report", params={"format": "md"}).text == fatelog.report(hers)
