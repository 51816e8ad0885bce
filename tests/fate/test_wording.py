"""Further slots and tasks, obstacles and lent skills are told in the game's words."""

import re

import pytest

from support.table import Table


def sheet(table, name):
    return table.campaign.do(f"show {name}").text


@pytest.mark.parametrize(("rules", "stunt"), [("condensed", "slot mild"), ("fatekit", "consequence")])
def test_a_second_slot_is_called_so_on_the_sheet_in_the_log_and_in_a_line(rules, stunt):
    table = Table(rules, f"npc Tam slots mild\nTam: stunt Grit {stunt}")
    assert re.findall(r"(\w+ )?Mild (\S+):", sheet(table, "Tam")) == [("", "2"), ("Second ", "2")]


def test_the_log_and_refusals_name_a_second_slot_as_it_can_be_typed(crypt):
    crypt.send("Ines: stunt Grit slot mild")
    assert 'the second mild consequence "Cut"' in crypt.send('Ines: consequence "second mild" Cut').text
    assert "second mild slot already holds" in crypt.refusal("Ines: consequence mild_2 Bruise").message


def test_a_further_box_of_a_condition_is_not_mistaken_for_its_worth():
    table = Table("condensed", "house conditions true\npc Tam\nTam: stunt Grit slot mild\nmark Tam hurt")
    assert '"Second Hurt" (1)' in table.send("Tam: consequence hurt").text
    assert "Third Hurt 1: -" in sheet(table, "Tam")


def test_a_second_task_with_one_skill(crypt):
    crypt.play("challenge Rite lore lore" + "\nInes: overcome with lore vs 1 dice 0000\nresolve")
    crypt.send("Ines: overcome with lore vs 1 dice 0000")
    assert "Second Lore task" in crypt.send("resolve").text


@pytest.mark.parametrize("kind", ["hazard", "block"])
def test_an_obstacle_is_rated_on_the_ladder(crypt, kind):
    assert "Fence is rated Good (+3)." in crypt.send(f"{kind} Fence 3").text


@pytest.mark.parametrize(
    ("lent", "line"), [("fight", "Ines: attack Ghoul with lore"), ("athletics", "Ines: defend with lore")]
)
def test_a_refusal_names_the_stunt_that_would_lend_the_skill(crypt, lent, line):
    crypt.send(f"Ines: stunt Bookish with lore as {lent}")
    if "defend" in line:
        crypt.send("Ghoul: attack Ines with shoot")
    assert '"Bookish"' in crypt.refusal(line).hint
    crypt.send(f"{line} stunt Bookish")
