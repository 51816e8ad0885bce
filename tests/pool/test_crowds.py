from collections import Counter

import pytest

import fatelog

RATS = [f"Rat{number}" for number in range(1, 31)]


@pytest.fixture
def cellar(table):
    table.play("npc Rat endurance 1 count 30")
    return table


def fighters(table):
    return {each["name"] for each in table.show("conflict", "combatants")}


def targets(table):
    return Counter(each["target"] for each in table.show("conflict", "actions"))


@pytest.mark.parametrize("name", ["Rat", "rats"])
def test_the_name_that_copies_share_stands_for_all_who_can_fight(cellar, name):
    cellar.play(f"hit Rat7 99\nnpc Ratcatcher endurance 1\nconflict Ann vs {name}")
    assert fighters(cellar) == {"Ann", *RATS} - {"Rat7"}


def test_a_whole_name_means_one_character(cellar):
    cellar.play("npc Rat endurance 1\nconflict Ann vs Rat Rat1")
    assert fighters(cellar) == {"Ann", "Rat", "Rat1"}


def test_the_offered_line_shares_a_crowd_out_among_the_players(cellar):
    cellar.play("conflict Ann Bo Orc vs Rats\nroll all")
    [line] = cellar.campaign.owed()[0].lines
    cellar.send(line)
    assert targets(cellar) == {"Ann": 15, "Bo": 15}
    assert set(cellar.show("conflict", "awaiting.intend")) == {"Ann", "Bo", "Orc"}


def test_a_crowd_leaves_out_the_unnamed_the_decided_and_those_who_cannot_pay(cellar):
    cellar.play("""
        Rat2: keep Hex with focus damage 1d4 cost 5 mp usual
        conflict Ann Bo vs Rats Orc
        roll all
        Rat1: intend attack Bo
        intend all attack Ann by Rats
    """)
    assert targets(cellar) == {"Ann": 28, "Bo": 1}
    assert cellar.refusal("intend all attack Ann by Rats").code == "no_attacker"


def test_only_the_gm_sends_a_crowd_in(fight):
    assert fight.refusal("intend all attack Bo", "Pia", fatelog.NotAllowed).code == "gm_only"


def test_a_kept_attack_that_is_usual_by_habit_keeps_its_name(fight):
    fight.play("Ann: keep Jab with strength damage 1d4 cost 2 sp\nAnn: intend attack Orc using Jab")
    assert '"Jab"' in fight.send("Ann: intend attack Orc").text
