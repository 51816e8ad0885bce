import pytest


@pytest.fixture
def chase(crypt):
    crypt.play('npc Hound\ncontest "The Chase" Ines Rolf vs Ghoul vs Hound')
    return crypt


def exchange(table, *totals, against=""):
    for name, total in zip(("Ines", "Ghoul", "Hound"), totals, strict=True):
        table.play(f"{name}: overcome with drive {against} bonus {total} dice 0000")
    table.play("exchange")


@pytest.mark.parametrize(
    ("totals", "against", "victories", "twists"),
    [
        ((3, 2, 0), "", [1, 0, 0], 0),
        ((0, 3, 1), "", [0, 1, 0], 0),
        ((0, 1, 4), "", [0, 0, 2], 0),
        ((3, 3, 0), "", [0, 0, 0], 1),
        ((1, 1, 2), "", [0, 0, 1], 0),
        ((5, 4, 0), "vs 2", [2, 0, 0], 0),
        ((9, 5, 0), "vs 2", [1, 0, 0], 0),
        ((4, 0, 0), "vs 2", [1, 0, 0], 0),
    ],
)
def test_the_best_effort_marks_one_or_alone_in_style_two_and_a_tie_is_a_twist(
    chase, totals, against, victories, twists
):
    exchange(chase, *totals, against=against)
    assert (chase.show("contest", "victories"), chase.show("contest", "twists")) == (victories, twists)


def test_three_victories_win(chase):
    for active in (True, True, False):
        exchange(chase, 1, 0, 0)
        assert chase.show("contest", "active") is active
    assert chase.show("contest", "winners") == ["Ines", "Rolf"]


def test_a_contest_can_run_to_another_number(crypt):
    crypt.play("""
        contest "Arm Wrestling" Rolf vs Ghoul to 1
        Rolf: overcome with physique dice ----
        Ghoul: overcome with physique dice +000
        Rolf: invoke Reckless
        exchange
        expect contest winners ["Rolf"]
    """)


def test_each_side_rolls_once_and_the_exchange_waits_for_all(chase):
    chase.play("Ines: overcome with drive dice 0000")
    assert chase.refusal("Rolf: overcome with drive").code == "side_rolled"
    assert chase.refusal("resolve").code == "in_contest"
    assert chase.refusal("exchange").code == "not_rolled"


def test_an_allys_failed_advantage_forfeits_the_sides_roll_for_one_exchange(chase):
    chase.play("Rolf: advantage Mud with drive vs 1 dice 0000\nresolve")
    assert chase.refusal("Ines: overcome with drive").code == "forfeited"
    chase.play("Ghoul: overcome with drive dice +000\nHound: overcome with drive dice 0000\nexchange")
    exchange(chase, 1, 0, 0)
    assert chase.show("contest", "victories") == [1, 1, 0]


def test_a_forfeit_takes_back_a_roll_that_the_side_has_made(chase):
    chase.play(
        "Ines: overcome with drive dice ++++\nRolf: advantage Mud with drive vs 1 dice 0000\nRolf: resolve"
    )
    assert chase.show("table", "open_rolls") == []


def test_a_cost_gives_the_other_side_a_free_invoke_instead(chase):
    chase.play(
        'Rolf: advantage Mud with drive vs 1 dice 0000\nresolve cost\nexpect aspect Mud holders ["Ghoul"]'
    )
    exchange(chase, 1, 0, 0)


def test_characters_join_and_leave_a_contest_and_the_last_side_left_wins(chase):
    chase.play(
        'leave Rolf\njoin Rolf with Ghoul\nleave Hound\nleave Ines\nexpect contest winners ["Ghoul", "Rolf"]'
    )


def test_a_challenge_takes_the_next_overcome_with_each_skill_and_ends_with_the_last(crypt):
    crypt.play("""
        challenge "Seal It" lore physique
        Ines: advantage Sigil with lore vs 0 dice 0000
        resolve
        expect challenge results {"lore": null, "physique": null}
        Ines: overcome with lore vs 0 dice 0000
        resolve
        Rolf: overcome with lore vs 9 dice 0000
        resolve
        expect challenge active true
        Rolf: overcome with physique vs 9 dice 0000
        resolve
        expect challenge results {"lore": "style", "physique": "fail"}
        expect challenge active false
    """)


def test_the_house_rules_have_neither_until_the_gm_adds_them(gate):
    assert gate.refusal("contest Race Mira vs Oni").code == "no_contests"
    assert gate.refusal("challenge Escape quick").code == "no_challenges"
    gate.play("house contests true\ncontest Race Mira vs Oni\nexpect contest active true")


def test_an_allys_tied_advantage_forfeits_nothing(crypt):
    crypt.play("contest Chase Ines Rolf vs Ghoul\nRolf: advantage Shortcut with lore vs 1 dice 0000")
    assert "ExchangeForfeited" not in crypt.events("resolve")
