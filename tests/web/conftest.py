import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright
from web.browsing import LAPTOP, PATIENCE, Person, launch

import fatelog
from fatelog.adapters.http.links import invited
from support.server import Threaded
from support.table import Table

GATE = """
    pc Mira forceful 3 quick 2 clever 2 flashy 1 careful 1 earnest 0
    Mira: aspect "Never Backs Down"
    pc Jun flashy 3 earnest 2 clever 2 quick 1 careful 1 forceful 0
    seat Ana plays Mira
    seat Ben plays Jun
    session start
    scene "The Gate"
    npc Oni forceful 2 quick 1
"""


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        if not (chromium := launch(playwright)):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on the PATH.")
        yield chromium
        chromium.close()


class Room:
    """A server on loopback, a campaign, and the people who come to it."""

    def __init__(self, browser, store, cleanup):
        self.browser = browser
        self.store = store
        self.people = []
        self._cleanup = cleanup
        self.server = Threaded(store)
        self._faces = []
        store._runtime.roller = lambda sides: self._faces.pop(0) if self._faces else 6 if sides else 0

    def game(self, rules="accelerated", given=GATE):
        self.table = Table(rules, given, store=self.store)
        return self.table

    def rig(self, faces):
        """The next dice that the engine rolls. Otherwise a Fate die is blank, and any other shows 6."""
        self._faces += ["-0+".index(face) - 1 for face in faces] if isinstance(faces, str) else faces

    def link(self, player, role=None):
        return invited(self.server.address, self.table.campaign, player, role=role).url

    def person(self, context=None, **options):
        """With no `context`, in a browser of their own."""
        if context is None:
            context = self._cleanup.enter_context(self.browser.new_context(**{"viewport": LAPTOP, **options}))
        self.people.append(Person(context))
        return self.people[-1]

    def sit(self, player="GM", **options):
        return self.person(**options).visit(self.link(player))

    def restart(self):
        self.server = Threaded(self.store, port=self.server.port)


@pytest.fixture
def store():
    with fatelog.open(":memory:") as store:
        yield store


@pytest.fixture
def room(browser, store):
    with ExitStack() as cleanup:
        room = Room(browser, store, cleanup)
        yield room
        errors = [error for person in room.people for error in person.errors]
        cleanup.close()
        room.server.stop()
    assert not errors
