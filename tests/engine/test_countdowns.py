"""Countdowns, which every rule set has."""

import pytest

from simulation.gambler import RULE_SETS
from support.table import Table

DUEL = "pc Ann\nnpc Bob\nseat Pia plays Ann\nsession start\nscene Yard\n"


def marked(table, name="Fuse"):
    return table.show(f"countdown {name}", "marked")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_countdown_is_ticked_between_empty_and_done_and_outlives_a_scene(rules):
    table = Table(rules, "scene Yard\ncountdown Fuse 3\ntick Fuse\nscene Cellar")
    assert (marked(table), table.show("countdown Fuse", "done")) == (1, False)
    table.send("tick Fuse 5")
    assert (marked(table), table.show("countdown Fuse", "done")) == (3, True)
    (removal,) = table.refusal("tick Fuse").remedies
    table.send("tick Fuse -9")
    assert marked(table) == 0
    assert table.refusal("countdown fuse 2").code == "name_taken"
    table.send(removal.line)
    table.refusal("tick Fuse")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_hidden_countdown_reaches_no_player_until_it_is_revealed(rules):
    table = Table(rules, "seat Pia\ncountdown Fuse 3 hidden\ntick Fuse\nrename Fuse Flood")
    pia = table.seen_by("Pia")
    seen = repr((list(pia.log()), pia.panels(), pia.commands()))
    assert "Fuse" not in seen
    assert "Flood" not in seen
    table.send("reveal Flood")
    (track,) = [w for panel in pia.panels() for w in panel.widgets if w.label == "Flood"]
    assert [box.marked for box in track.boxes] == [True, False, False]
    assert table.refusal("tick Flood", by="Pia").code == "gm_only"
    assert table.refusal("rename Flood Puddle", by="Pia").code == "not_allowed"


def test_a_conflicts_exchange_ticks_it_once_all_have_had_a_turn_and_no_further_than_its_end():
    table = Table("condensed", DUEL + "countdown Fuse 1 each exchange\ncountdown Tide 4\nconflict Ann vs Bob")
    table.send("pass")
    assert marked(table) == 0
    assert 'The countdown "Fuse" is at 1 of 1, and has run out.' in table.send("pass Ann").sentences
    table.play("pass\npass Ann")
    assert (marked(table), marked(table, "Tide")) == (1, 0)
    table.play("undo\nundo\nundo")
    assert marked(table) == 0


@pytest.mark.parametrize("dice", ["0000", "++00"], ids=["tie", "victory"])
def test_a_contests_exchange_ticks_it_whatever_the_result(dice):
    table = Table("condensed", DUEL + "countdown Fuse 4 each exchange\ncontest Race Ann vs Bob")
    table.play(f"Ann: overcome with athletics dice {dice}\nBob: overcome with athletics dice 0000\nexchange")
    assert marked(table) == 1


@pytest.mark.parametrize("ending", ["round end", "conflict end"])
def test_a_resolved_round_of_the_dice_pool_game_ticks_it(ending):
    table = Table("pool", DUEL + "countdown Fuse 4 each round\nconflict Ann vs Bob")
    table.play(f"Ann: initiative\nBob: initiative\nAnn: intend wait\nBob: intend wait\nresolve\n{ending}")
    assert marked(table) == 1


def test_players_cannot_tell_that_an_exchange_ticked_a_hidden_countdown():
    def last_entry(secret):
        table = Table("condensed", f"{DUEL}{secret}\nconflict Ann vs Bob\npass\npass Ann")
        entry = list(table.seen_by("Pia").log())[-1]
        return entry.line, entry.sentences, entry.events, entry.hidden

    assert last_entry("countdown Fuse 4 each exchange hidden") == last_entry("note Nothing hidden")


def test_a_countdown_inserted_into_the_past_counts_the_exchanges_since():
    table = Table("condensed", DUEL + "conflict Ann vs Bob @start\npass\npass Ann\npass\npass Ann")
    table.send('insert after @start because "It was lit" with countdown Fuse 4 each exchange')
    assert marked(table) == 2


def test_in_fates_edge_a_countdown_is_a_timer_and_there_are_no_exchanges():
    table = Table("edge", "countdown Fuse 4\ntick Fuse\ntimer Tide 6\ncountdown end Tide")
    assert {name: timer["ticks"] for name, timer in table.show("table", "timers").items()} == {"Fuse": 1}
    assert table.refusal("countdown Flood 4 each exchange").code == "no_exchanges"
