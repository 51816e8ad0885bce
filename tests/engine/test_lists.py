"""The characters, the settings, the ledger and the report, as a program reads them."""

import pytest

import fatelog
from simulation.gambler import RULE_SETS
from support.games import GATE
from support.table import Table


@pytest.fixture
def gm():
    return Table("accelerated", GATE).campaign


def test_the_characters_are_listed_with_their_players(gm):
    gm.run("away Jun\nnpc Shade hidden")
    listed = [(c.name, c.pc, c.hidden, c.away, c.in_scene, c.players) for c in gm.as_spectator().characters()]
    assert listed[:2] == [
        ("Mira", True, False, False, True, ("Ana",)),
        ("Jun", True, False, True, False, ("Bo",)),
    ]
    assert listed[-1] == ("Shade", False, True, False, True, ())


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_settings_have_the_house_rules_and_can_start_the_same_game(rules):
    store = fatelog.open(":memory:")
    campaign = store.start("one", rules)
    campaign.send("house players_undo false")
    assert (campaign.settings(at=1)["players_undo"], campaign.settings()["players_undo"]) == (True, False)
    assert store.start("two", rules, house=campaign.settings()).settings() == campaign.settings()


def test_the_ledger_sums_to_the_sheet_whatever_a_caller_does_to_its_lines(gm):
    gm.run("give Mira 2 @gift\nMira: spend 1\noverrule @gift because less with give Mira 1")
    gm.ledger()[0]["change"] = 99
    assert sum(line["change"] for line in gm.ledger() if line["character"] == "Mira") == 3


def test_a_report_holds_only_what_its_seat_may_read(gm):
    gm.send("note ambush hidden")
    assert ["ambush" in fatelog.report(seat, 1) for seat in (gm, gm.as_player("Ana"))] == [True, False]
    assert fatelog.report(gm, format="html").lower().startswith("<!doctype html>")
    with pytest.raises(fatelog.Malformed, match="format"):
        fatelog.report(gm, format="pdf")


def test_an_id_has_a_name_however_long_ago_its_character_retired(gm, monkeypatch):
    monkeypatch.setattr("fatelog.domain.core.limits.RETIRED", 1)
    ids = {each.name: each.id for each in gm.characters()}
    gm.run("rename Oni Ogre\nretire Ogre\nretire Jun")
    assert [gm.as_spectator().name_of(ids[name]) for name in ("Mira", "Jun", "Oni")] == [
        "Mira",
        "Jun",
        "Ogre",
    ]
    with pytest.raises(fatelog.Unknown, match="No character has had"):
        gm.name_of("Mira")
