"""The timeline, why, and rulings."""

from playwright.sync_api import expect


def about_to_turn_a_tie_into_a_hit(room):
    """Oni acted after the tie, which an unabsorbed hit would not have let him do."""
    table = room.game()
    defence = table.campaign.head + 2
    table.play("Mira: attack Oni with forceful dice 0000\nOni: defend with forceful dice +000\nresolve")
    table.play("Oni: overcome with quick vs 0\nresolve")
    gm = room.sit()
    gm.entry(defence).get_by_role("button").click()
    gm.click("Defend with quick", gm.dialog)
    return table, gm


def test_the_timeline_shows_the_table_at_any_entry_and_offers_no_moves_there(room):
    table = room.game()
    before = table.campaign.head
    table.play("give Mira 4")
    ana = room.sit("Ana")
    ana.page.get_by_role("slider", name="Timeline").fill(str(before))
    expect(ana.page.get_by_role("button", name="Fate points 3: why?").first).to_be_visible()
    expect(ana.entry(before + 1)).to_have_count(0)
    expect(ana.page.get_by_role("button", name="Forceful", exact=True)).to_have_count(0)
    table.play("give Mira 1")
    ana.click("Back to now")
    expect(ana.page.get_by_role("button", name="Fate points 8: why?")).to_be_visible()


def test_a_number_opens_the_entries_that_made_it(room):
    room.game().play("give Mira 4\ngive Jun 1\nMira: spend 2")
    ana = room.sit("Ana")
    ana.click("Fate points 5: why?")
    expect(ana.dialog.locator("li .value")).to_have_text(["7 → 5", "3 → 7", "3"])


def test_earlier_entries_are_fetched_only_when_asked_for(room):
    table = room.game()
    table.play("\n".join(f'say "{number}"' for number in range(60)))
    ana = room.sit("Ana")
    expect(ana.entry(table.campaign.head)).to_be_in_viewport()
    expect(ana.entry(1)).to_have_count(0)
    ana.click("Earlier entries")
    expect(ana.page.locator(".entry")).to_have_count(table.campaign.head)


def test_undo_and_redo_strike_and_restore_on_every_page(room):
    table = room.game()
    gift = table.send("give Mira 1").number
    gm, ana = room.sit(), room.sit("Ana")
    gm.click("Undo")
    expect(ana.entry(gift)).to_contain_text(f"Struck by entry {gift + 1}")
    gm.click("Redo")
    expect(ana.entry(gift).locator("del")).to_have_count(0)
    assert table.show("Mira", "fate_points") == 4


def test_the_gm_upholds_a_dispute_with_one_tap(room):
    table = room.game()
    table.send('dispute 2 "Too strong"', by="Ben")
    room.sit().settle("Ben disputes", "Uphold")
    assert table.show("table", "open_disputes") == 0


def test_a_replacement_is_picked_from_what_was_owed_then_and_losses_need_consent(room):
    table, gm = about_to_turn_a_tie_into_a_hit(room)
    expect(gm.dialog.get_by_role("region", name="Before and after")).to_contain_text("Dropped")
    gm.fill("Reason", "He dodged")
    gm.click("Overrule", gm.dialog)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Accept what would be lost")
    gm.dialog.get_by_label("Accept the dropped entries").check()
    gm.submit()
    assert table.show("Oni", "hit") == 1


def test_a_ruling_supplies_a_newly_owed_decision_and_so_drops_nothing(room):
    table, gm = about_to_turn_a_tie_into_a_hit(room)
    gm.click("Supply what is missing")
    preview = gm.dialog.get_by_role("region", name="Before and after")
    expect(preview).not_to_contain_text("Dropped")
    expect(preview).to_contain_text("Oni marks stress box 1")
    gm.fill("Reason", "He dodged")
    gm.submit()
    assert table.show("Oni", "tracks.stress.marked") == [1]
    assert not list(table.campaign.log())[-1].difference.dropped


def test_a_players_line_is_corrected_by_tapping_one_of_its_words(room):
    table = room.game()
    roll = table.send("overcome vs 1 with quick", by="Ana").number
    gm = room.sit()
    gm.entry(roll).get_by_role("button").click()
    gm.dialog.get_by_role("combobox", name="Replacement").click()
    gm.dialog.get_by_role("option", name="forceful").click()
    expect(gm.dialog.get_by_role("region", name="Before and after")).to_contain_text("Forceful 3")
    gm.fill("Reason", "She kicked it in")
    gm.submit()
    assert table.show("roll", "total") == 3


def test_the_gm_accepts_a_mending_plan_and_every_page_shows_what_now_stands(room):
    table, gm = about_to_turn_a_tie_into_a_hit(room)
    ana, resolved, ruling = room.sit("Ana"), table.campaign.head - 2, table.campaign.head + 1
    preview = gm.dialog.get_by_role("region", name="Before and after")
    expect(preview).to_contain_text(f"This is supplied after entry {resolved}: Oni marks stress box 1")
    gm.dialog.get_by_label("Mend the later play").check()
    expect(preview).not_to_contain_text("Dropped")
    gm.fill("Reason", "He dodged")
    gm.submit()
    expect(ana.entry(resolved).locator(".told")).to_contain_text("success")
    ana.entry(resolved).get_by_text(f"Changed by the ruling in entry {ruling}").click()
    expect(ana.entry(resolved).locator("del")).to_contain_text("tie")
    expect(ana.entry(resolved).locator("+ li")).to_contain_text("Supplied by the ruling")
    gm.click("Undo")
    expect(ana.entry(resolved).locator(".told")).to_contain_text("tie")
    expect(ana.entry(f"{ruling}.1")).to_have_count(0)


def test_an_inserted_step_is_disputed_and_struck_where_it_stands(room):
    table = room.game()
    step = f"{table.send('insert after 3 because forgot with give Mira 4').number}.1"
    gm, ana = room.sit(), room.sit("Ana")
    ana.entry(step).get_by_role("button").click()
    ana.fill("Reason", "Too kind")
    ana.submit()
    expect(gm.entry(step)).to_contain_text("Disputed by Ana")
    gm.entry(step).get_by_role("button").click()
    gm.dialog.get_by_label("Strike").check()
    expect(gm.dialog.get_by_role("region", name="Before and after")).to_contain_text("gains 4")
    gm.fill("Reason", "So it is")
    gm.submit()
    expect(ana.entry(step)).to_have_count(0)
