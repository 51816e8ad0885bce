"""Lines that act for several characters or make several rolls, and intents that are only words."""

import pytest

import fatelog


@pytest.fixture
def rats(table):
    table.play("npc Rat endurance 2 count 2\nconflict Ann Bo vs Orc Rats")
    return table


def awaited(table, verb):
    return {table.show(each, "name") for each in table.show("conflict", "awaiting").get(verb, [])}


def test_rolling_for_some_leaves_the_others_to_roll(rats):
    rats.play("roll all for Rats,Bo")
    assert awaited(rats, "initiative") == {"Ann", "Orc"}
    with pytest.raises(fatelog.Refused, match="Nobody named"):
        rats.play("roll all for Rats")


def test_npcs_wait_together_and_no_player_is_spoken_for(rats):
    rats.play("roll all\nintend all wait by Rats")
    assert awaited(rats, "intend") == {"Ann", "Bo", "Orc"}
    rats.play("intend all wait")
    assert awaited(rats, "intend") == {"Ann", "Bo"}


def test_harm_healing_and_leaving_reach_each_one_named(rats):
    rats.play("hit Ann,Bo 30\nheal Bo,Ann 10\nleave Rat1,Rat2")
    assert [rats.show(each, "hp.current") for each in ("Ann", "Bo", "Orc")] == [80, 80, 100]
    assert {each["name"] for each in rats.show("conflict", "combatants")} == {"Ann", "Bo", "Orc"}


def test_both_rolls_are_only_the_rollers_own(fight):
    fight.play("Ann: intend attack Orc\nOrc: intend attack Ann\nBo: intend wait\nAnn: roll both")
    assert awaited(fight, "act") == awaited(fight, "defend") == {"Orc"}
    with pytest.raises(fatelog.Refused, match="owes no action or defence"):
        fight.play("Ann: roll both")


def test_an_intent_in_words_owes_no_roll_until_it_is_replaced_by_a_check(fight):
    fight.play('Ann: intend other "bar the door"\nOrc: intend wait\nBo: intend wait')
    assert awaited(fight, "act") == awaited(fight, "intend") == set()
    fight.play("Ann: intend check with strength vs 5")
    assert awaited(fight, "act") == {"Ann"}
