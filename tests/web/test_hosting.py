"""The host's page: a campaign's whole life, with no terminal."""

import pytest
from playwright.sync_api import expect

import fatelog
from fatelog.adapters.http.links import host_link
from support.server import HOST_TOKEN

NAME = "Nuit d'été #2?"


@pytest.fixture
def store(tmp_path):
    """Backups need a folder."""
    with fatelog.open(tmp_path / "store.sqlite") as store:
        yield store


def host_of(room):
    host = room.person()
    host.page.goto(host_link(room.server.address, HOST_TOKEN))
    return host


def test_a_first_visit_leads_the_host_to_a_first_scene_and_a_player_to_a_character(room):
    host = host_of(room)
    expect(host.page.get_by_text("Links work only on this computer.")).to_be_visible()
    host.page.get_by_label("Name", exact=True).fill(NAME)
    host.click("Start")
    expect(host.page.get_by_role("alert")).to_contain_text("Choose its rules")
    host.assert_accessible()
    host.page.get_by_role("radio", name="Edge").check()
    host.click("Start")
    expect(host.connected().page.get_by_role("heading", level=1)).to_have_text(NAME)

    steps = host.page.get_by_role("region", name="What to do next")
    host.click("Invite a player", steps)
    host.fill("Player's name", "Ana")
    host.click("Invite")
    link = host.dialog.get_by_role("textbox", name="Link for Ana").input_value()
    expect(host.dialog).to_contain_text("--host 0.0.0.0")
    expect(host.dialog.get_by_role("img", name="QR code")).to_have_count(0)
    host.click("Close")
    for step in ("Begin the session", "Set the first scene"):
        host.click(step, steps)
        host.page.keyboard.type("Docks" if "scene" in step else "")
        host.submit()
    expect(steps).to_be_hidden()
    assert room.store.load(NAME).show("table")["scene"] == "Docks"

    ana = room.person().visit(link)
    token = link.partition("#token=")[2]
    cookies = {(each["value"], each["httpOnly"], each["sameSite"]) for each in ana.page.context.cookies()}
    assert cookies == {(token, True, "Strict")}
    readable = "JSON.stringify([location.href, document.cookie, localStorage, sessionStorage])"
    assert token not in ana.page.evaluate(readable)
    ana.page.goto(room.server.address)
    ana.page.get_by_role("link", name=NAME).click()
    ana.connected().click("Make my character")
    expect(ana.dialog).to_be_visible()


def test_the_host_backs_up_restores_renames_puts_away_deletes_and_brings_back(room):
    table = room.game()
    name, head = table.campaign.name, table.campaign.head
    host, ana = host_of(room), room.sit("Ana")
    host.failing_requests = ana.failing_requests = True
    host.click("Backups")
    expect(host.dialog).to_contain_text("Backups: none")
    host.click("Back up now")
    expect(host.dialog).to_contain_text("Backups: 1")
    lost = ana.entry(table.send('say "A mistake"').number)
    expect(lost).to_have_count(1)
    host.click("Restore…")
    expect(host.dialog).to_contain_text("That removes 1 entry.")
    host.submit()
    assert room.store.load(name).head == head
    expect(lost).to_have_count(0)
    expect(ana.panel("Mira")).to_be_visible()
    expect(ana.page.get_by_text("whether a backup was restored")).to_be_visible()

    host.click("Rename")
    host.fill("New name", NAME)
    host.submit()
    ana.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(ana.page.get_by_role("heading", level=1)).to_have_text(NAME)
    host.click("Put away")
    host.page.get_by_text("Put away (1)").click()
    assert room.store.campaigns() == []
    host.click("Delete")
    host.click("Delete", host.dialog)
    expect(host.dialog.get_by_role("alert")).to_contain_text("nothing was deleted")
    host.fill("Type its name to delete it", NAME)
    with host.page.expect_download() as download:
        host.submit()
    assert download.value.suggested_filename == "Nuit d'été #2.jsonl"
    assert room.store.campaigns(all=True) == []

    for _ in range(2):
        host.page.get_by_label("From an archive").set_input_files(download.value.path())
        expect(host.page.get_by_role("region", name=NAME)).to_be_visible()
    host.fill("Name for the copy", "Copy")
    host.submit()
    assert [(each.name, each.entries) for each in room.store.campaigns()] == [(NAME, head), ("Copy", head)]
