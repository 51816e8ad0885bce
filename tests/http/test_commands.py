from concurrent.futures import ThreadPoolExecutor

import pytest

from fatelog.adapters.http import limits
from support.server import problem

ATTACK = "attack Oni with forceful dice 0000"


def test_a_line_answers_with_its_entry_and_what_is_now_owed(ana, gm, campaign):
    entry = ana.play(ATTACK)
    assert (entry["number"], entry["author"], entry["line"]) == (campaign.head, "Ana", ATTACK)
    assert "RollMade" in [event["type"] for event in entry["events"]]
    debt = entry["owed"][0]
    assert (debt["character"], debt["player"], debt["yours"]) == ("Oni", "GM", False)
    assert gm.play(debt["lines"][0])["number"] == entry["number"] + 1


def test_an_owed_command_can_be_sent_back_as_typed_json(ana, gm):
    debt = ana.play(ATTACK)["owed"][0]
    entry = gm.post("/commands", json={"command": {**debt["commands"][0], "label": "dodge"}}).json()
    assert (entry["line"], entry["label"]) == (f"{debt['lines'][0]} @dodge", "dodge")


def test_questions_previews_and_odds_store_nothing(gm, campaign):
    head = campaign.head
    assert "attack" in gm.play("help")["text"]
    changes = gm.post("/preview", json={"line": "give Mira 1"}).json()["changes"]
    assert {"subject": "Mira", "path": "fate_points", "before": 3, "after": 4} in changes
    chances = gm.post("/odds", json={"line": "Mira: overcome with forceful vs 3"}).json()["cases"][0][
        "chances"
    ]
    assert ("tie", 19, 81) in [(each["outcome"], each["numerator"], each["denominator"]) for each in chances]
    assert campaign.head == head


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("frobnicate", (400, "unknown_verb")),
        ('say "a\nb"', (400, "control_character")),
        ("Jun: say hello", (403, "not_yours")),
        ("scene end", (403, "gm_only")),
        ("say " + "a" * 10_001, (413, "too_large")),
        ("attack Nobody with forceful", (422, "unknown_character")),
        ("expect Mira fate_points 99", (422, "expect")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_each_kind_of_refusal_has_its_status_and_stores_nothing(ana, campaign, line, expected):
    head = campaign.head
    assert problem(ana.attempt(line)) == expected
    assert campaign.head == head


def test_a_refusal_carries_its_hint(ana):
    assert ana.attempt("attack Omi with forceful").json()["hint"] == "Did you mean Oni?"


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"{}",
        b'{"line": 3}',
        b'{"line": null}',
        b'{"line": "\xff"}',
        b'{"line": "\\ud800"}',
        b'{"line": "help", "command": {"type": "Help"}}',
        b'{"line": "note x", "last_seen": "9"}',
        b'{"line": "note x", "lastSeen": 9}',
        b'{"line": "note x", "last_seen": 1e999}',
        b'{"command": {}}',
        b'{"command": {"type": "Undo", "entry": 3}}',
    ],
)
def test_a_body_is_read_strictly(gm, body):
    assert problem(gm.post("/commands", content=body))[0] == 400


@pytest.mark.parametrize("depth", [limits.NESTING, 50_000])
def test_nesting_is_limited(gm, depth):
    body = b'{"command": ' + b"[" * depth + b"]" * depth + b"}"
    assert problem(gm.post("/commands", content=body)) == (413, "too_large")


def test_a_body_is_limited_whether_or_not_its_length_is_announced(gm):
    body = b'{"line": "help"}'.ljust(limits.BODY_BYTES)
    assert gm.post("/commands", content=body).is_success
    for content in (body + b" ", iter([body, b" "])):
        assert problem(gm.post("/commands", content=content)) == (413, "too_large")


def test_a_retry_gets_the_first_answer_though_play_has_moved_on(ana, gm, campaign):
    first = ana.attempt("attack Oni with forceful", key="k", last_seen=campaign.head)
    gm.play("undo")
    again = ana.attempt("attack Oni with forceful", key="k", last_seen=campaign.head - 2)
    assert first.is_success
    assert again.content == first.content


def test_clicks_at_the_same_moment_make_one_entry(ana, campaign):
    head = campaign.head
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: ana.play("/roll 4dF", key="k"), range(8)))
    assert replies == replies[:1] * 8
    assert campaign.head == head + 1


def test_a_key_belongs_to_a_seat_and_to_one_request(server, campaign, ana, gm):
    first = ana.play("/roll 4dF", key="k")
    assert gm.play("/roll 4dF", key="k")["number"] == first["number"] + 1
    assert server.seat(campaign, "Ana").play("/roll 4dF", key="k") == first
    assert problem(ana.attempt("/roll 3dF", key="k")) == (422, "key_reused")
    assert problem(ana.attempt("/roll 3dF", key="k" * 256)) == (400, "bad_header")


def test_a_client_that_names_the_last_entry_it_saw_is_told_if_the_table_has_moved(ana, elsewhere):
    seen = ana.read("/me")["head"]
    elsewhere.send("note later")
    assert problem(ana.attempt("say hello", last_seen=seen)) == (409, "stale")
    assert ana.attempt("say hello", last_seen=seen + 1).is_success


def test_no_request_makes_the_server_read_a_file(server, gm, tmp_path):
    rules = tmp_path / "mine.toml"
    rules.write_text('extends = "accelerated"')
    assert problem(gm.attempt(f'rules "{rules}"')) == (422, "other_rules")
    for name in (str(rules), str(rules.with_suffix(""))):
        started = server.host().post("/api/campaigns", json={"name": "mine", "rules": name})
        assert problem(started) == (400, "unknown_rules")
