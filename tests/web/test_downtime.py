"""A player's way into a downtime of Fate's Edge."""

from playwright.sync_api import expect


def test_a_downtime_is_counted_in_days_and_its_form_stays_the_way_in_once_days_are_spent(room):
    table = room.game("edge", "pc Kael body 3 melee 2\nseat Ana plays Kael\nsession start")
    gm = room.sit()
    gm.click("Actions")
    gm.click("Begin a downtime", gm.dialog)
    expect(gm.dialog.get_by_role("radio", name="Days")).to_be_checked()
    table.play("downtime 7\nKael: train lore")
    ana = room.sit("Ana")
    ana.click("Open the sheet")
    expect(ana.dialog).to_contain_text("Kael's downtime")
