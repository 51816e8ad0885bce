"""A game from another package, played by pointing. .ci/try-installs names a fatelog with it really installed."""

import os
import re
import subprocess

from playwright.sync_api import expect
from web.browsing import LAPTOP, Person

from support.packages import lay_out_example
from support.server import FATELOG, Spawned, environment

GIVEN = """rules low-tide
pc Isa lungs 2 eyes 1
seat Ana plays Isa
session start
scene "The Grey Heron"
npc Eel hands 3 hidden
"""


def test_low_tide_is_played_at_the_web_table(browser, tmp_path, monkeypatch):
    if not (program := os.environ.get("INSTALLED_FATELOG")):
        lay_out_example(tmp_path / "site")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
        program = FATELOG
    store = tmp_path / "store.sqlite"

    def run(*arguments, **options):
        command = [program, "--store", store, *arguments]
        return subprocess.check_output(command, env=environment(tmp_path), cwd=tmp_path, text=True, **options)

    run("run", "-", input=GIVEN)
    with (
        Spawned(store, tmp_path, program=program) as server,
        browser.new_context(viewport=LAPTOP) as desk,
        browser.new_context(viewport=LAPTOP) as lap,
    ):
        gm, ana = (
            Person(context).visit(re.search(r"http\S+", run("invite", player))[0])
            for context, player in ((desk, "GM"), (lap, "Ana"))
        )
        assert server.address in ana.page.url
        expect(gm.panel("Eel")).to_contain_text("Hands")
        expect(ana.panel("Eel")).not_to_contain_text("Hands")

        ana.tap("Isa", "Lungs")
        expect(ana.dialog).to_contain_text(re.compile("A find.*8(8|7.5)%"))
        ana.submit()
        expect(gm.page.locator(".entry").last).to_contain_text("Isa dives")
        expect(gm.panel("The tide").locator(".box.marked")).to_have_count(1)

        # Those dice were the system's own, so the GM takes them back for a roll that is sure to snag.
        gm.type("undo")
        expect(ana.panel("The tide").locator(".box.marked")).to_have_count(0)
        ana.type("dive with eyes dice 1,2")
        expect(ana.prompt).to_contain_text("get loose")
        ana.prompt.get_by_role("button", name=re.compile("give up breath", re.I)).click()
        expect(gm.page.locator(".entry").last).to_contain_text("Isa gets loose, with Breath 2")
        ana.assert_accessible()
    assert gm.errors == ana.errors == []


def test_without_its_package_the_page_names_it_and_does_not_blame_the_link(browser, tmp_path):
    lay_out_example(tmp_path / "site")
    command = [FATELOG, "--store", tmp_path / "store.sqlite"]
    options = {"env": environment(tmp_path) | {"PYTHONPATH": str(tmp_path / "site")}, "text": True}
    subprocess.check_output([*command, "run", "-"], input=GIVEN, **options)
    with Spawned(tmp_path / "store.sqlite", tmp_path) as server, browser.new_context() as context:
        link = re.search(r"http\S+", subprocess.check_output([*command, "invite", "Ana"], **options))[0]
        assert server.address in link
        page = context.new_page()
        page.goto(link)
        expect(page.locator("#content")).to_contain_text("fatelog-low-tide")
        expect(page.get_by_role("heading", level=2)).to_have_text("The table cannot be opened")
