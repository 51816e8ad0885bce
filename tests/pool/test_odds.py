from fractions import Fraction

import icepool
import pytest

from support.table import Table

FATE = icepool.Die([-1, 0, 1])
DUEL = """
    pc Kael strength 1000 agility 10 endurance 14 swords 30
    npc Ogre strength 50 agility 500 endurance 20 {}
    seat Pia plays Kael
    adjust Kael wounds ["minor"] because "A scratch"
    conflict Kael vs Ogre
    roll all
    Ogre: intend attack Kael
"""
# Strength 1000 is 8 steps: 6 more dice and 2 automatic successes, less 1 for the wound. Agility 500 is 7.
KAELS_ATTACK, OGRES_DEFENCE = 10 @ FATE + 1, 10 @ FATE + 1


def chances(table, line, by=None):
    [case] = table.seen_by(by).odds(line).cases
    return {each.outcome: each.exactly for each in case.chances if each.numerator}


def exactly(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


def results(margin, difficulty):
    return exactly(margin.map(lambda n: "hit" if n >= difficulty else "defender wins" if n < 0 else "miss"))


@pytest.fixture
def duel():
    return Table("pool", DUEL.format(""))


@pytest.mark.parametrize(("power", "difficulty"), [(0, 0), (25, 1), (250, 4)])
def test_the_odds_of_a_check_are_exact(duel, power, difficulty):
    expected = exactly((6 @ FATE + 1).map(lambda n: "success" if n >= difficulty else "fail"))
    assert chances(duel, f"Kael: check with swords vs {power} bonus 2 extra 2") == expected


def test_an_attack_is_reckoned_against_the_usual_defence_until_that_is_rolled(duel):
    assert chances(duel, "Kael: intend attack Ogre") == results(KAELS_ATTACK - OGRES_DEFENCE, 0)
    duel.send("Kael: intend attack Ogre")
    assert chances(duel, "Kael: act bonus 1") == results(KAELS_ATTACK + 1 - OGRES_DEFENCE, 0)
    duel.send("Ogre: defend dice +++0000000")
    assert chances(duel, "Kael: act") == results(KAELS_ATTACK - 4, 0)


def test_a_defence_is_reckoned_against_the_attack_as_rolled_or_as_declared(duel):
    duel.send("Kael: intend wait")
    assert chances(duel, "Kael: defend with strength") == results(8 @ FATE - KAELS_ATTACK, 5)
    duel.send("Ogre: act dice ++000000")
    assert chances(duel, "Kael: defend") == results(2 - (6 @ FATE - 1), 0)


def test_a_wound_check_gives_the_chance_of_each_wound(duel):
    duel.play(
        "Kael: intend wait\nOgre: act dice +++00000\nKael: defend dice 000000\nresolve\nOgre: damage dice 1"
    )
    wounds = (2 - (4 @ FATE - 1)).clip(0, 3).map(lambda n: ["no wound", "minor", "moderate", "severe"][n])
    assert chances(duel, "Kael: wound") == exactly(wounds)


def test_against_a_hidden_sheet_a_player_gets_only_their_own_spread():
    table = Table("pool", DUEL.format("hidden") + "Kael: intend attack Ogre")
    seen = {int(label.split()[0]): p for label, p in chances(table, "act", by="Pia").items()}
    assert seen == exactly(KAELS_ATTACK)
    assert chances(table, "Kael: act") == results(KAELS_ATTACK - OGRES_DEFENCE, 0)
