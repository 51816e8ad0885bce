from itertools import count

import pytest

import fatelog
from support.games import GATE
from support.server import Threaded

_NUMBERS = count(1)


@pytest.fixture(scope="session")
def location(tmp_path_factory):
    return tmp_path_factory.mktemp("served") / "store.sqlite"


@pytest.fixture(scope="session")
def store(location):
    with fatelog.open(location, seed=1) as store:
        yield store


@pytest.fixture(scope="session")
def server(store):
    with Threaded(store, rate=0) as server:
        yield server


@pytest.fixture
def campaign(store):
    campaign = store.start(f"game {next(_NUMBERS)}", "accelerated")
    campaign.run(GATE)
    return campaign


@pytest.fixture
def gm(server, campaign):
    with server.seat(campaign) as client:
        yield client


@pytest.fixture
def ana(server, campaign):
    """She plays Mira."""
    with server.seat(campaign, "Ana") as client:
        yield client


@pytest.fixture
def elsewhere(location, campaign):
    """The campaign as another process has it: nothing but the database tells the server what it does."""
    with fatelog.open(location) as other:
        yield other.load(campaign.name)
