"""The page's frame: by keyboard, by screen reader, at 200% text, and on a phone held either way."""

import pytest
from playwright.sync_api import expect
from web.browsing import LAPTOP, PHONE

SIDEWAYS = {"width": PHONE["height"], "height": PHONE["width"]}
LARGE_SIDEWAYS = {"width": 932, "height": 400}

# Each control of the frame must be inside the window's width, and be what a finger meets there.
OUT_OF_REACH = """(selector) => [...document.querySelectorAll(selector)].filter((control) => {
  if (!control.checkVisibility()) return false;
  control.scrollIntoView({ block: "center" });
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const met = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return left < 0 || right > innerWidth + 1 || !control.contains(met);
}).map((control) => control.ariaLabel ?? control.textContent)"""


@pytest.mark.parametrize("text", [16, 32])
def test_the_frame_and_a_form_fit_every_screen(room, text):
    room.game().play("conflict Mira Jun vs Oni")
    ana = room.sit("Ana")
    page = ana.page
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    expect(page.locator("html")).to_have_css("font-size", f"{text}px")
    for size in (LAPTOP, PHONE, SIDEWAYS, LARGE_SIDEWAYS):
        page.set_viewport_size(size)
        assert page.evaluate(OUT_OF_REACH, "#bar button, #views button, #welcome button") == [], size
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), size
        assert page.locator("#sheets").bounding_box()["height"] > size["height"] / 3, size
        expect(page.locator("#bar .seat")).to_be_visible()
        if text == 32:
            ana.assert_accessible()
        ana.act("Declare a fact")
        assert page.evaluate(OUT_OF_REACH, "dialog :is(button, input)") == [], size
        ana.click("Close")


def test_the_keyboard_skips_to_a_hidden_part_and_comes_back_from_a_dialog(room):
    table, ana = room.game(), room.sit("Ana", viewport=PHONE)
    keys = ana.page.keyboard
    for key in ("Tab", "Tab", "Tab", "Enter"):
        keys.press(key)
    expect(ana.page.get_by_role("group", name="Entries")).to_be_focused()
    menu = ana.page.get_by_role("button", name="Menu")
    menu.press("Enter")
    # What is behind a dialog is not read out.
    table.send('say "Hello"')
    expect(ana.dialog.get_by_role("log")).to_contain_text("Hello")
    ana.dialog.get_by_role("button", name="Files").press("Enter")
    expect(ana.dialog.get_by_role("heading", name="Files")).to_be_focused()
    keys.press("Escape")
    expect(menu).to_be_focused()


def test_a_request_that_is_kept_waiting_shows_until_it_is_answered(room):
    room.game()
    gm, held = room.sit(), []
    gm.page.route("**/invites", lambda route: held.append(route))
    gm.click("Players")
    notice = gm.page.locator(".stall")
    expect(notice).to_have_text("Still waiting for the server…")
    expect(notice).to_be_in_viewport()
    held[0].continue_()
    expect(notice).to_have_count(0)
