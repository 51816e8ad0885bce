import pytest

import fatelog
from fatelog.domain.core import limits
from support.games import FIGHT, GATE
from support.table import Table


@pytest.fixture
def table():
    return Table("accelerated", GATE)


def struck(table):
    return {entry.number: entry.struck_by for entry in table.campaign.log() if entry.struck}


def test_each_undo_walks_one_entry_further_back_and_each_redo_one_forward(table):
    table.play("give Mira 1\ngive Mira 10\ngive Mira 100")
    points = []
    for line in ["undo", "undo", "redo", "undo", "undo", "redo", "redo", "redo"]:
        table.send(line)
        points.append(table.show("Mira", "fate_points"))
    assert points == [14, 4, 14, 4, 3, 4, 14, 114]
    assert table.refusal("redo").code == "nothing_to_redo"


def test_an_undone_entry_stays_in_the_log_with_who_and_why(table):
    gift = table.send("give Mira 1")
    undo = table.send('undo because "a slip"')
    assert struck(table) == {gift.number: undo.number}
    assert undo.text == f'GM undoes entry {gift.number}: "a slip"'
    assert table.send("redo").restores == (gift.number,)
    assert struck(table) == {}


def test_talk_notes_and_seats_are_never_struck(table):
    gift, *_ = table.play("give Mira 1\nMira: say thanks\nnote remember\nseat Cy spectator\n/r 1d6")
    assert table.send("undo").strikes == (gift.number,)
    assert table.seen_by("Cy").seat.role == "spectator"


def test_talk_leaves_a_redo_open_but_a_move_closes_it(table):
    table.play("give Mira 1\nundo\nsay hmm\nredo\nundo\ngive Jun 1")
    assert table.refusal("redo").code == "nothing_to_redo"


def test_undo_to_strikes_everything_after_an_entry_and_one_redo_restores_it():
    table = Table("accelerated", FIGHT)
    assert len(table.send("undo to @dodge").strikes) == 7
    assert table.show("roll", "shifts") == 1
    table.play("redo\nexpect Oni tracks.stress.marked [1, 3]")


def test_undo_of_a_named_entry_is_refused_once_another_has_followed(table):
    table.play("give Mira 1 @mine\ngive Jun 1")
    table.refusal("undo @mine", kind=fatelog.Stale)


def test_the_first_entry_cannot_be_undone():
    assert Table("accelerated").refusal("undo").code == "nothing_to_undo"


def test_a_roll_made_again_gets_fresh_dice_and_the_old_ones_stay_in_the_log(table):
    rolls = set()
    for _ in range(6):
        rolls.add(table.send("Mira: overcome with quick vs 1").dice)
        table.send("undo")
    assert len(rolls) > 1
    assert {entry.dice for entry in table.campaign.log() if entry.struck} == rolls


def test_a_player_may_undo_and_redo_their_own_latest_slip(table):
    table.send('aspect "Typo"', by="Ana")
    table.refusal("undo", by="Bo", kind=fatelog.NotAllowed)
    table.send("undo", by="Ana")
    table.refusal("undo", by="Ana", kind=fatelog.NotAllowed)
    table.refusal("redo", by="Bo", kind=fatelog.NotAllowed)
    table.send("redo", by="Ana")
    assert "Typo" in table.show("Mira", "aspects")


@pytest.mark.parametrize("dice", ["", "dice ----"])
def test_a_player_cannot_undo_a_roll(table, dice):
    table.send(f"overcome with quick vs 1 {dice}", by="Ana")
    assert "dispute" in table.refusal("undo", by="Ana").hint


def test_a_player_cannot_undo_what_revealed_a_secret():
    table = Table("condensed", "pc Ines notice 4\nseat Ana plays Ines\nsituation Trapdoor hidden")
    table.send("Ines: advantage Trapdoor with notice vs 0 dice 0000")
    table.send("resolve", by="Ana")
    assert table.refusal("undo", by="Ana").code == "revealed"


def test_an_undo_reaches_only_so_far(table, monkeypatch):
    monkeypatch.setattr(limits, "REACH", 3)
    table.play("give Mira 1 @a\ngive Mira 1 @b\n" + "give Mira 1\n" * 3)
    assert table.refusal("undo to @a").code == "beyond_reach"
    table.send("undo to @b")
