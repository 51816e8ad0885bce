"""Whispers and retractions, at a table with no screens of their own."""

from playwright.sync_api import expect


def test_a_whisper_reaches_one_page_and_a_retraction_takes_it_off_again(room):
    table = room.game()
    ana, bo = (room.sit(player).page.locator("#log") for player in ("Ana", "Bo"))
    number = table.send("/w Ana the ring is cursed").number
    expect(ana).to_contain_text("the ring is cursed")
    expect(bo).to_contain_text("GM does something in secret.")
    table.send(f"retract {number}")
    expect(ana).to_contain_text("GM wrote something that has been retracted.")
    for log in (ana, bo):
        expect(log).not_to_contain_text("cursed")
