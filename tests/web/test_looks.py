"""Every example game fits a phone and can be read, in both themes."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.browsing import PHONE

EXAMPLES = Path(__file__).parents[2] / "examples"

# WCAG's contrast of each text with the nearest background behind it. A canvas turns any colour into sRGB.
FAULTS = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const rgba = (colour) => {
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data].map((each) => each / 255);
  };
  const linear = (each) => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const behind = (element) => {
    const colour = rgba(getComputedStyle(element).backgroundColor);
    return colour[3] ? colour : behind(element.parentElement);
  };
  const faults = [];
  for (const element of document.querySelectorAll("body *:not(.unseen, .unseen *, .skip, summary small)")) {
    const own = [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data);
    const text = element.dataset.label || own.join("").trim();
    if (!text || !element.checkVisibility()) continue;
    const ratio = light(rgba(getComputedStyle(element).color)) / light(behind(element));
    if (Math.max(ratio, 1 / ratio) < 4.5) faults.push(`faint: ${text}`);
    const scrolls = element.closest(".cast");
    if (!scrolls && element.getBoundingClientRect().right > innerWidth) faults.push(`cut off: ${text}`);
  }
  return faults;
}"""


@pytest.mark.parametrize("rules", ["accelerated", "condensed", "fatekit", "edge", "pool"])
def test_at_360_pixels_no_text_is_cut_off_or_under_aa_contrast(room, rules):
    script = (EXAMPLES / f"{rules}.fate").read_text("utf-8")
    room.game(rules, script)
    gm = room.sit(viewport=PHONE, reduced_motion="reduce")
    for theme in ("light", "dark"):
        gm.page.emulate_media(color_scheme=theme)
        for view in ("Scene", "Sheets", "Log"):
            gm.click(view)
            assert gm.page.evaluate(FAULTS) == [], (theme, view)
        gm.act("New NPC")
        assert gm.page.evaluate(FAULTS) == [], theme
        gm.assert_accessible()
        gm.click("Close")


def test_a_chosen_theme_outranks_the_systems_and_is_remembered(room):
    room.game()
    ana = room.sit("Ana", color_scheme="light")
    ana.click("Switch theme")
    ana.page.reload()
    expect(ana.page.locator("html")).to_have_css("color-scheme", "dark")
