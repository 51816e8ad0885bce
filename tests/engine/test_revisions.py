"""A front end that shows each entry once, and again when `revised_by` names it, ends with the log as it stands."""

import pytest
from msgspec.structs import replace

import fatelog
from simulation.director import Director


def shown(entry):
    return replace(entry, owed=(), audience=())


def test_a_ruling_revises_what_it_replaces_and_what_it_reworks():
    game = fatelog.open(":memory:").start("gate", "core")
    game.run("pc Tam\nTam: spend 1 @slip\nsay hello @hi\nTam: spend 1 @later")
    slip, hi, later = (game.entry(label).number for label in ("@slip", "@hi", "@later"))

    def revised(line):
        return [each.number for each in game.revised_by(game.send(line).number)]

    assert revised("overrule @slip because two with Tam: spend 2") == [slip, later]
    assert revised("undo") == [slip, later, game.head - 1]
    assert revised("insert after @slip because one with Tam: spend 1") == [slip, later]
    assert revised("retract @hi") == [hi]
    assert revised("pc Bo") == []


@pytest.mark.parametrize(("rules", "seed"), [("accelerated", 0), ("pool", 1)])
def test_posts_kept_by_it_equal_the_log(rules, seed):
    director = Director(rules, seed)
    gm = director.world.clients[0]
    seats = [(gm, {}), (gm.as_spectator(), {})]
    revisions = 0
    for _ in range(200):
        action = director.action()
        director.world.dice.seed(action.dice)
        request = director.history(gm) if director.random.random() < 0.3 else action.request
        try:
            gm.send(request)
        except fatelog.FatelogError:
            continue
        for seat, posts in seats:
            for number in range(len(posts) + 1, gm.head + 1):
                revisions += len(revised := seat.revised_by(number))
                posts |= {each.number: shown(each) for each in (*revised, seat.entry(number))}
    assert revisions > 20
    for seat, posts in seats:
        assert posts == {each.number: shown(each) for each in seat.log()}


def test_a_step_put_after_talk_goes_from_its_place_when_a_later_one_displaces_it():
    game = fatelog.open(":memory:").start("gate", "core")
    game.run("scene One\nsay one @one\nsay two @two\ninsert after @one because late with scene end")
    ruling = game.send("insert after @two because later dropping with scene end")
    assert [len(each.inserted) for each in game.revised_by(ruling.number)] == [0, 1]
    assert [game.entry(number) for number in range(1, game.head + 1)] == list(game.log())
