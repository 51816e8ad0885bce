"""A sheet is its player's to correct until they have rolled with it."""

import pytest

import fatelog
from support.parties import ROLLS, party
from support.table import Table

BOND = 'bond Mira Jun "Raised by the same wolfs"'
STUNT = 'Mira: stunt "Keen" text "Once a day I can smell a lie at 10 paces, even in teh dark"'
CORRECTIONS = [
    ("accelerated", "", "correct forceful 2 quick 3", "traits.quick", 3),
    ("accelerated", "", 'erase "Olympic Athlete"', "aspects", []),
    ("accelerated", STUNT, "erase stunt Keen", "stunts", []),
    ("condensed", "", "correct fight 0 shoot 4", "traits.shoot", 4),
    ("fatekit", "Mira: trait athletics 2", "correct athletics 1", "traits.athletics", 1),
    ("edge", "", "correct body 2 wits 3", "attributes.wits", 3),
    ("edge", BOND, "erase bond Jun", "bonds", {}),
    ("edge", "Mira: complication Hunted", "erase Hunted", "complications", []),
    ("pool", "", "correct strength 20 swords 35", "traits.swords", 35),
]


def rolled(table, rules):
    table.send(ROLLS[rules], by="Ana")
    if rules != "pool":
        table.send("resolve")


@pytest.mark.parametrize(("rules", "before", "line", "path", "value"), CORRECTIONS)
def test_a_correction_is_free_until_the_first_roll_and_then_needs_the_gm(rules, before, line, path, value):
    table = party(rules, before)
    assert table.show("Mira", path) != value
    table.send(line, by="Ana")
    assert table.show("Mira", path) == value
    table.send("undo", by="Ana")
    assert table.refusal(f"Mira: {line}", by="Bo").code == "not_yours"

    rolled(table, rules)
    table.send(table.refusal(line, by="Ana", kind=fatelog.NotAllowed).remedies[-1].line, by="Ana")
    table.send("allow")
    assert table.show("Mira", path) == value


@pytest.mark.parametrize("rules", ROLLS)
def test_a_whole_character_can_be_made_again_until_the_first_roll(rules):
    table = party(rules)
    table.send("scrap", by="Ana")
    table.send("pc Mira", by="Ana")
    assert table.show("table", "seats.0.plays") == ["Mira"]
    table.send("undo to " + str(table.campaign.head - 2))
    rolled(table, rules)
    table.refusal("scrap", by="Ana", kind=fatelog.NotAllowed)


@pytest.mark.parametrize(
    ("rules", "given"),
    [
        ("accelerated", "Oni: attack Mira with quick dice ----\nMira: defend with quick"),
        ("fatekit", "conflict Mira vs Oni\nMira: initiative"),
        ("edge", "Oni: check with body against Mira\nMira: oppose with body"),
        ("pool", "conflict Mira vs Oni\nroll all"),
    ],
)
def test_a_defence_or_initiative_counts_as_a_first_roll_whoever_sends_it(rules, given):
    table = party(rules)
    table.play(given)
    assert "has rolled" in table.refusal("scrap", by="Ana").message


def test_a_free_roll_or_an_undone_one_leaves_the_sheet_open(gate):
    gate.send("/r 4dF", by="Ana")
    gate.play("Mira: overcome with quick vs 2\nundo")
    gate.send("correct forceful 2 quick 3", by="Ana")


@pytest.mark.parametrize(
    ("rules", "given"),
    [
        ("accelerated", "Mira: spend 1"),
        ("accelerated", "hit Mira 1\nMira: absorb"),
        ("accelerated", 'Mira: consequence mild "Cut"'),
        ("accelerated", 'compel Mira "Olympic Athlete"'),
        ("accelerated", "conflict Jun Mira vs Oni"),
        ("edge", "hit Mira 1"),
        ("edge", "Mira: obligation Moth 2"),
        ("pool", "hit Mira 1"),
    ],
)
def test_a_new_character_is_no_way_to_shed_harm_or_regain_points(rules, given):
    table = party(rules)
    table.play(given)
    assert "left its mark" in table.refusal("scrap", by="Ana").message


@pytest.mark.parametrize(
    ("rules", "line", "code"),
    [
        ("accelerated", "correct quick 3", "array"),
        ("accelerated", "correct forceful 9", "array"),
        ("accelerated", "correct flying 0", "unknown_trait"),
        ("edge", "correct body 5 wits 5", "creation"),
        ("accelerated", "trait forceful 2", "rated"),
        ("pool", "trait strength 20", "not_allowed"),
    ],
)
def test_a_correction_keeps_to_the_rules_of_creation_and_older_refusals_stand(rules, line, code):
    assert party(rules).refusal(line, by="Ana").code == code


def test_erasing_a_stunt_gives_back_its_refresh_and_no_spent_point():
    table = Table("condensed", "pc Mira\nseat Ana plays Mira")
    table.play("".join(f'Mira: stunt S{n} text "x"\n' for n in range(4)) + "expect Mira refresh 2")
    table.send("erase stunt S3", by="Ana")
    table.play('expect Mira refresh 3\nexpect Mira fate_points 3\nMira: spend 3\nMira: stunt S3 text "x"')
    assert "has spent" in table.refusal("erase stunt S3", by="Ana").message


def test_a_consequence_is_not_an_aspect_to_erase(gate):
    gate.send('Mira: consequence mild "Cut"')
    assert gate.refusal("erase Cut", by="Ana").code == "not_own_aspect"


def test_starting_gear_must_stay_paid_for():
    table = party("fatekit", "Mira: trait resources 2\nMira: gear Bow stunts range,bonus")
    assert table.refusal("correct resources 0", by="Ana").code == "budget"
    table.send("erase gear Bow", by="Ana")
    table.send("correct resources 0", by="Ana")
    assert table.show("Mira", "gear") == {}


@pytest.mark.parametrize("line", ["erase bond Jun", "scrap"])
def test_a_bonds_xp_goes_with_it(line):
    table = party("edge", BOND)
    assert table.show("Jun", "xp") != party("edge").show("Jun", "xp")
    table.send(line, by="Ana")
    assert table.show("Jun", "xp") == party("edge").show("Jun", "xp")


def test_a_bond_stays_once_the_other_character_has_rolled():
    table = party("edge", BOND)
    table.play("Jun: check with wits\nresolve")
    assert "Jun has rolled" in table.refusal("erase bond Jun", by="Ana").message


def test_mending_a_typo_needs_nobody_and_rewriting_a_stunt_does():
    table = party("accelerated", STUNT)
    rolled(table, "accelerated")
    text = "Once a day I can smell a lie at 10 paces, even in the dark"
    for line in (
        f'reword stunt Keen "{text}"',
        "rename Keen Keener",
        "rename Olympic Olympian",
        "rename Mira Mirah",
    ):
        table.send(line, by="Ana")
    assert table.show("Mirah", "stunts.0.text") == text
    for old, new in (("10", "100"), ("a day", "a minute"), ("smell a lie", "kill a god")):
        table.refusal(f'reword stunt Keener "{text.replace(old, new)}"', by="Ana", kind=fatelog.NotAllowed)

    table = party("edge", BOND)
    rolled(table, "edge")
    assert "same wolves" in table.send('reword bond Jun "Raised by the same wolves"', by="Ana").text
