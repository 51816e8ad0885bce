import json
from unittest.mock import ANY

import pytest
import structlog

import fatelog
from fatelog.adapters.http import app, limits
from fatelog.engine import diagnostics
from fatelog.engine.api import access
from support.server import HOST_TOKEN, Threaded, problem

OPEN = {"/healthz", "/openapi.json", "/docs", "/api/checker"}


def filled(path, campaign):
    path = path.replace("{name:str}", campaign.name).replace("{subject:str}", "table")
    return "/".join("x" if part.startswith("{") else part for part in path.split("/"))


def test_only_health_the_description_and_the_checker_need_no_token(server, campaign, store):
    other = access.invite(store.start(f"other {campaign.name}", "pool"), "GM")[1]
    for client in (server.client(), server.client("fl_wrong"), server.client(other)):
        for route in app.DESCRIBED:
            response = client.request(route.method, filled(route.path, campaign))
            assert response.status_code == (200 if route.path in OPEN else 401), route.path


def test_every_api_route_is_described_and_so_checked():
    paths = {path for handler in app.ROUTES if "route" not in handler.opt for path in handler.paths}
    assert not [path for path in paths if path.startswith("/api")]


def test_a_stranger_cannot_tell_which_campaigns_exist(server, campaign):
    there, missing = (server.client("fl_wrong", name).get("/me") for name in (campaign.name, "nowhere"))
    assert there.content == missing.content
    assert there.headers["www-authenticate"] == "Bearer"


def test_the_host_starts_campaigns_and_invites_but_has_no_seat(server, gm):
    host, body = server.host(), {"name": "Hosted", "rules": "edge"}
    assert problem(server.client(gm.token).post("/api/campaigns", json=body)) == (401, "host_only")
    started = host.post("/api/campaigns", json=body)
    assert started.status_code == 201
    assert server.client(started.json()["token"], "hosted").read("/me")["role"] == "gm"
    assert problem(host.post("/api/campaigns", json=body)) == (422, "name_taken")
    listed = {"name": "Hosted", "rules": "edge", "entries": 1, "put_away": False, "id": ANY}
    assert listed in host.read("/api/campaigns")
    assert "edge" in [each["name"] for each in host.read("/api/rules")]
    again = server.host("Hosted").post("/invites", json={"player": "GM"}).json()
    assert server.client(again["token"], "Hosted").read("/me")["head"] == 1
    assert problem(server.host("Hosted").get("/log")) == (401, "bad_token")
    assert problem(server.host("Nowhere").post("/invites", json={"player": "GM"})) == (
        404,
        "unknown_campaign",
    )


def test_an_invitation_seats_by_an_ordinary_line_and_only_if_need_be(gm, campaign):
    gm.post("/invites", json={"player": "Cy D", "plays": ["oni"]})
    assert gm.read("/log")["entries"][-1]["line"] == 'seat "Cy D" plays oni'
    head = campaign.head
    assert gm.post("/invites", json={"player": "cy d"}).status_code == 201
    assert campaign.head == head
    gm.post("/invites", json={"player": "Cy D", "role": "gm"})
    assert {"player": "Cy D", "role": "gm", "plays": ["Oni"]} in campaign.show()["seats"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"player": " "}, "empty"),
        ({"player": "Cy", "plays": ["Nobody"]}, "unknown_character"),
        ({"player": "Cy", "plays": ["Mira"], "role": "spectator"}, "spectator"),
        ({"player": "Cy", "plays": ["Mira"], "role": "relay"}, "relay_plays"),
        ({"player": "GM", "role": "player"}, "seat_taken"),
    ],
)
def test_a_refused_invitation_makes_no_token(gm, body, code):
    assert problem(gm.post("/invites", json=body))[1] == code
    assert len(gm.read("/invites")) == 1


@pytest.mark.parametrize("name", ['Cy" gm', "Cy gm", "gm ", "Cy\\", "Cy # x", "@cy", "plays"])
def test_a_players_name_stays_a_name(server, campaign, name):
    me = server.seat(campaign, name).read("/me")
    assert (me["player"], me["role"]) == (("GM", "gm") if name == "gm " else (name, "player"))


def test_only_a_gm_gives_out_lists_or_revokes_tokens(ana):
    for response in (
        ana.post("/invites", json={"player": "Ana"}),
        ana.get("/invites"),
        ana.delete("/invites/GM"),
    ):
        assert problem(response) == (403, "gm_only")


def test_a_spectator_only_watches(server, campaign):
    screen = server.seat(campaign, "Screen", role="spectator")
    assert screen.read("/commands")["commands"] == []
    assert problem(screen.attempt("/roll 4dF")) == (403, "spectator")


def test_a_revoked_token_opens_nothing_and_the_others_stand(server, campaign, gm, ana):
    phone = server.seat(campaign, "Ana")
    first, second = (each for each in gm.read("/invites") if each["player"] == "Ana")
    assert gm.delete(f"/invites/{first['id']}").status_code == 204
    assert problem(ana.get("/me")) == (401, "bad_token")
    assert phone.read("/me")["player"] == "Ana"
    assert gm.read("/invites")[-1] == second
    assert problem(gm.delete(f"/invites/{first['id']}")) == (404, "unknown_token")


def test_a_token_follows_its_seat_and_does_not_pass_to_a_newcomer_of_the_same_name(server, campaign, ana):
    campaign.send("seat Ana spectator")
    assert ana.read("/me")["role"] == "spectator"
    campaign.send("unseat Ana")
    assert problem(ana.get("/me")) == (401, "unseated")
    server.seat(campaign, "Ana")
    assert problem(ana.get("/me")) == (401, "bad_token")


def test_a_fork_or_an_import_takes_no_token_with_it(server, store, campaign, gm):
    for copy in (
        store.fork(campaign.name, None, f"fork of {campaign.name}"),
        store.restore(campaign.export(), f"copy of {campaign.name}"),
    ):
        assert problem(server.client(gm.token, copy.name).get("/me")) == (401, "bad_token")


def test_a_relay_acts_and_sees_as_the_player_that_it_names(server, campaign):
    campaign.send('seat "Zoë 鬼" plays Jun')
    relay = server.seat(campaign, "Chat", role="relay")
    zoe = server.client(relay.token, campaign.name, **{"X-Fatelog-Player": "Zo%C3%AB%20%E9%AC%BC"})
    ana = server.client(relay.token, campaign.name, **{"X-Fatelog-Player": "ana"})
    assert zoe.play("note whisper hidden")["author"] == "Zoë 鬼"
    assert problem(zoe.attempt("Mira: say hello")) == (403, "not_yours")
    assert ["whisper" in each.get("/log").text for each in (zoe, ana, relay)] == [True, False, False]
    assert relay.read("/me")["role"] == "relay"
    assert problem(relay.attempt("/roll 4dF")) == (403, "spectator")


@pytest.mark.parametrize(
    ("player", "code"),
    [
        ("GM", "gm_only"),
        ("%67m", "gm_only"),
        ("Deputy", "gm_only"),
        ("Nobody", "unknown_player"),
        ("", "unknown_player"),
    ],
)
def test_a_relay_never_acts_for_a_gm_or_a_stranger(server, campaign, player, code):
    campaign.send("seat Deputy gm")
    relay = server.seat(campaign, "GM", role="relay")
    assert problem(relay.get("/me", headers={"X-Fatelog-Player": player})) == (403, code)
    assert problem(relay.get("/invites")) == (403, "gm_only")


def test_only_a_relay_may_name_a_player(ana):
    assert problem(ana.get("/me", headers={"X-Fatelog-Player": "Bo"})) == (403, "not_a_relay")


def test_a_cookie_is_kept_from_scripts_other_sites_and_other_campaigns(server, campaign, ana):
    path = f"Path={ana.base_url.raw_path.decode().rstrip('/')}"
    for scheme in ("http", "https"):
        cookies = ana.post("/session", headers={"X-Forwarded-Proto": scheme}).headers.get_list("set-cookie")
        assert {each.partition("=")[0] for each in cookies} == {"fatelog", f"fatelog_{server.port}"}
        for parts in (set(each.split("; ")) for each in cookies):
            assert {"HttpOnly", "SameSite=strict", path} <= parts
            assert ("Secure" in parts) == (scheme == "https")


def test_the_documented_cookie_opens_the_table_by_itself(server, campaign, ana):
    assert server.client(None, campaign.name, Cookie=f"fatelog={ana.token}").read("/me")["player"] == "Ana"


def test_with_a_cookie_a_change_must_come_from_the_servers_own_page(server, ana):
    ana.post("/session")
    del ana.headers["Authorization"]

    def status(**headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return ana.post("/commands", json={"line": "say hello"}, headers=named).status_code

    assert status(x_fatelog="1", origin=server.address) == 200
    assert status(x_fatelog="1", sec_fetch_site="same-origin") == 200
    assert status(origin=server.address, sec_fetch_site="same-origin") == 403
    assert status(x_fatelog="1") == 403
    assert status(x_fatelog="1", origin="http://127.0.0.1:1") == 403
    assert status(x_fatelog="1", origin=server.address, sec_fetch_site="same-site") == 403


def test_the_hosts_cookie_does_what_the_hosts_token_does(server, campaign):
    host = server.host()
    host.post("/api/session")
    del host.headers["Authorization"]
    assert host.read(f"/api/campaigns/{campaign.name}/invites") == []
    assert problem(host.post("/api/campaigns", json={"name": "x", "rules": "pool"})) == (403, "cross_site")


def test_cors_is_off_unless_origins_are_given(server, store):
    def allowed(served, origin):
        asking = {
            "Origin": origin,
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization, idempotency-key",
        }
        client = served.client()
        replies = (
            client.options("/api/campaigns/x/commands", headers=asking),
            client.get("/api/rules", headers=asking),
        )
        assert not any("access-control-allow-credentials" in each.headers for each in replies)
        return [each.headers.get("access-control-allow-origin") for each in replies]

    assert allowed(server, "https://overlay.example") == [None, None]
    with Threaded(store, origins=("https://overlay.example",)) as open_server:
        assert allowed(open_server, "https://overlay.example") == ["https://overlay.example"] * 2
        assert allowed(open_server, "https://other.example") == [None, None]


def test_a_token_past_its_rate_is_told_to_wait_and_others_play_on(store, campaign, monkeypatch):
    monkeypatch.setattr(limits, "BURST_SECONDS", 3)
    with Threaded(store, rate=1) as server:
        ana, bo = server.seat(campaign, "Ana"), server.seat(campaign, "Bo")
        replies = [ana.get("/me") for _ in range(30)]
        refused = next(each for each in replies if not each.is_success)
        assert all(each.is_success for each in replies[:3])
        assert (problem(refused), refused.headers["retry-after"]) == ((429, "too_many_requests"), "1")
        assert bo.get("/me").is_success


def test_no_token_and_no_secret_is_stored_logged_or_exported(tmp_path, capsys):
    diagnostics.configure("json")
    try:
        with fatelog.open(tmp_path / "store") as store, Threaded(store) as server:
            started = server.host().post("/api/campaigns", json={"name": "x", "rules": "accelerated"}).json()
            gm = server.client(started["token"], "x")
            gm.play("npc Traitor quick 1 hidden")
            gm.read("/characters/Traitor")
            gm.get("/complete?line=Traitor")
            gm.get(f"/nowhere?token={gm.token}")
            fetched = gm.get("/export").content + gm.get("/invites").content
    finally:
        structlog.reset_defaults()
    log = capsys.readouterr().err
    kept = b"".join(path.read_bytes() for path in tmp_path.iterdir()) + fetched + log.encode()
    assert gm.token[3:].encode() not in kept
    assert HOST_TOKEN.encode() not in kept
    assert "Traitor" not in log
    requests = [line for line in map(json.loads, log.splitlines()) if line["event"] == "request"]
    wanted = {
        "method": "POST",
        "route": "/api/campaigns/{name}/commands",
        "status": 200,
        "token_id": started["id"],
    }
    assert wanted.items() <= requests[1].items()
