"""An assistant's dice are the engine's and they stand, and it sets no rule aside, even from the GM's seat."""

import pytest

import fatelog
from fatelog.engine.api.assistant import for_assistant
from support.games import GATE

ROLL = "Mira: overcome with quick vs 2"


@pytest.fixture
def game():
    game = fatelog.open(":memory:", seed=1).start("gate", "accelerated")
    game.run(GATE)
    return game


def refusal(seat, line):
    head = seat.head
    with pytest.raises(fatelog.NotAllowed) as refused:
        for_assistant(seat).do(line)
    assert seat.head == head
    # Nothing else is wrong with the line: a person in the same seat may send it.
    seat.do(line)
    return refused.value.code


@pytest.mark.parametrize(
    ("player", "line"),
    [
        ("GM", f"{ROLL} dice ++++"),
        ("Ana", f"{ROLL} dice ++++"),
        ("Ana", "I overcome with quick vs 2, rolled ++++"),
        ("Ana", {"type": "Overcome", "trait": "quick", "dice": "++++"}),
        ("Ana", "/r 4dF dice ++++"),
        ("GM", "/gmroll 1d20 dice 20"),
        ("Ana", f"ask {ROLL} dice ++++"),
        ("Ana", f"ask insert after 9 because forgot with {ROLL} dice ++++"),
        ("GM", f"prep Trap with {ROLL} dice ++++"),
    ],
)
def test_it_cannot_say_what_the_dice_show(game, player, line):
    assert refusal(game.as_player(player), line) == "assistant_dice"


def test_nor_can_it_set_off_dice_that_somebody_else_typed(game):
    game.as_player("Ana").send(f"ask {ROLL} dice ++++")
    assert refusal(game, "allow") == "assistant_dice"


@pytest.mark.parametrize(
    ("before", "line", "code"),
    [
        ("", "undo", "assistant_reroll"),
        ("npc Imp", "undo to 9", "assistant_reroll"),
        ("undo", "redo", "assistant_reroll"),
        ("overrule @roll because unfair", "undo", "assistant_reroll"),
        ("", "overrule @roll because unlucky", "assistant_ruling"),
        ("", "overrule @roll because unlucky with Jun: overcome with quick vs 2", "assistant_ruling"),
    ],
)
def test_it_cannot_take_a_roll_back(game, before, line, code):
    game.run(f"{ROLL} @roll\n{before}")
    assert refusal(game, line) == code


def test_nor_can_it_allow_an_undo_that_it_asked_for_from_another_seat(game):
    game.send(ROLL)
    for_assistant(game.as_player("Ana")).send("ask undo")
    assert refusal(game, "allow") == "assistant_reroll"


@pytest.mark.parametrize("line", ['scene end anyway "I forgot"', "house refresh 9"])
def test_it_cannot_set_a_rule_aside(game, line):
    game.send("Mira: attack Oni with forceful")
    assert refusal(game, line) == "assistant_rules"


def test_it_rolls_prepares_previews_a_ruling_and_undoes_a_slip(game):
    assistant = for_assistant(game)
    assert [throw.source for throw in assistant.send(f"{ROLL} @roll").dice] == ["rolled"]
    assistant.send('prep Dice with npc "Dice Goblin"')
    slip = assistant.send("npc Typo")
    assert assistant.send("undo").strikes == (slip.number,)
    assert assistant.send("redo").restores == (slip.number,)
    assert assistant.do("preview overrule @roll because unfair").preview
