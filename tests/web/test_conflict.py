"""Fate at the table, by pointing."""

from playwright.sync_api import expect
from web.browsing import PHONE

SECRETS = ("Cracked Horn", "Rigged Portcullis", "the abbot lied")


def test_a_gm_and_two_players_fight_by_clicking_through_a_dispute_and_an_overrule(room):
    table = room.game()
    table.play(f'Oni: aspect "{SECRETS[0]}" hidden\nnote "{SECRETS[2]}" hidden\nzones Yard Gate')
    gm, ana, ben = room.sit(), room.sit("Ana"), room.sit("Ben", viewport=PHONE)

    gm.act("New situation aspect")
    gm.fill("Aspect", SECRETS[1])
    gm.dialog.get_by_label("Hidden").check()
    gm.submit()
    expect(gm.panel("The Gate").get_by_role("listitem").filter(has_text=SECRETS[1])).to_contain_text("Hidden")
    gm.act("Begin a conflict")
    gm.submit()

    expect(ana.prompt).to_contain_text("It is Mira's turn.")
    expect(ben.prompt).to_contain_text("It is Mira's turn.")
    ana.tap("Mira", "Forceful")
    ana.submit()
    gm.settle("Oni must defend", "Defend with forceful")
    ana.tap("Mira", "Never Backs Down")
    ana.submit()
    invoke = table.campaign.head
    assert (table.show("roll", "shifts"), table.show("Mira", "fate_points")) == (3, 2)
    gm.settle("may still add", "Add nothing more")
    ana.settle("must resolve", "Resolve")
    gm.settle("Oni is hit for 3", "Absorb")
    expect(ana.panel("Oni").locator(".box.marked")).to_have_attribute("data-label", "3")
    ana.settle("Mira must", "Pass the turn to Jun")

    ben.click("Scene")
    ben.tap("The Gate", "Gate")
    ben.submit()
    expect(gm.page.get_by_role("group", name="Gate", exact=True)).to_contain_text("Jun")
    ben.click("Log")
    ben.entry(invoke).get_by_role("button").click()
    ben.dialog.get_by_role("button", name="Dispute").click()
    ben.fill("Reason", "Nobody asked her to back down")
    ben.submit()
    expect(ana.entry(invoke)).to_contain_text("Disputed by Ben")

    gm.way("Ben disputes", "Change the entry…").click()
    gm.dialog.get_by_role("button", name="Strike it").click()
    points = gm.dialog.get_by_role("row").filter(has_text="Fate points")
    expect(points.get_by_role("cell")).to_have_text(["2", "3"])
    assert table.show("Mira", "fate_points") == 2
    gm.fill("Reason", "It does not fit")
    gm.submit()

    for person in (gm, ana, ben):
        expect(person.entry(invoke).locator("del")).to_contain_text("Never Backs Down")
        expect(person.entry(invoke)).to_contain_text("It does not fit")
    expect(ana.panel("Oni").locator(".box.marked")).to_have_attribute("data-label", "1")
    ben.settle("Jun's turn", "Pass the turn to Oni")
    gm.way("Oni's turn", "Concede").click()
    gm.submit()
    assert (table.show("conflict", "active"), table.show("table", "open_disputes")) == (False, 0)

    for player in (ana, ben):
        expect(player.entry(table.campaign.head)).to_contain_text("concedes")
        heard = "".join(player.heard)
        assert "data: " in heard and "Never Backs Down" in heard
        assert not [secret for secret in SECRETS if secret in heard]
    assert all(secret in "".join(gm.heard) for secret in SECRETS)


def test_a_player_makes_a_character_and_then_plays_it(room):
    table = room.game()
    cy = room.sit("Cy")
    cy.click("Make my character")
    cy.fill("Name", 'Tam "Sparrow" Li')
    cy.click("Quick", cy.dialog)
    cy.click("Clever", cy.dialog)
    cy.submit()
    expect(cy.page.locator("#sheets article").first).to_contain_text("Sparrow")
    assert table.show("Tam", "traits.quick") == 3
    assert table.show("Tam", "traits.clever") == 2


def test_a_roll_shows_its_odds_and_takes_real_dice(room):
    table = room.game()
    ana = room.sit("Ana")
    ana.tap("Mira", "Quick")
    ana.dialog.get_by_text("Difficulty").first.click()
    ana.choose("Difficulty", "Fair")
    ana.dialog.get_by_role("checkbox", name="I throw real dice").check()
    ana.dialog.get_by_role("button", name="Overcome with Quick").filter(has_text="38%").click()
    # 19 of the 81 throws of four Fate dice sum to 0.
    expect(ana.dialog.get_by_role("region", name="Odds")).to_contain_text("Tie 23%")
    assert ana.refused_odds == 0
    ana.dialog.locator("[data-field=dice] input:not([type=checkbox])").focus()
    ana.page.keyboard.type("--0+")
    ana.submit()
    assert (table.show("roll", "total"), table.show("roll", "opposition")) == (1, 2)
    faces = ana.entry(table.campaign.head).get_by_role("img")
    expect(faces).to_have_accessible_name("Typed dice: minus, minus, blank, plus")


def test_an_invoke_says_whether_to_add_or_to_reroll(room):
    table = room.game()
    table.play("Mira: overcome with quick vs 2 dice ----")
    ana = room.sit("Ana")
    ana.tap("Mira", "Never Backs Down")
    expect(ana.dialog.locator("button.primary")).to_contain_text("Reroll with")
    ana.submit()
    assert table.show("roll", "total") == 2


def test_each_way_to_defend_shows_its_chance(room):
    room.game().play("Oni: attack Mira with forceful dice +000")
    ana = room.sit("Ana")
    # Against +3, Forceful +3 holds on 50 of the 81 throws, and Quick +2 on 31.
    expect(ana.way("Mira must defend", "Defend with forceful")).to_contain_text("62%")
    expect(ana.way("Mira must defend", "Defend with quick")).to_contain_text("38%")
    assert ana.refused_odds == 0


def test_a_player_names_the_consequence_that_absorbs_a_hit(room):
    table = room.game()
    table.play("hit Mira 4")
    ana = room.sit("Ana")
    ana.way("Mira must absorb", "Take the mild consequence").click()
    ana.fill("The mild consequence", "Cracked Rib")
    ana.submit()
    assert table.show("Mira", "consequences.mild") == "Cracked Rib"
    assert table.show("Mira", "tracks.stress.marked") == [2]


def test_the_gm_compels_whoever_has_the_tapped_aspect(room):
    table = room.game()
    gm, ana = room.sit(), room.sit("Ana")
    gm.tap("Mira", "Never Backs Down")
    gm.dialog.get_by_role("button", name="Compel Mira").click()
    gm.fill("The complication", "She will not leave")
    gm.submit()
    expect(ana.prompt).to_contain_text("She will not leave")
    ana.settle("Mira must", "Accept")
    assert table.show("Mira", "fate_points") == 4


def test_the_gm_opens_the_sheet_of_an_npc_from_another_scene_and_acts_with_it(room):
    table = room.game()
    table.play('scene "The Yard"')
    gm = room.sit()
    gm.page.get_by_text("Off stage (1)").click()
    gm.click("Oni")
    gm.tap("Oni", "Forceful")
    gm.dialog.get_by_role("button", name="Attack Mira").click()
    expect(gm.page.locator("#sheets").get_by_role("article", name="Oni")).to_be_visible()
    assert table.campaign.owed()[0].text == "Mira must defend against Oni."
