import pytest

import fatelog
from support.table import Table

# Distinct primes, so that a weight on the wrong stat shows.
SAGE = """
    pc Sage endurance 101 resistance 7 vitality 11 reaction 13 intelligence 103 control 17 wisdom 19 willpower 107
    Sage: trait focus 23
    hit Sage 300
    Sage: spend 300 mp
    Sage: spend 300 sp
"""


def points(table, who="Sage", part="current"):
    return [table.show(who, f"{resource}.{part}") for resource in ("hp", "mp", "sp")]


def test_maximums_and_rates_are_weighted_stats():
    table = Table("pool", SAGE)
    assert points(table, part="max") == [6 * 101 + 2 * 7, 5 * 103 + 17, 4 * 107 + 101]
    assert points(table, part="hourly") == [3 * 11 + 13, 2 * 19 + 11, 2 * 23 + 11]


def test_600_rounds_regain_exactly_what_an_hour_does():
    rested, fought = Table("pool", SAGE + "time 1 hour"), Table("pool", SAGE)
    fought.play("npc Post\nconflict Sage vs Post")
    one_round = "roll all\nSage: intend wait\nPost: intend wait\nresolve\nround end\n"
    fought.play(one_round * 599)
    assert points(fought) == [365, 280, 285]
    fought.play(one_round)
    assert points(fought) == points(rested) == [366, 281, 286]


def test_fractions_of_a_point_are_kept_and_shown_rounded_down():
    table = Table("pool", SAGE + "time 78 seconds")  # a point of HP takes 78.26 seconds
    assert table.show("Sage", "hp.current") == 320
    table.play('hit Sage 1\nadjust Sage hp.current +1 because "No hit"\ntime 1 second')
    assert table.show("Sage", "hp.current") == 321


@pytest.mark.parametrize(
    ("span", "seconds"), [("1 second", 1), ("2 minutes", 120), ("1 hours", 3600), ("2 day", 172800)]
)
def test_time_is_given_in_any_unit(table, span, seconds):
    table.send(f"time {span}")
    assert table.show("table", "seconds") == seconds


def test_regeneration_and_healing_stop_at_the_maximum():
    table = Table("pool", SAGE + "heal Sage 1000 mp\nSage: spend 1 mp")
    assert table.show("Sage", "mp.current") == 531
    table.play("time 1000000000 days\nhit Sage 1")
    assert points(table) == [619, 532, 529]


def test_the_taken_out_regain_nothing_until_they_are_healed():
    table = Table("pool", SAGE + "hit Sage 9999\ntime 1 day")
    assert points(table) == [0, 232, 229]
    assert table.refusal("Sage: check with focus vs 5").code == "taken_out"
    table.play("heal Sage 4\ntime 1 hour")
    assert (table.show("Sage", "status"), table.show("Sage", "hp.current")) == ("active", 50)


def test_less_than_a_whole_hp_is_none():
    assert Table("pool", SAGE + "time 1 minute\nhit Sage 320").show("Sage", "status") == "taken_out"


def test_a_sheet_with_no_hp_stands_until_it_is_hit():
    table = Table("pool", "npc Wisp\nWisp: trait focus 3")
    assert table.show("Wisp", "status") == "active"
    assert "CharacterTakenOut" in table.events("hit Wisp 1")


def test_no_resource_is_spent_below_zero(table):
    assert table.refusal("Ann: spend 21 sp").code == "cannot_pay"
    table.send("spend 20 sp", by="Pia")
    assert table.show("Ann", "sp.current") == 0


def test_a_cost_is_set_aside_with_the_intent_and_paid_with_the_act(fight):
    assert fight.refusal("Ann: intend attack Orc cost 21 sp").code == "cannot_pay"
    fight.play("Ann: intend attack Orc cost 15 sp\nAnn: intend attack Orc cost 16 sp")
    assert fight.refusal("Ann: spend 5 sp").code == "cannot_pay"
    assert fight.show("Ann", "sp.current") == 20
    fight.play("Bo: intend wait\nOrc: intend wait\nAnn: act bonus -20")
    assert fight.show("Ann", "sp.current") == 4
    fight.play("roll all\nresolve\nround end\nroll all\nintend again")
    assert fight.show("conflict", "awaiting") == {"intend": ["Ann"]}


def test_paying_the_last_hp_for_an_action_takes_the_actor_out(fight):
    fight.play("Ann: intend attack Orc cost 100 hp\nOrc: intend attack Ann\nBo: intend wait\nroll all")
    assert fight.show("Ann", "status") == "taken_out"
    assert fight.show("conflict", "awaiting") == {"intend": ["Orc"]}


def test_in_a_conflict_time_passes_only_by_resolved_rounds(fight, exchange):
    assert fight.refusal("time 1 hour").code == "in_conflict"
    exchange(0).send("conflict end")
    assert fight.show("table", "seconds") == 6
    fight.play("conflict Ann vs Orc\nroll all\nconflict end")
    assert fight.show("table", "seconds") == 6


def test_healing_by_nothing_is_faulted_as_an_amount_and_not_as_a_wound(table):
    assert table.refusal("heal Ann 0", kind=fatelog.Malformed).code == "out_of_range"


@pytest.mark.parametrize("line", ["Ann: spend 1 sp", "hit Ann 1"])
def test_the_taken_out_neither_spend_nor_lose_more(table, line):
    table.send("hit Ann 100")
    assert table.refusal(line).code == "taken_out"
