import pytest

import fatelog
from simulation.gambler import ROOT

GAMES = sorted([*ROOT.glob("tests/scenarios/*.fate"), *ROOT.glob("examples/*.fate")])


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_recorded_game_plays_to_the_results_that_it_expects(path):
    script = path.read_text("utf-8")
    assert "\nexpect " in script
    store = fatelog.open(":memory:", seed=1)
    entries = store.run("game", script, folder=path.parent).entries
    assert store.verify("game").head == entries[-1].hash
