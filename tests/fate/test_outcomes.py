"""Each cell of the outcome tables. A cell is the margin, what follows `resolve`, and what it leaves in play."""

import pytest

FAIL, TIE, SUCCESS, STYLE = -1, 0, 2, 3


def in_play(table):
    """The scene's aspects, each as its kind and the holders of its free invokes."""
    aspects = (each for each in table.show("table", "aspects") if each["kind"] != "character")
    return {a["name"]: ("hidden" if a["hidden"] else a["kind"], *a["holders"]) for a in aspects}


def opposed(table, actor, action, defence, shifts, ending=""):
    """Roll so that the actor leads the defence by this many shifts."""
    table.play(f"{actor}: {action} dice 0000")
    table.play(f"{defence} dice 0000")
    table.play(f"{actor}: amend bonus {shifts - table.show('roll', 'shifts')}")
    table.play(f"resolve {ending}")


@pytest.mark.parametrize(
    ("shifts", "ending", "outcome", "cost", "left"),
    [
        (FAIL, "", "fail", "none", {"Locked": ("situation",)}),
        (FAIL, "cost", "fail", "major", {}),
        (TIE, "", "tie", "minor", {}),
        (SUCCESS, "", "success", "none", {}),
        (STYLE, 'boost "Momentum"', "style", "none", {"Momentum": ("boost", "Ines")}),
        (STYLE, "", "style", "none", {"Boost": ("boost", "Ines")}),
    ],
)
def test_condensed_overcome(crypt, shifts, ending, outcome, cost, left):
    crypt.play(f"situation Locked\nInes: overcome with lore vs {3 - shifts} removing Locked dice 0000")
    crypt.play(f"resolve {ending}\nexpect roll outcome {outcome}\nexpect roll cost {cost}")
    assert in_play(crypt) == left


@pytest.mark.parametrize(
    ("before", "shifts", "ending", "left"),
    [
        ("", FAIL, "", {}),
        ("", FAIL, "cost", {"X": ("situation", "the GM")}),
        ("", TIE, "", {"X": ("boost", "Ines")}),
        ("", SUCCESS, "", {"X": ("situation", "Ines")}),
        ("", STYLE, "", {"X": ("situation", "Ines", "Ines")}),
        ("situation X", FAIL, "", {"X": ("situation", "the GM")}),
        ("situation X", TIE, "", {"X": ("situation", "Ines")}),
        ("situation X", SUCCESS, "", {"X": ("situation", "Ines")}),
        ("situation X", STYLE, "", {"X": ("situation", "Ines", "Ines")}),
        ("situation X hidden", FAIL, "", {"X": ("hidden",)}),
        ("situation X hidden", FAIL, "cost", {"X": ("situation", "the GM")}),
        ("situation X hidden", TIE, "", {"X": ("hidden",), "Boost": ("boost", "Ines")}),
        ("situation X hidden", SUCCESS, "", {"X": ("situation", "Ines")}),
        ("situation X hidden", STYLE, "", {"X": ("situation", "Ines", "Ines")}),
    ],
)
def test_condensed_advantage_on_a_new_known_or_unknown_aspect(crypt, before, shifts, ending, left):
    crypt.play(f"{before}\nInes: advantage X with lore vs {3 - shifts} dice 0000\nresolve {ending}")
    assert in_play(crypt) == left


@pytest.mark.parametrize(
    ("shifts", "ending", "hit", "left"),
    [
        (-STYLE, "", 0, {"Boost": ("boost", "Ghoul")}),
        (-SUCCESS, "", 0, {}),
        (FAIL, "", 0, {}),
        (TIE, 'boost "Grazed"', 0, {"Grazed": ("boost", "Rolf")}),
        (SUCCESS, "", 2, {}),
        (STYLE, "", 3, {}),
        (STYLE, 'trade "Reeling"', 2, {"Reeling": ("boost", "Rolf")}),
    ],
)
def test_condensed_attack_and_defence(crypt, shifts, ending, hit, left):
    opposed(crypt, "Rolf", "attack Ghoul with fight", "Ghoul: defend with fight", shifts, ending)
    assert (crypt.show("Ghoul", "hit"), in_play(crypt)) == (hit, left)


@pytest.mark.parametrize("action", ["overcome with lore vs Ghoul", "advantage X on Ghoul with lore"])
@pytest.mark.parametrize(("shifts", "left"), [(-SUCCESS, {}), (-STYLE, {"Boost": ("boost", "Ghoul")})])
def test_a_defence_denies_the_action_and_with_style_gains_a_boost(crypt, action, shifts, left):
    opposed(crypt, "Ines", action, "Ghoul: defend with notice", shifts)
    assert in_play(crypt) == left


def test_the_defender_is_the_enemy_who_gets_the_free_invoke(crypt):
    opposed(crypt, "Ines", "advantage X on Ghoul with lore", "Ghoul: defend with notice", FAIL, "cost")
    assert in_play(crypt) == {"X": ("situation", "Ghoul")}


def test_a_fixed_difficulty_gains_no_boost(crypt):
    crypt.play("Ines: overcome with lore vs 9 dice 0000\nresolve")
    assert in_play(crypt) == {}


@pytest.mark.parametrize(
    ("roll", "ending", "code"),
    [
        ("overcome with lore vs 3", "cost", "no_cost"),
        ("attack Ghoul with shoot vs 5", "cost", "no_cost"),
        ("advantage Doctor with lore vs 5", "cost", "no_cost"),
        ("attack Ghoul with shoot vs -1", "trade X", "no_style"),
        ("overcome with lore vs 0", "trade X", "no_style"),
    ],
)
def test_a_choice_that_the_cell_does_not_offer_is_refused(crypt, roll, ending, code):
    crypt.play(f"Ines: {roll} dice 0000")
    assert crypt.refusal(f"resolve {ending}").code == code


@pytest.mark.parametrize(
    ("shifts", "left"),
    [
        (-STYLE, {"Boost": ("boost", "Oni")}),
        (FAIL, {}),
        (TIE, {"Sand": ("boost", "Mira")}),
        (SUCCESS, {"Sand": ("situation", "Mira")}),
        (STYLE, {"Sand": ("situation", "Mira", "Mira")}),
    ],
)
def test_accelerated_advantage(gate, shifts, left):
    opposed(gate, "Mira", "advantage Sand on Oni with clever", "Oni: defend with quick", shifts)
    assert in_play(gate) == left


@pytest.mark.parametrize(
    ("shifts", "ending", "hit", "left"),
    [
        (-STYLE, "", 0, {"Boost": ("boost", "Oni")}),
        (FAIL, "", 0, {}),
        (TIE, "", 0, {"Boost": ("boost", "Mira")}),
        (SUCCESS, "", 2, {}),
        (STYLE, "", 3, {}),
        (STYLE, "trade Dazed", 2, {"Dazed": ("boost", "Mira")}),
    ],
)
def test_accelerated_attack(gate, shifts, ending, hit, left):
    opposed(gate, "Mira", "attack Oni with clever", "Oni: defend with quick", shifts, ending)
    assert (gate.show("Oni", "hit"), in_play(gate)) == (hit, left)


def test_in_accelerated_overcoming_with_style_gives_a_boost(gate):
    gate.play("Mira: overcome with forceful vs 0 dice 0000\nresolve")
    assert in_play(gate) == {"Boost": ("boost", "Mira")}


def test_in_accelerated_nothing_comes_of_a_failure(gate):
    gate.play("situation Fog\nMira: advantage Fog with quick vs 3 dice 0000")
    assert gate.refusal("resolve cost").code == "no_cost"
    gate.play("resolve")
    assert in_play(gate) == {"Fog": ("situation",)}
