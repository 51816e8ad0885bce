import logging
from textwrap import dedent

import pytest

import fatelog
from support.discord_server import Server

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


@pytest.fixture
def store():
    with fatelog.open(":memory:", seed=1) as store:
        yield store


@pytest.fixture
def server(store, caplog):
    with Server(store) as server:
        yield server
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


class Group:
    """A GM and two players at a table in the server's channel."""

    def __init__(self, server, rules, given):
        self.server = server
        self.gm, self.ana, self.ben = (
            server.person("Gil", manager=True),
            server.person("Ana"),
            server.person("Ben"),
        )
        self.gm.slash("fatelog start", name="gate", rules=rules)
        self.ana.slash("fatelog join")
        self.ben.slash("fatelog join")
        self.elsewhere(given)

    @property
    def campaign(self):
        return self.server.store.load("gate")

    def elsewhere(self, script):
        """Play lines as the GM, from some other front end."""
        self.campaign.run(dedent(script))
        self.server.wait()

    def assert_all_is_posted(self):
        assert self.server.numbers() == list(range(1, self.campaign.head + 1))


@pytest.fixture
def gather(server):
    return lambda rules, given: Group(server, rules, given)


@pytest.fixture
def group(gather):
    return gather("accelerated", GATE)
