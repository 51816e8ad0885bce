"""The generic forms: their defaults, and the ways out of a refusal."""

import pytest
from playwright.sync_api import expect

from support.table import Table


@pytest.mark.parametrize(
    ("rules", "out"),
    [("accelerated", "adjust Rat status taken_out because fell\nblock Wall 2"), ("pool", "hit Rat 9999")],
)
def test_a_conflicts_sides_begin_with_those_who_can_fight(rules, out):
    table = Table(rules, f'pc Mira\nscene "Here"\nnpc Oni vitality 9\nnpc Rat vitality 9\n{out}')
    offer = next(each for each in table.campaign.commands().commands if each.type == "StartConflict")
    entry = table.send({"type": offer.type, "sides": offer.fields[0].default})
    assert entry.line == "conflict Mira vs Oni"


def test_dice_may_be_typed_with_spaces_between_them():
    table = Table("edge", "pc Odile wits 3 stealth 2\nsession start")
    check = {"type": "Check", "actor": "Odile", "traits": ["wits", "stealth"], "dv": 2, "dice": "7 8 3 1 10"}
    assert table.send(check).dice[0].faces == (7, 8, 3, 1, 10)


def test_a_refusals_ways_out_are_buttons_and_the_form_keeps_what_was_typed(room):
    table = room.game()
    table.play("Oni: attack Mira with forceful")
    gm = room.sit()
    gm.failing_requests = True
    gm.act("New scene")
    gm.page.keyboard.type("The Yard\n")
    refusal = gm.dialog.get_by_role("alert")
    gm.click("Defend (Mira, Forceful)", refusal)
    expect(refusal).to_be_hidden()
    gm.click("New scene", gm.dialog)
    refusal.get_by_label("Your reason").fill("We are out of time")
    refusal.get_by_label("Your reason").press("Enter")
    expect(gm.dialog).to_be_hidden()
    assert [each.line for each in table.campaign.log()][-2:] == [
        "Mira: defend with forceful roll 10",
        'scene "The Yard" anyway "We are out of time"',
    ]


def test_a_player_puts_a_refused_move_to_the_gm_with_one_tap(room):
    table = room.game()
    table.play("zones Yard Gate Hall\nconflict Oni vs Mira")
    ana = room.sit("Ana")
    ana.failing_requests = True
    ana.act("Move")
    ana.choose("To", "Hall")
    ana.click("Move", ana.dialog)
    ana.click("Ask the GM", ana.dialog)
    expect(ana.dialog).to_be_hidden()
    assert [each["line"] for each in table.show("table", "asks")] == ["Mira: move Hall"]


def test_words_that_are_no_command_can_be_said_with_one_tap(room):
    table, ana = room.game(), room.sit("Ana")
    ana.failing_requests = True
    ana.type("Good evening, all")
    ana.click("Say it to the table")
    expect(ana.box).to_have_value("")
    assert "Good evening, all" in list(table.campaign.log())[-1].text
