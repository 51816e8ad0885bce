"""The invariants of gains.py can fail: with one guard taken away, Eve finds the gap."""

import pytest

from fatelog.engine.simulation.director import Failure
from fatelog.engine.simulation.world import Action
from simulation.director import simulate
from simulation.on_disk import SQLiteWorld
from simulation.world import World


def nothing(*_, **__):
    return None


@pytest.mark.parametrize(
    ("rules", "guard", "fault", "caught_as"),
    [
        ("accelerated", "domain.core.trust.declared", lambda command: (), "a bonus|a difficulty|a skipped"),
        ("fatekit", "domain.core.trust.declared", lambda command: (), "a bonus|a difficulty|a skipped"),
        ("edge", "domain.core.trust.declared", lambda command: (), "extra dice"),
        ("pool", "domain.core.trust.declared", lambda command: (), "a bonus or extra dice|a rating"),
        ("accelerated", "domain.campaign.aggregate.require_fair", nothing, "the GM's name"),
        ("accelerated", "domain.campaign.aggregate.require_may_type_dice", nothing, "typed dice"),
        ("accelerated", "domain.campaign.aggregate.close_behind_leavers", nothing, ".* outlives its seat"),
        ("accelerated", "engine.commands.handler.require_undo_is_open", nothing, "an undo"),
        ("accelerated", "domain.core.seat.Seat.require_may_waive", nothing, "a player waived"),
    ],
    ids=lambda value: value.rpartition(".")[2] if isinstance(value, str) and " " not in value else "",
)
def test_a_missing_guard_shows_as_a_gain(monkeypatch, rules, guard, fault, caught_as):
    monkeypatch.setattr(
        "fatelog.engine.simulation.director._shortened", lambda world, actions, error: actions[-1:]
    )
    monkeypatch.setattr("fatelog.engine.simulation.director.HOSTILITY", 0.8)
    monkeypatch.setattr(f"fatelog.{guard}", fault)
    with pytest.raises(Failure, match=f"AssertionError: a gain: ({caught_as})"):
        for seed in range(20):
            simulate(rules, seed, 250)


@pytest.mark.parametrize("rules", ["condensed", "fatekit", "edge", "pool"])
def test_on_sqlite_a_busy_hostile_seat_asks_is_answered_and_gains_nothing(monkeypatch, rules):
    monkeypatch.setattr("fatelog.engine.simulation.director.HOSTILITY", 0.7)
    assert {"LineAsked", "AskAllowed"} <= simulate(rules, 0, 250, SQLiteWorld) | simulate(
        rules, 1, 250, SQLiteWorld
    )


def test_a_hidden_name_that_a_player_types_into_an_ask_is_no_leak():
    world = World("accelerated")
    for dice, line in enumerate(["pc Mira", "seat Ana plays Mira", "situation word1x hidden"]):
        world.play(Action("send", line, dice=dice))
    assert world.secrets == {b"word1x"}
    world.play(Action("send", "ask situation word1x", "Ana", dice=9))
    world.finish()
    assert "LineAsked" in world.reached
