from urllib.parse import quote

import pytest

import fatelog
from fatelog.adapters.http import app
from fatelog.adapters.http.routes.reading import collection
from fatelog.engine.registry import registry
from fatelog.projections.core import subjects
from support.server import problem


def numbers(page):
    return [entry["number"] for entry in page["entries"]]


def test_each_route_gives_what_the_python_api_gives(ana, campaign):
    campaign.send("Mira: attack Oni with forceful")
    hers = campaign.as_player("Ana")
    for path, value in {
        "/characters/mir": hers.show("Mira"),
        "/aspects/Olympic Athlete": hers.show("aspect", "Olympic Athlete"),
        "/table": hers.show(),
        "/roll": hers.show("roll"),
        "/conflict": None,
        "/owed": hers.owed(),
        "/commands": hers.commands(),
        "/panels": hers.panels(),
        "/panels?character=Jun": hers.panels("Jun"),
        "/complete?line=att": hers.complete("att"),
        "/why?subject=Mira&path=fate_points": hers.why("Mira", "fate_points"),
    }.items():
        assert ana.get(path).json() == subjects.plain(value), path


def test_me_names_the_seat(gm, ana, campaign):
    me = ana.read("/me")
    assert me.pop("token_id") in [each["id"] for each in gm.read("/invites")]
    assert me == {
        "campaign": campaign.name,
        "rules": "accelerated",
        "player": "Ana",
        "role": "player",
        "plays": [campaign.show("Mira")["id"]],
        "head": campaign.head,
    }


def test_at_shows_the_table_as_it_was(gm):
    before = gm.play("note now @before")["number"]
    gm.play("give Mira 2")
    assert [
        gm.read("/characters/Mira", **at)["fate_points"] for at in ({}, {"at": before}, {"at": "@before"})
    ] == [5, 3, 3]
    assert gm.read("/log", at=before)["head"] == before


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"limit": 3}, [7, 8, 9]),
        ({"after": 0, "limit": 2}, [1, 2]),
        ({"after": 7}, [8, 9]),
        ({"after": 9}, []),
        ({"after": 10**12}, []),
        ({"before": 5, "limit": 2}, [3, 4]),
        ({"before": 3}, [1, 2]),
        ({"before": 0}, []),
        ({"after": 2, "before": 5}, [3, 4]),
    ],
)
def test_the_log_is_paged_from_either_end(ana, query, expected):
    page = ana.read("/log", **query)
    assert (numbers(page), page["head"]) == (expected, 9)


@pytest.mark.parametrize(
    "query", ["limit=0", "limit=1001", "after=-1", "after=x", "after=null", "after=1&after=2", "afer=1"]
)
def test_a_query_is_read_strictly(ana, query):
    assert problem(ana.get(f"/log?{query}")) == (400, "bad_query")


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/characters/Nobody", "unknown_character"),
        ("/reputation", "unknown_subject"),
        ("/Mira", "unknown_subject"),
        ("/gadgets/x", "unknown_subject"),
        ("/table?at=99", "unknown_entry"),
        ("/why?subject=Mira&path=luck", "unknown_path"),
    ],
)
def test_what_is_not_there_is_not_found(ana, path, code):
    assert problem(ana.get(path)) == (404, code)


def test_even_the_router_answers_with_a_problem(server, ana):
    assert problem(server.client().get("/api/nothing")) == (404, "no_route")
    assert problem(ana.put("/commands")) == (405, "wrong_method")
    assert ana.options("/commands").headers["allow"] == "GET, OPTIONS, POST"


@pytest.mark.parametrize("name", ["AC/DC", "a//b/", "50% #1?", "%41", "鬼 ü", "table", "<b>"])
def test_a_character_may_have_any_name(gm, name):
    gm.play(f'npc "{name}" quick 1')
    assert gm.read(f"/characters/{quote(name, safe='')}")["name"] == name


@pytest.mark.parametrize("name", ["50% #1?", "%41", "鬼 ü", "a;b=c", "Ann's (old) game", "{name}"])
def test_a_campaign_may_have_any_name(server, name):
    started = server.host().post("/api/campaigns", json={"name": name, "rules": "pool"}).json()
    assert started["url"] == f"{server.address}/join/{quote(name, safe='')}#token={started['token']}"
    client = server.client(started["token"], name)
    assert client.post("/session").status_code == 204
    del client.headers["Authorization"]
    assert client.read("/me")["campaign"] == name


def test_a_players_export_verifies_to_the_same_head(ana, gm):
    head = gm.play("note secret hidden")["hash"]
    verdict = fatelog.verify_archive(ana.get("/export").content.splitlines())
    assert (verdict.head, verdict.withheld > 0) == (head, True)


@pytest.mark.parametrize("mechanics", registry.mechanics)
def test_no_view_has_the_name_of_another_route(mechanics):
    plugin = registry.plugin(mechanics)
    routes = {each.path.split("/")[4] for each in app.DESCRIBED if each.path.count("/") > 3}
    assert not routes & {*subjects.words_of(plugin), *map(collection, plugin.named_views)}


def test_the_events_that_stand_come_in_pages(ana, campaign):
    campaign.run("give Mira 1 @gift\ngive Jun 1\noverrule @gift because slip\nnote ambush hidden")
    first = ana.read("/story", limit=5)
    rest = ana.read("/story", after=first["next"], at=first["head"])
    assert rest["next"] is None
    assert first["events"] + rest["events"] == list(campaign.as_player("Ana").events())
