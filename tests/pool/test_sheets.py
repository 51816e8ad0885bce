import pytest

from support.table import Table


def test_count_makes_numbered_npcs_with_their_usual_attack():
    table = Table("pool", "npc Imp claws 5 attacks claws+agility damage 1d4 defends control count 2")
    assert table.show("Imp2", "usual") == {
        "attack": ["claws", "agility"],
        "damage": "1d4",
        "defence": ["control"],
        "cost": None,
        "name": None,
    }


def test_a_misspelt_stat_is_pointed_out():
    assert 'The stat is spelt "strength"' in Table("pool").send("pc Kael strenght 25").text


def test_a_player_fills_in_a_trait_but_does_not_change_one(table):
    table.send("trait intelligence 10", by="Pia")
    assert table.show("Ann", "mp.current") == 50
    assert table.refusal("trait intelligence 11", by="Pia").code == "not_allowed"


@pytest.mark.parametrize(
    ("field", "value", "result"),
    [
        ("hp.current", "-30", 70),
        ("sp.current", "3", 3),
        ("mp.max", "40", 40),
        ("hp.hourly", "+9", 9),
        ("traits.strength", "+4", 5),
        ("traits.lore", "7", 7),
        ("bonus_actions", "2", 2),
        ("conditions", '["off_balance"]', ["off_balance"]),
    ],
)
def test_adjust_reaches_every_part_of_the_sheet_and_logs_why(table, field, value, result):
    assert "A ruling" in table.send(f'adjust Ann {field} {value} because "A ruling"').text
    assert table.show("Ann", field) == result


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("hp.current 101", "out_of_range"),
        ("strength -2", "out_of_range"),
        ("hp.max lots", "not_a_number"),
        ('wounds ["mortal"]', "not_a_list"),
        ("luck 3", "unknown_field"),
    ],
)
def test_adjust_refuses_what_no_sheet_could_hold(table, change, code):
    assert table.refusal(f'adjust Ann {change} because "A ruling"').code == code


def test_what_was_lost_stays_lost_when_a_maximum_changes(table):
    table.play('hit Ann 30\nadjust Ann hp.max +10 because "A charm"\nAnn: trait endurance 17')
    assert (table.show("Ann", "hp.current"), table.show("Ann", "hp.max")) == (86, 116)
    table.send("Ann: trait endurance 2")
    assert table.show("Ann", "status") == "taken_out"


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("milestones [5, 10, 10]", "`milestones` must rise, but 10 follows 10"),
        ("resources.mp.hourly.wisdon 2", '`resources.mp.hourly` names "wisdon"'),
        ('stats ["strength"]', '`initiative` names "reaction"'),
        ('initiative "1 + 1"', "`initiative`"),
        ("wounds.minor.missed_by 2", "`wounds` has two"),
        ("usual.damage 999d6", "`usual.damage`"),
        ('usual.attack ["Swords"]', "`usual.attack`"),
        ("dice 0", "`dice`"),
    ],
)
def test_a_faulty_setting_is_refused_by_name(table, change, named):
    assert named in table.refusal(f"house {change}").message


def test_the_tables_and_formulas_are_settings(table):
    table.play("house milestones [1, 2, 3]\nhouse dice 2\nhouse resources.hp.maximum.strength 50")
    table.send("Ann: check with strength vs 3")
    assert (table.show("roll", "pool"), table.show("roll", "difficulty")) == (2, 3)
    assert table.show("Ann", "hp.max") == 150


def test_a_setting_cannot_strand_a_wound_or_a_hurt_character(table):
    table.play('adjust Ann wounds ["minor"] because "Thorns"\nhit Bo 50')
    assert "Ann" in table.refusal("house wounds.minor false").message
    assert "Bo" in table.refusal("house resources.hp.maximum.endurance 1").message
