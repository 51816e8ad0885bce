import logging

import pytest

import fatelog
from support.discord_server import Group, Server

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


@pytest.fixture
def gather(server):
    return lambda rules, given: Group(server, rules, given)


@pytest.fixture
def group(gather):
    return gather("accelerated", GATE)
