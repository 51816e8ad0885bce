"""The test kit passes the example, and finds the faults that a game's author is likely to make."""

import pytest

from fatelog import FatelogError, testing
from support.packages import script

SCRIPTS = ["pc Isa lungs 2\nnpc Eel hands 1 hidden\nscene Wreck\nIsa: dive with lungs\nEel: dive with hands"]


def test_it_passes_the_example_and_reaches_all_of_it(example):
    """.ci/try-installs runs the example's own, longer test."""
    assert testing.simulate("low-tide", [script("wreck")], games=1) == set()


@pytest.mark.parametrize(
    ("change", "caught_as"),
    [
        ((".haul + self.found", ".haul + __import__('random').getrandbits(9)"), "differs from a replay"),
        ((" if diver.breath else ()", ""), "is offered, but refused"),
        (
            ("play.emit(TideMoved(play.state.tide + 1))", "play.emit(Freed(diver.id, 1, 1), hidden=True)"),
            "wrong sheet",
        ),
        (("events=(Dived, Freed, ", "events=(Dived, "), "Freed is not among"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_simulator_finds_a_fault_and_prints_a_script(site, change, caught_as, monkeypatch):
    monkeypatch.setattr(
        "fatelog.engine.simulation.director._shortened", lambda world, actions, error: actions[-1:]
    )
    site.install_variant(change, ("breath: int = 3", "breath: int = 0"))
    with pytest.raises(AssertionError, match=f"(?s){caught_as}.*\nrules variant"):
        testing.simulate("variant", SCRIPTS)


@pytest.mark.parametrize(
    ("change", "caught_as"),
    [
        (
            ("Dived(diver.id, faces,", "Dived(diver.id, (__import__('random').getrandbits(9),),"),
            "other events",
        ),
        (("tide: int = 0", "tide: int = 0\n    marks: list[int] = ()"), "back from JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_properties_find_a_fault_and_name_the_promise(site, change, caught_as):
    site.install_variant(change)
    with pytest.raises(AssertionError, match=f"it is not so that .*{caught_as}"):
        testing.check_history("variant", SCRIPTS)


def test_it_names_what_no_game_reached(example):
    assert "GetLoose" in testing.simulate("low-tide", ["pc Isa"], games=1, commands=1)


def test_it_refuses_scripts_that_cannot_guide_it(example):
    with pytest.raises(TypeError, match="a list"):
        testing.simulate("low-tide", script("wreck"))
    with pytest.raises(FatelogError, match="line 2"):
        testing.simulate("low-tide", ["pc Isa\nIsa: fly"])
