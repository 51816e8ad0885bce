"""A second game, and a verb added to each of fatelog's own."""

from pathlib import Path

import pytest

import fatelog
from fatelog import testing
from simulation.gambler import RULE_SETS, recorded_games
from support.transfer import played_back

SCRIPT = """
pc Wren
seat Ana plays Wren
scene Vault
prize Ruby
prize Ledger hidden
npc Guard hidden
Wren: lift Ruby dice ++00
adjust Wren masked true because night
prize Deeds hidden
reveal Deeds
"""


@pytest.fixture
def heist(site):
    points = {"heist": "heist:HEIST"} | {f"{each}-toasts": f"heist:{each}" for each in RULE_SETS}
    site.install("heist", points, heist=Path(__file__).with_name("heist.py").read_text("utf-8"))


def test_things_secrets_and_the_gms_word(heist):
    game = fatelog.open(":memory:").start("town", "heist")
    assert game.run(SCRIPT).entries[-3].text == 'The GM sets Wren\'s Masked to yes: "night"'
    ana = game.as_player("Ana")
    with pytest.raises(fatelog.Unknown):
        ana.send("lift Ledger")
    with pytest.raises(fatelog.NotAllowed, match="the GM's to give"):
        ana.send("lift Ruby bonus 2")
    ana.send("ask lift Ruby bonus 2 dice 0000")
    assert "Ruby is with Wren." in game.send("allow").text
    played_back(game)


def test_the_kit_passes_it(heist):
    assert testing.simulate("heist", [SCRIPT], games=1, commands=100) == set()
    testing.check_history("heist", [SCRIPT])


@pytest.mark.parametrize("rules", ["condensed", "fatekit", "edge", "pool"])
def test_an_extended_game_plays_as_it_did(heist, rules):
    games = [fatelog.open(":memory:", seed=1).start("game", each) for each in (rules, f"{rules}-toasts")]
    for game in games:
        game.run("\n".join(recorded_games(rules)[0]))
    plain, extended = games
    assert extended.panels() == plain.panels()
    assert extended.prompts() == plain.prompts()
    fresh = fatelog.open(":memory:").start("fresh", f"{rules}-toasts")
    assert fresh.send("toast cheers").sentences[:2] == ("That makes 1.", "Game session 1 begins.")
