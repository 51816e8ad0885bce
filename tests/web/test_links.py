"""Seats, links, cookies and the shared screen."""

import re

import segno
from playwright.sync_api import expect

# The dark squares of the QR code on show, read back from what is drawn.
SQUARES = """(svg) => {
  const side = [...Array(svg.viewBox.baseVal.width - 8).keys()];
  return side.map((y) => side.map((x) => Number(svg.firstChild.isPointInFill({ x: x + 0.5, y: y + 0.5 }))));
}"""


def seats(table):
    return {each["player"]: (each["role"], list(each["plays"])) for each in table.show("table", "seats")}


def link_on_show(person):
    return person.dialog.get_by_role("textbox", name=re.compile("link", re.IGNORECASE)).input_value()


def test_a_link_has_a_qr_code_and_revoking_it_clears_its_page(room):
    room.game().play("unseat Ben")
    gm = room.person().visit(room.link("GM").replace("127.0.0.1", "table.test"))
    gm.click("Players")
    gm.click("Invite somebody")
    gm.fill("Player's name", "Cy")
    gm.choose("Plays", "Jun")
    gm.click("Invite")
    link = link_on_show(gm)
    drawn = gm.dialog.get_by_role("img", name="QR code").evaluate(SQUARES)
    assert drawn == [list(row) for row in segno.make_qr(link).matrix]
    gm.assert_accessible()

    cy = room.person().visit(link)
    cy.failing_requests = True
    expect(cy.panel("Jun")).to_contain_text("Cy")
    cy.box.fill('note "my secret')
    gm.click("All players")
    gm.click("New link for Cy")
    expect(gm.dialog).to_contain_text("Earlier links for Cy still work.")
    newer = link_on_show(gm)
    gm.click("Revoke the earlier links")
    expect(cy.page.get_by_text("no seat here")).to_be_visible()
    assert not re.search(
        "Jun|secret", cy.page.evaluate("document.body.textContent + JSON.stringify(sessionStorage)")
    )
    cy.page.goto(link)
    expect(cy.page.get_by_role("alert")).to_contain_text("revoked")
    expect(cy.visit(newer).panel("Jun")).to_be_visible()


def test_an_invitation_never_takes_another_seat_or_keeps_the_last_role(room):
    table, gm = room.game(), room.sit()
    gm.failing_requests = True
    gm.click("Players")
    gm.click("Invite somebody")
    gm.fill("Player's name", "Ed")
    gm.choose("Seat", "Second GM")
    gm.click("Invite")
    expect(gm.dialog).to_contain_text("This is a GM's link.")
    gm.click("Invite another")
    expect(gm.dialog.get_by_role("radio", name="Player")).to_be_checked()
    for name in ("gm", "ana"):
        gm.fill("Player's name", name)
        gm.click("Invite")
        expect(gm.dialog.get_by_role("alert")).to_contain_text("has a seat already")
    gm.choose("Plays", "Jun")
    gm.click("Edit Ana's seat")
    gm.fill("Player's name", "Anna")
    gm.click("Save")
    gm.click("Edit Ben's seat")
    gm.click("Remove this seat…")
    gm.click("Remove Ben")
    expect(gm.dialog.get_by_role("heading")).to_have_text("Players")
    assert seats(table) == {"Anna": ("player", ["Mira", "Jun"]), "Ed": ("gm", [])}


def test_a_gm_who_is_revoked_or_made_a_player_keeps_no_secret(room):
    table = room.game()
    table.play('note "the abbot lied" hidden\nseat Ed gm')
    gm, stray, ed = room.sit(), room.sit(), room.sit("Ed")
    stray.failing_requests = True
    expect(ed.page.locator("#log")).to_contain_text("abbot")
    gm.click("Players")
    expect(gm.dialog.get_by_role("button", name=re.compile("Revoke .* of GM"))).to_have_count(1)
    gm.click("Revoke link 1 of GM")
    expect(stray.page.get_by_text("no seat here")).to_be_visible()
    table.play("seat Ed")
    expect(ed.page.locator("#log")).not_to_contain_text("abbot")
    expect(gm.entry(table.campaign.head)).to_have_count(1)


def test_a_second_seat_in_one_browser_leaves_the_first_as_it_was(room):
    room.game().play('note "the abbot lied" hidden')
    gm = room.sit()
    ana = room.person(gm.page.context)
    ana.page.goto(room.link("Ana"))
    ana.click("In this tab only")
    ana.connected().click("Files")
    with ana.page.expect_download() as download:
        ana.dialog.get_by_role("button", name="Archive").click()
    assert "abbot" not in download.value.path().read_text("utf-8") + "".join(ana.heard)
    gm.page.reload()
    expect(gm.page.locator("#log")).to_contain_text("the abbot lied")


def test_the_shared_screen_follows_the_game_without_controls_or_secrets_even_in_the_gms_browser(room):
    table = room.game()
    table.play('situation "Rigged Portcullis" hidden')
    gm = room.sit()
    gm.click("Players")
    gm.click("Link for a shared screen")
    screen = room.person(gm.page.context)
    screen.visit(link_on_show(gm))
    table.play("hit Mira 1")
    expect(screen.prompt).to_contain_text("Mira must absorb")
    expect(screen.page.locator("button, input")).to_have_count(0)
    assert "token" not in screen.page.url
    assert "Portcullis" not in "".join(screen.heard)

    bookmark = room.person(gm.page.context).visit(screen.page.url)
    expect(bookmark.panel("Mira")).to_be_visible()
    assert "Portcullis" not in "".join(bookmark.heard)
    gm.click("All players")
    gm.click("New link for Screen")
    assert "/screen/" in link_on_show(gm)

    linkless = room.sit().visit(screen.page.url)
    expect(linkless.page.get_by_text("may hold secrets")).to_be_visible()
    expect(linkless.page.get_by_role("article")).to_have_count(0)
