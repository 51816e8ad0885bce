from fractions import Fraction

import icepool
import pytest

D10 = icepool.d10


def worth(face):
    return (face >= 6) + (face == 10)


def thrown(dice, position="controlled"):
    """Successes and 1s, by throwing every sorted hand as the rules say."""

    def settle(hand):
        total, ones = sum(map(worth, hand)), hand.count(1)
        faces = {"controlled": (), "dominant": range(1, 6), "desperate": range(6, 10)}[position]
        if not (again := [face for face in hand if face in faces]):
            return total, ones
        return D10.map(lambda face: (total - worth(min(again)) + worth(face), ones + (face == 1)))

    return D10.pool(dice).expand().map(settle, star=False)


def outcome(result, dv):
    total, ones = result
    if total >= dv:
        return "success_with_sb" if ones else "clean"
    return "partial" if total else "miss"


def exactly(die):
    return {key: Fraction(ways, die.denominator()) for key, ways in die.items()}


def chances(table, line, case=0, by=None):
    return {c.outcome: c.exactly for c in table.seen_by(by).odds(line).cases[case].chances if c.numerator}


@pytest.mark.parametrize("position", ["controlled", "dominant", "desperate"])
@pytest.mark.parametrize(("traits", "dice", "dv"), [("presence", 1, 1), ("body+sway", 4, 3)])
def test_the_odds_of_a_check_are_exact(scene, position, traits, dice, dv):
    expected = thrown(dice, position).map(lambda result: outcome(result, dv), star=False)
    assert chances(scene, f"Bran: check with {traits} vs {dv} position {position}") == exactly(expected)


def test_dice_past_the_cap_count_as_successes(scene):
    scene.send("award Bran 60 for arc")
    assert chances(scene, "Bran: check with body extra 9 vs 4")["partial"] == (
        10 @ D10.map(worth) < 2
    ).probability(True)


def test_a_boon_in_hand_adds_the_case_of_a_better_position(scene):
    scene.send("give Bran 1")
    assert chances(scene, "Bran: check with body", 1) == chances(
        scene, "Bran: check with body position dominant"
    )


def test_an_opposed_check_assumes_the_likeliest_answer(scene):
    expected = icepool.map(
        lambda mine, theirs: outcome(mine, max(1, theirs[0])), thrown(3), thrown(2), star=False
    )
    assert chances(scene, "Bran: check with body against Lyra") == exactly(expected)


def test_the_odds_of_opposing_are_those_of_the_roll_opposed(scene):
    scene.send("Bran: check with body against Lyra dice 6,6,2")
    expected = thrown(2).map(lambda theirs: outcome((2, 0), max(1, theirs[0])), star=False)
    assert chances(scene, "Lyra: oppose with body") == exactly(expected)


def test_the_odds_of_a_reroll_keep_the_other_dice(scene):
    scene.play("give Bran 1\nBran: check with body vs 3 dice 6,6,2")
    assert chances(scene, "Bran: reroll 2") == {"clean": Fraction(1, 2), "partial": Fraction(1, 2)}


def test_against_a_hidden_opponent_the_odds_are_the_spread_of_successes(scene):
    scene.send("npc Ogre body 5 hidden")
    spread = {"0 successes": Fraction(1, 2), "1 success": Fraction(2, 5), "2 successes": Fraction(1, 10)}
    assert chances(scene, "check with presence against Ogre", by="Pia") == spread


def test_a_push_has_the_odds_of_its_check(downtime):
    downtime.send("Bran: train melee rush")
    assert chances(downtime, "Bran: push") == chances(downtime, "Bran: check with spirit+endurance vs 3")


def test_the_gm_has_the_odds_against_a_hidden_opponent(scene):
    scene.play("npc Ogre body 5 hidden\nnpc Troll body 5")
    line = "Bran: check with body against "
    assert chances(scene, line + "Ogre") == chances(scene, line + "Troll")


@pytest.mark.parametrize("options", ["vs 2", "against Lyra"])
def test_each_outcome_has_a_label_in_the_games_words(scene, options):
    found = scene.campaign.odds(f"Bran: check with body {options}").cases[0].chances
    assert [each.label for each in found] == [
        "clean success",
        "success with Story Beats",
        "partial success",
        "miss",
    ]


def test_the_printed_odds_use_the_labels(scene):
    text = scene.campaign.do("odds Bran: check with presence vs 1").text
    assert "clean success 50%, success with Story Beats 0%, partial success 0%, miss 50%" in text
