"""A packaged game's hidden things: `reveal`, and the leaks that the test kit finds with no luck at all."""

from pathlib import Path

import pytest

import fatelog
from fatelog import testing

HEIST = Path(__file__).with_name("heist.py").read_text("utf-8")
SCRIPT = "pc Wren\nseat Ana plays Wren\nseat Bo\nprize Ledger hidden\nWren: lift Ledger dice ++++"
PLACING = "self.name, self.hidden)), hidden=self.hidden)"
OPENLY = (PLACING, "self.name, self.hidden)))")
ECHOED = (PLACING, f"{PLACING}; play.emit(PrizePlaced(Prize('x', self.name, False)))")
UNLISTED = ("hidden=each.hidden) for", "hidden=False) for")


def start(site, *changes):
    site.install_changed(HEIST, "HEIST", changes)
    game = fatelog.open(":memory:").start("town", "variant")
    game.run(SCRIPT)
    return game


def knows(seat):
    return "Ledger" in repr([list(seat.log()), seat.panels()])


def test_reveal_shows_a_hidden_thing_as_it_now_stands(site):
    game = start(site)
    ana = game.as_player("Ana")
    assert not knows(ana)
    assert game.send("reveal Ledger").text == "Word gets out about Ledger."
    assert ana.panels() == game.panels()
    with pytest.raises(fatelog.NotAllowed):
        ana.send("undo")
    ana.send("lift Ledger")
    assert not ana.audit().faults


def test_with_no_way_to_reveal_it_the_gm_is_told_so_and_can_still_confide_it(site):
    game = start(site, ('reveals={"prize": show_prize},', ""))
    with pytest.raises(fatelog.Refused, match="do not say how to reveal Ledger"):
        game.send("reveal Ledger")
    game.send("reveal Ledger to Ana")
    assert knows(game.as_player("Ana"))
    assert not knows(game.as_player("Bo"))


def test_revealing_a_kind_that_it_lacks_is_refused(site):
    with pytest.raises(fatelog.Refused, match='"prise", which is not a kind'):
        start(site, ('reveals={"prize"', 'reveals={"prise"'))


@pytest.mark.parametrize(
    ("changes", "script", "caught_as"),
    [
        ([OPENLY], SCRIPT, "meant to be hidden"),
        ([OPENLY], "prize Ruby", "meant to be hidden"),
        ([ECHOED], SCRIPT, "a secret reached"),
        ([ECHOED, UNLISTED], SCRIPT, "a secret reached"),
        ([(PLACING, "self.name, True)))")], "prize Ruby", "a secret reached"),
        ([(", hidden=prize.hidden)", ")")], SCRIPT, "a secret reached"),
        ([("reveals = True", "")], f"{SCRIPT}\nreveal Ledger", "a secret reached"),
        ([("[id], hidden=False", "[id], hidden=True")], f"{SCRIPT}\nreveal Ledger", "still hidden"),
    ],
    ids=["open", "unscripted", "echoed", "no thing", "no flag", "later", "unmarked reveal", "no reveal"],
)
def test_the_kit_finds_a_leak(site, changes, script, caught_as):
    site.install_changed(HEIST, "HEIST", changes)
    with pytest.raises(AssertionError, match=f"(?s)script 1: .*{caught_as}.*\nrules variant\n.*prize"):
        testing.simulate("variant", [script], games=0)


def test_the_properties_find_one_too(site):
    site.install_changed(HEIST, "HEIST", [ECHOED])
    with pytest.raises(AssertionError, match="a secret reached"):
        testing.check_history("variant", [SCRIPT])


def test_the_kit_finds_an_open_change_to_a_hidden_sheet(site):
    site.install_variant(("play.emit_on(diver, Dived(", "play.emit(Dived("))
    with pytest.raises(AssertionError, match="told the haul of a hidden sheet"):
        testing.simulate("variant", ["npc Eel hidden\nEel: dive with hands dice 6"], games=0)
