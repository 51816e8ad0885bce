import pytest

import fatelog
from support.table import Table

MILESTONES = [5, 10, 25, 50, 100, 250, 500, 1000, 1500, 2500, 5000, 10000, 15000, 25000, 50000, 75000]
MILESTONES += [100_000, 250_000, 500_000, 1_000_000]
STEPS = [(0, 0), (10**9, 20)]
STEPS += [pair for n, value in enumerate(MILESTONES) for pair in [(value - 1, n), (value, n + 1)]]


def test_steps_are_the_milestones_at_or_below_a_value(table):
    for value, steps in STEPS:
        table.play(f"Ann: trait lore {value}\nAnn: check with lore vs 0")
        assert table.show("roll", "steps") == steps, value


def test_a_primary_stat_adds_up_to_six_dice_and_then_automatic_successes(fight):
    fight.play("Ann: intend attack Orc\nBo: intend wait\nOrc: intend wait\nAnn: act\nOrc: defend")
    for value, steps in STEPS:
        fight.play(f"Ann: trait strength {value}\nOrc: trait agility {value}")
        for line in ("Ann: amend with strength", "Orc: amend with agility"):
            fight.send(line)
            roll = fight.show("roll")
            assert (roll["pool"], roll["automatic"]) == (4 + min(steps, 6), max(0, steps - 6)), value
            assert roll["successes"] == sum(roll["dice"]) + roll["automatic"]


@pytest.mark.parametrize(("power", "difficulty"), [(50, 1), (99, 1), (100, 2), (10**9, 17), (49, 0), (0, 0)])
def test_difficulty_is_one_plus_their_steps_less_yours_and_at_least_zero(power, difficulty):
    table = Table("pool", f"pc Kael strength 25 swords 30\nKael: check with swords+strength vs {power}")
    assert table.show("roll", "power") == 55
    assert table.show("roll", "difficulty") == difficulty


@pytest.mark.parametrize(
    ("rest", "successes", "outcome"),
    [
        ("vs 0 dice +000", 1, "success"),
        ("vs 0 dice +-00", 0, "fail"),
        ("vs 0 bonus 1 dice +-00", 1, "success"),
        ("vs 5 extra 2 dice +-00++", 2, "success"),
        ("vs 5 bonus -1 dice ++00", 1, "fail"),
    ],
)
def test_a_check_succeeds_when_its_net_successes_reach_the_difficulty(table, rest, successes, outcome):
    table.send(f"Ann: check with strength {rest}")
    assert (table.show("roll", "successes"), table.show("roll", "outcome")) == (successes, outcome)


def test_at_difficulty_zero_only_a_negative_result_fails(table):
    table.send("Ann: check with endurance vs 0 dice +-00")
    assert table.show("roll", "outcome") == "success"
    table.send("Ann: check with endurance vs 0 dice -000")
    assert table.show("roll", "outcome") == "fail"


def test_a_check_has_four_dice_however_high_the_stat():
    table = Table("pool", "pc Titan strength 2000000\nTitan: check with strength vs 5")
    assert (table.show("roll", "pool"), table.show("roll", "automatic")) == (4, 0)
    assert table.refusal("Titan: check with strength vs 5 dice +++++").code == "dice_count"


def test_an_untrained_skill_counts_zero(table):
    table.send("Ann: check with climbing+endurance vs 5")
    assert table.show("roll", "power") == 16


def test_the_beginning_of_a_trait_will_do_but_a_slip_is_refused(table):
    table.send("Ann: check with end vs 5")
    assert table.show("roll", "traits") == ["endurance"]
    assert "strength" in table.refusal("Ann: check with strongth vs 5").hint
    table.refusal("Ann: check with re vs 5", kind=fatelog.Ambiguous)


def test_a_trait_counts_only_once(table):
    assert table.refusal("Ann: check with endurance+end vs 5").code == "trait_twice"


def test_the_options_of_a_check_come_in_any_order(table):
    table.send("Ann: check dice ++00 vs 25 with endurance")
    assert table.show("roll", "outcome") == "success"
