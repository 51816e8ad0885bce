import sqlite3
from contextlib import closing

import pytest

import fatelog
from fatelog.engine.api import reading
from fatelog.engine.api.transfer import script_of

POSTS = [
    "say quince",
    "/me quince",
    "/ooc quince",
    "/w Ana quince",
    "note quince @quince",
    "note quince hidden",
]
POSTS += ["page quince quince", "handout quince quince to Ana", "Mira: description quince"]


@pytest.mark.parametrize("line", POSTS)
def test_retracted_words_are_in_no_view_of_any_time_and_the_log_verifies(party, line):
    number = party.send(line).number
    assert party.found("quince") and party.send("situation Fog")
    assert party.send(f"retract {number}").retracts == (number,)
    assert party.who_reads("quince") == set()
    assert "quince" not in script_of(party.campaign).text
    copy = party.seen_by("Ana").export()
    assert fatelog.verify_archive(copy).head == party.campaign.verify().head


def test_a_retracted_entry_says_so_only_to_those_who_could_read_it(party):
    number = party.send("/w Ana quince").number
    party.send(f"retract {number}")
    ana, bo = (list(party.seen_by(player).log(number - 1)) for player in ("Ana", "Bo"))
    assert [each.text for each in ana] == [
        "GM wrote something that has been retracted.",
        f"GM retracts entry {number}.",
    ]
    assert (ana[0].retracted_by, ana[0].line, ana[0].events) == (number + 1, None, ())
    assert [(each.text, each.retracted_by, each.retracts) for each in bo] == [
        ("GM does something in secret.", None, ())
    ] * 2


def test_a_retraction_takes_every_reveal_with_it(party):
    *_, confided, _ = party.play("note quince hidden @n\nnote pear hidden @m\nreveal @n to Ana\nreveal @m")
    party.send(f"reveal {confided.number}", "Ana")
    party.send("retract @n")
    assert party.who_reads("quince") == set() and "Bo" in party.who_reads("pear")
    assert party.refusal("reveal @n").code == "no_secret"


def test_a_player_retracts_only_their_own_and_learns_nothing_by_trying(party):
    others = party.play("note a hidden\n/gmroll 1d6\nsituation Fog hidden\nsay b")
    assert {party.refusal(f"retract {each.number}", "Ana").code for each in others} == {"not_yours"}
    own, other = (party.send("note quince", "Ana").number for _ in range(2))
    party.send(f"retract {own}", "Ana")
    assert party.refusal(f"retract {own}", "Ana").code == "retracted"
    party.play("unseat Ana\nseat Ana")
    assert party.refusal(f"retract {other}", "Ana").code == "not_yours"


@pytest.mark.parametrize("line", ["/r 1d6", "situation Fog", "seat Dee", 'dispute 2 "why"', "undo"])
def test_rolls_moves_and_rulings_cannot_be_retracted(party, line):
    assert party.refusal(f"retract {party.send(line).number}").code == "not_a_post"


def test_it_survives_undo_import_and_a_fork_from_before_it(party):
    party.play("scene Gate\nnote quince @slip\nretract @slip\nundo")
    restored = party.store.restore(party.campaign.export(), "restored")
    for campaign in (party.campaign, restored, party.store.fork("test", "@slip", "fork")):
        party.campaign = campaign
        assert party.who_reads("quince") == set()
        party.campaign.verify()


def test_a_stream_says_what_to_withdraw_and_a_slow_client_never_gets_it(party):
    head = party.campaign.head
    with (
        reading.subscribe(party.seen_by("Ana"), head) as quick,
        reading.subscribe(party.seen_by("Bo"), head) as slow,
    ):
        party.send("note quince")
        assert "quince" in quick.take(1)[0].text
        party.send(f"retract {head + 1}")
        assert quick.take(1)[0].retracts == (head + 1,)
        assert "quince" not in repr(slow.take(1))


def test_another_process_stops_showing_it_and_a_lost_index_row_is_noticed(make_party, tmp_path):
    with fatelog.open(path := tmp_path / "s.sqlite") as store, fatelog.open(path) as other:
        party = make_party(store=store)
        party.play("note quince @slip\nsay more")
        elsewhere = other.load("test")
        assert "quince" in repr(list(elsewhere.log()))
        party.send("retract @slip")
        assert "quince" not in repr(list(elsewhere.log()))
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("DELETE FROM fatelog_records WHERE topic = 'Retraction'")
        with pytest.raises(fatelog.CheckFailed, match="index"):
            store.verify("test")
