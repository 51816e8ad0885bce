import pytest

import fatelog
from support.table import Table


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("/r 4dF+3 dice ++-0", "[+][+][-][ ] + 3 = 4, Great"),
        ("/r 4dF+3 dice [+][+][+][+]", "[+][+][+][+] + 3 = 7, Epic"),
        ("/r 4dF-9 dice [ ] [-][ ][ ]", "[ ][-][ ][ ] - 9 = -10, Horrifying"),
        ("/r 2d10 dice [10][4]", "[10][4] = 14"),
        ("/r 3dF dice +++", "[+][+][+] = 3"),
        ("/r 4dF+3 fight +3 dice 0000", "[ ][ ][ ][ ] + 3 = 3, Good (fight +3)"),
        ("/r d6 rooms 2-3 dice 4", "[4] = 4 (rooms 2-3)"),
        (
            "/roll 4df + 3[Fight] + -1 over the wall dice 0000",
            "[ ][ ][ ][ ] + Fight 3 - 1 = 2, Fair (over the wall)",
        ),
        ("/r 5d10>6 dice 6,5,10,1,7", "[6][5][10][1][7] (3 of 6 or more) = 3"),
        ("/r d20 − 1d4 dice 12,3", "[12] - [3] = 9"),
        ("/r 2d6 - for damage dice 1,2 @ouch", "[1][2] = 3 (- for damage)"),
    ],
)
def test_a_roll20_roll_shows_its_sum(line, text):
    assert Table("accelerated").send(line).text == f"GM rolls {text}"


@pytest.mark.parametrize(
    ("formula", "name"),
    [
        ("3d6!", "Exploding"),
        ("4d6kh3", "Keeping"),
        ("4d6d1", "Keeping"),
        ("2d8r<2", "Rerolling"),
        ("3d6<3", "comparison"),
        ("2d6 * 2", "Multiplying"),
        ("(2d6+1)", "Grouping"),
        ("1d20+@{str}", "attribute"),
        ("?{Bonus}d6", "query"),
        ("[[1d6]]", "inline"),
        ("0d6", "no dice"),
        ("swords", "not part of a roll"),
    ],
)
def test_other_roll20_syntax_is_refused_by_name(formula, name):
    assert name in Table("accelerated").refusal(f"/r {formula}", kind=fatelog.Malformed).message


@pytest.mark.parametrize("formula", ["6 4dF", "2d20+5 d1", "4d6 kh3", "3d6 !", "d20+1 to hit +2"])
def test_a_comment_that_looks_like_a_part_of_the_roll_is_refused_unless_it_is_quoted(formula):
    table = Table("accelerated")
    assert table.refusal(f"/r {formula}", kind=fatelog.Malformed).code == "stray_term"
    dice, _, comment = formula.partition(" ")
    assert comment in table.send(f'/r {dice} "{comment}"').text


def test_a_game_with_no_ladder_names_no_total():
    assert Table("pool").send("/r 4dF dice ++00").text.endswith("= 2")


def test_a_seed_repeats_the_dice_and_every_face_comes_up():
    first, second = (Table("accelerated", seed=7).send("/r 200d6").dice[0].faces for _ in range(2))
    assert first == second
    assert set(first) == {1, 2, 3, 4, 5, 6}


def test_with_no_seed_the_dice_differ():
    first, second = (fatelog.open(":memory:").start("a", "fae").send("/r 100d20").dice for _ in range(2))
    assert first != second
