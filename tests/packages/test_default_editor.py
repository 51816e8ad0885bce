"""A rule set that gives no editor gets one from its fields."""

from support.editing import Editor
from support.table import Table


def test_a_player_makes_a_character_and_asks_for_what_is_the_gms(example):
    table = Table("low-tide", "seat Ana")
    new = Editor(table, "Ana", kind="pc")
    trait = next(each for each in new.form().sections[1].controls if "." in each.key)

    assert new.save({"name": "Wren", trait.key: 2, "haul": 1}) == ["CreatePc", "RateTrait", "Ask"]
    assert (table.show("Wren", trait.key), table.show("Wren", "haul")) == (2, 0)
