"""The host's page, links, cookies and the shared screen."""

from playwright.sync_api import expect

from fatelog.adapters.http.links import host_link
from support.server import HOST_TOKEN

NAME = "Nuit d'été #2?"


def test_the_host_starts_a_campaign_and_invites_a_player_whose_token_becomes_a_cookie(room):
    host = room.person()
    host.page.goto(host_link(room.server.address, HOST_TOKEN))
    host.page.get_by_label("Name", exact=True).fill(NAME)
    host.page.get_by_role("radio", name="Edge").check()
    host.click("Start")
    host.page.get_by_label("Player's name").fill("Ana")
    host.click("Invite")
    link = host.page.get_by_label("Link for Ana").input_value()
    host.click("Open as GM")
    expect(host.connected().page.get_by_role("heading", level=1)).to_have_text(NAME)
    assert room.store.load(NAME).rules == "edge"

    ana = room.person().visit(link)
    token = link.partition("#token=")[2]
    cookies = {(each["value"], each["httpOnly"], each["sameSite"]) for each in ana.page.context.cookies()}
    assert cookies == {(token, True, "Strict")}
    readable = "JSON.stringify([location.href, document.cookie, localStorage, sessionStorage])"
    assert token not in ana.page.evaluate(readable)
    ana.page.goto(room.server.address)
    ana.page.get_by_role("link", name=NAME).click()
    expect(ana.connected().prompt).to_contain_text("You have no character yet.")


def test_the_gm_seats_a_player_and_revoking_their_link_shuts_their_page(room):
    room.game().play("unseat Ben")
    gm = room.sit()
    gm.click("Players")
    gm.fill("Player's name", "Cy")
    gm.choose("Plays", "Jun")
    gm.click("Invite")
    link = gm.dialog.get_by_role("textbox", name="Link for Cy").input_value()
    cy = room.person().visit(link)
    cy.failing_requests = True
    expect(cy.panel("Jun")).to_contain_text("Cy")
    gm.click("Revoke Cy's links")
    expect(cy.page.get_by_text("no seat here")).to_be_visible()
    cy.page.goto(link)
    expect(cy.page.get_by_role("alert")).to_contain_text("revoked")


def test_a_second_seat_in_one_browser_leaves_the_first_as_it_was(room):
    room.game().play('note "the abbot lied" hidden')
    gm = room.sit()
    ana = room.person(gm.page.context)
    ana.page.goto(room.link("Ana"))
    ana.click("In this tab only")
    ana.connected().click("Files")
    with ana.page.expect_download() as download:
        ana.dialog.get_by_role("link", name="Archive").click()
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
    screen.visit(gm.dialog.get_by_role("textbox", name="Shared screen").input_value())
    table.play("hit Mira 1")
    expect(screen.prompt).to_contain_text("Mira must absorb")
    expect(screen.page.locator("button, input")).to_have_count(0)
    assert "token" not in screen.page.url
    assert "Portcullis" not in "".join(screen.heard)

    linkless = room.person(gm.page.context).visit(screen.page.url)
    expect(linkless.page.get_by_text("may hold secrets")).to_be_visible()
    expect(linkless.page.get_by_role("article")).to_have_count(0)
