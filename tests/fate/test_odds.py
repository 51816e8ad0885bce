from fractions import Fraction

import icepool
import pytest

from support.table import Table

DICE = 4 @ icepool.Die([-1, 0, 1])


def chances(case):
    return {each.outcome: each.exactly for each in case.chances}


def of(die):
    return die.map(lambda n: "fail" if n < 0 else "tie" if n == 0 else "success" if n < 3 else "style")


def exact(shifts):
    return {name: of(shifts).probability(name) for name in ("fail", "tie", "success", "style")}


@pytest.mark.parametrize("difficulty", range(-2, 10))
def test_a_roll_against_a_number(gate, difficulty):
    gate.play("Mira: stunt Lunge +1")
    (case,) = gate.campaign.odds(f"Mira: overcome with quick vs {difficulty} stunt Lunge bonus 1").cases
    assert chances(case) == exact(DICE + 4 - difficulty)


@pytest.mark.parametrize("autopilot", ["false", "true"])
def test_an_attack_assumes_the_best_defence_that_is_allowed(crypt, autopilot):
    crypt.play(f"house npc_autopilot {autopilot}\nmob Rats 3 notice 5 athletics 1")
    (case,) = crypt.campaign.odds("Rolf: attack Rats with fight").cases
    assert case.label == "If Rats defends with Athletics at +3"
    assert chances(case) == exact(DICE + 3 - (DICE + 3))


def test_a_defence_is_against_the_total_already_rolled(gate):
    gate.play("Oni: attack Mira with quick dice ++00")
    assert chances(gate.campaign.odds("Mira: defend with forceful").cases[0]) == exact(DICE + 3 - 4)


def test_against_a_hidden_sheet_a_player_gets_the_spread_of_totals(gate):
    gate.play("npc Shade quick 3 hidden")
    (case,) = gate.seen_by("Ana").odds("attack Shade with forceful").cases
    assert list(chances(case).values()) == list((DICE + 3).probabilities())
    assert chances(case)["Epic (+7)"] == Fraction(1, 81)


@pytest.mark.parametrize(
    ("faces", "rolled", "difficulty", "better"),
    [("---0", -3, 2, "A reroll"), ("-000", -1, 2, "+2"), ("0000", 0, 5, "A reroll"), ("+000", 1, 9, "+2")],
)
def test_an_invoke_weighs_two_more_against_a_reroll(gate, faces, rolled, difficulty, better):
    gate.play(f"Mira: overcome with quick vs {difficulty} dice {faces}")
    odds = gate.campaign.odds("Mira: invoke Olympic")
    plus, reroll = map(chances, odds.cases)
    assert plus == exact(icepool.Die([rolled + 4 - difficulty]))
    assert reroll == exact(DICE + 2 - difficulty)
    assert odds.advice == f"{better} is better."


def test_a_fatekit_npc_throws_no_dice():
    table = Table("fatekit", "pc Ada guns 3\nnpc Thug athletics 1")
    assert chances(table.campaign.odds("Ada: attack Thug with guns").cases[0]) == exact(DICE + 2)
