"""Looking after campaigns and seats."""

import gzip

import pytest

import fatelog
from fatelog.engine.access import Unauthenticated
from fatelog.engine.api import access
from simulation.gambler import ROOT
from support.games import GATE
from support.table import Table


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def store(request, tmp_path):
    location = {"memory": ":memory:", "sqlite": tmp_path / "store.sqlite"}.get(request.param)
    with fatelog.open(location or request.getfixturevalue("postgres").fresh()) as store:
        store.start("Test", "accelerated").run(GATE + "prep Later with npc Rat")
        yield store


@pytest.fixture
def table():
    return Table("accelerated", GATE)


def names(store, **which):
    return [each.name for each in store.campaigns(**which)]


def opened(store, name, token):
    return access.admit(access.load_for(store, name, token), token).campaign


def test_a_renamed_campaign_keeps_its_place_its_log_and_its_links(store):
    store.start("Other", "edge")
    campaign = store.load("Test")
    token = access.invite(campaign, "Ana")[1]
    store.rename("test", "Second")
    store.rename("Second", "Ærø")
    assert names(store) == ["Ærø", "Other"]
    assert campaign.name == "Ærø" and campaign.verify().entries == campaign.head
    assert {opened(store, name, token).name for name in ("Test", "Second", "Ærø")} == {"Ærø"}
    with pytest.raises(fatelog.Unknown, match='now called "Ærø"'):
        store.load("Test")
    assert store.rename("Ærø", "TEST").name == "TEST"


def test_a_name_that_was_given_up_can_be_taken_and_each_link_opens_its_own_campaign(store):
    old = access.invite(store.load("Test"), "GM")[1]
    store.rename("Test", "Season 1")
    new = access.invite(store.start("Test", "pool"), "GM")[1]
    assert [opened(store, "Test", token).rules for token in (old, new)] == ["accelerated", "pool"]
    with pytest.raises(Unauthenticated):
        opened(store, "Season 1", new)


@pytest.mark.parametrize(("name", "code"), [("other", "name_taken"), ("a/b", "bad_name"), (" ", "bad_name")])
def test_a_refused_name_changes_nothing(store, name, code):
    store.start("Other", "edge")
    with pytest.raises(fatelog.FatelogError) as refusal:
        store.rename("Test", name)
    assert (refusal.value.code, names(store)) == (code, ["Test", "Other"])


def test_a_script_reaches_its_own_campaign_after_another_process_has_reused_the_name(tmp_path):
    with fatelog.open(tmp_path / "s") as here, fatelog.open(tmp_path / "s") as there:
        campaign = here.start("Test", "accelerated")
        there.rename("Test", "Old")
        there.start("Test", "accelerated")
        campaign.run("npc Rat")
        assert [(each.name, each.entries) for each in here.campaigns()] == [("Old", 2), ("Test", 1)]


def test_a_campaign_that_is_put_away_is_unlisted_and_otherwise_unchanged(store):
    store.put_away("Test")
    assert names(store) == [] and store.campaigns(all=True)[0].put_away
    store.load("Test").send("npc Rat")
    store.put_away("Test", away=False)
    assert names(store) == ["Test"]


def test_deleting_leaves_an_archive_that_restores_all_but_the_links(store, tmp_path):
    campaign = store.rename("Test", "Doomed")
    token, log, id = access.invite(campaign, "Ana")[1], list(campaign.log()), campaign._repository.id
    assert store.delete("doomed", tmp_path / "kept" / "a.jsonl").head == log[-1].hash
    assert names(store, all=True) == [] and not list(store._runtime.database.recorder.dump(f"{id}:"))
    with pytest.raises(fatelog.FatelogError):
        campaign.send("npc Ghost")
    restored = store.restore((tmp_path / "kept" / "a.jsonl").read_bytes().splitlines())
    assert list(restored.log()) == log and restored.shelf()[0].name == "Later"
    for name in ("Test", "Doomed"):
        with pytest.raises(Unauthenticated):
            opened(store, name, token)


def test_nothing_is_deleted_unless_its_archive_is_safe(store, tmp_path):
    (taken := tmp_path / "taken").write_text("mine")
    for archive in (taken, taken / "a.jsonl"):
        with pytest.raises(fatelog.FatelogError):
            store.delete("Test", archive)
    assert names(store) == ["Test"] and taken.read_text() == "mine"


def test_a_campaign_starts_with_house_rules_given_inline(table):
    campaign = table.store.start("Ours", "condensed", house={"refresh": 5, "tracks.heat": {"boxes": 4}})
    campaign.run("pc Tam\nexpect Tam refresh 5\nexpect Tam tracks.heat.marked []")
    assert (
        table.store.start("Plain", "condensed").send("pc Tam")
        and table.store.load("Plain").show("Tam")["refresh"] == 3
    )
    with pytest.raises(fatelog.Malformed, match="Did you mean refresh"):
        table.store.start("Bad", "condensed", house={"refrsh": 5})


def test_a_renamed_seat_keeps_its_tokens_secrets_and_business(table):
    token, ana = access.invite(table.campaign, "Ana")[1], table.seen_by("Ana")
    table.play('whisper Ana "the butler"')
    ana.run('dispute 2 "typo"\naspect "Tall"')
    table.play("seat Ana as Anna\nseat Ana")
    for seat in (ana, opened(table.store, "test", token)):
        assert seat.seat.player == "Anna" and "the butler" in str(list(seat.log()))
    assert "the butler" not in str(list(table.seen_by("Ana").log()))
    assert table.show("table", "disputes.0.by") == "Anna"
    assert table.refusal("undo", "Ana").code == "not_yours"
    ana.send("undo")
    assert [each.player for each in access.revoke(table.campaign, "anna")] == ["Anna"]


@pytest.mark.parametrize("line", ["seat Ana as bo", "seat Ana as GM", "seat GM as Cy", "seat Ana as Ana"])
def test_no_two_seats_share_a_name(table, line):
    assert table.refusal(line).code == "seat_taken"


def test_a_seat_gains_a_character_without_losing_one(table):
    assert table.send("seat Ana gains Oni").text == "Ana plays Mira and Oni."
    assert table.refusal("seat Ana gains Mira").code == "plays_already"
    assert table.refusal("seat Ana gains Jun", "Ana").code == "gm_only"


@pytest.mark.parametrize("back", ["seat Ana plays Mira", "seat Bo as Ana"])
def test_an_unseated_players_links_stay_dead_whoever_takes_the_name(table, back):
    token = access.invite(table.campaign, "Ana")[1]
    table.play(f"unseat Ana\n{back}")
    with pytest.raises(Unauthenticated):
        opened(table.store, "test", token)
    assert access.invitations(table.campaign)[0].role is None
    assert opened(table.store, "test", access.invite(table.campaign, "Ana")[1]).seat.player == "Ana"


def test_a_token_of_the_first_release_follows_its_seat_too(tmp_path):
    stored = ROOT / "tests/compatibility/releases/0.1.0/accelerated.sqlite.gz"
    (tmp_path / "s").write_bytes(gzip.decompress(stored.read_bytes()))
    with fatelog.open(tmp_path / "s") as store:
        campaign = next(c for each in store.campaigns() if (c := store.load(each.name)).show()["seats"])
        player = campaign.show()["seats"][0]["player"]
        token = campaign._repository.tokens.issue(player)[1]  # That release named no identity.
        campaign.send(f"seat {player} as Zed")
        assert opened(store, store.rename(campaign.name, "Renamed").name, token).seat.player == "Zed"
        campaign.run(f"unseat Zed\nseat {player}")
        with pytest.raises(Unauthenticated):
            opened(store, "Renamed", token)
