"""Checks that another character opposes."""

from fractions import Fraction

import pytest

ROUND = "Ann: intend check with endurance vs Orc\nOrc: intend wait\nBo: intend wait"


@pytest.mark.parametrize(
    ("traits", "dice", "difficulty", "outcome"),
    [
        ("", "+000", 1, "success"),
        ("", "++00", 1, "fail"),
        ("with agility", "++00", 0, "success"),
        ("with endurance+grit", "+000", 2, "fail"),
    ],
)
def test_the_margin_must_reach_the_difficulty_between_the_power_levels(
    table, traits, dice, difficulty, outcome
):
    table.play("Orc: trait grit 10\nAnn: check with endurance vs Orc dice ++00")
    assert table.show("roll", "outcome") is None
    table.send(f"Orc: defend {traits} dice {dice}")
    roll = table.show("roll")
    assert (roll["character"], roll["opponent"], roll["opposition"]) == ("Ann", "Orc", dice.count("+"))
    assert (roll["difficulty"], roll["outcome"]) == (difficulty, outcome)
    assert table.show("Orc", "usual.defence") == ["agility"]


def test_the_opponent_owes_the_answer_and_nobody_gives_it_for_them(table):
    table.play("scene Inn\nOrc: check with strength vs Ann")
    assert table.refusal("scene end").code == "owed"
    assert table.refusal("Bo: defend").code == "no_conflict"
    ((line,),) = [debt.lines for debt in table.seen_by("Pia").owed()]
    table.send(line, by="Pia")
    assert not table.campaign.owed()


@pytest.mark.parametrize("line", ["hit Orc 100", "retire Ann", 'scene end anyway "The roof falls"'])
def test_an_unanswered_check_comes_to_nothing(table, line):
    table.play(f"scene Inn\nAnn: check with strength vs Orc\n{line}")
    assert not table.campaign.owed()


def test_an_opponent_is_another_character_and_a_number_is_a_power_level(table):
    assert table.refusal("Ann: check with strength vs Ann").code == "own_opponent"
    table.play('npc "7"\nAnn: check with strength vs 7')
    assert not table.campaign.owed()
    table.send('Ann: check with strength vs "7"')
    assert table.show("roll", "opponent") == "7"


def test_a_house_rule_leaves_the_opponent_only_their_power_level(table):
    table.play("house opponent_rolls false\nAnn: check with endurance vs Orc dice +000")
    assert table.refusal("Orc: defend bonus 1").code == "no_dice"
    assert not table.send("Orc: defend").dice
    assert table.show("roll", "outcome") == "success"


@pytest.mark.parametrize(("dice", "outcome"), [("----", "success"), ("++++", "fail")])
def test_in_the_round_it_is_resolved_with_the_rest_and_neither_harms_nor_unbalances(fight, dice, outcome):
    fight.play(f"{ROUND}\nOrc: defend dice {dice}\nAnn: act dice 0000")
    assert fight.events("resolve") == ["CheckResolved", "RoundResolved"]
    action = fight.show("conflict", "actions.0")
    assert (action["outcome"], action["stage"]) == (outcome, "done")


def test_the_odds_are_the_same_in_the_round_and_outside_it(fight):
    outside = fight.campaign.odds("Ann: check with endurance vs Orc").cases
    assert fight.campaign.odds(ROUND.splitlines()[0]).cases == outside
    # Eight dice sum to 1 or more in (6561 - 1107) / 2 ways.
    assert outside[0].chances[0].exactly == Fraction(2727, 6561)


def test_an_open_check_waits_with_its_parked_scene(table):
    table.play("scene Inn\nAnn: check with strength vs Orc\ncut to Road with Bo")
    assert not table.campaign.owed()
    table.play("cut to Inn\nOrc: defend")
    assert table.show("roll", "outcome")
