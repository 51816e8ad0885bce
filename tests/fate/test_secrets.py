import pytest

import fatelog
from fatelog.engine.simulation.readable import all_that_is_readable
from support.games import GATE
from support.table import Table

HAUNTING = """
    npc Shade {word}craft 3 quick {unrolled} stress {stress} hidden
    Shade: aspect "Fears {word}"
    Shade: stunt "{word} Hex" +2 to attack {terms}
    situation "{word} Pit" hidden
    Mira: aspect "Heir of {word}" hidden
    Shade: attack Mira with {word}craft stunt "{word} Hex" dice ----
    Shade: invoke "{word} Pit"
    Mira: defend with forceful dice 0000
    resolve
    Mira: advantage "Fears {word}" with clever vs 2 dice 0000
    resolve
    hit Shade 3
    Shade: absorb mild "Singed"
    compel Mira "Heir of {word}"
    Jun: attack Shade with flashy dice 0000
"""


def test_no_secret_text_or_unused_number_changes_what_a_player_can_read():
    one = Table("accelerated", GATE + HAUNTING.format(word="salt", unrolled=1, stress=2, terms=""))
    two = Table("accelerated", GATE + HAUNTING.format(word="iron", unrolled=5, stress=6, terms="once scene"))
    assert all_that_is_readable(one.seen_by("Ana")) == all_that_is_readable(two.seen_by("Ana"))
    assert all_that_is_readable(one.campaign) != all_that_is_readable(two.campaign)


def test_a_hidden_sheet_shows_players_its_name_status_and_consequences_only(gate):
    gate.play("npc Shade quick 3 hidden\nShade: aspect Pale\nhit Shade 3\nShade: absorb mild Singed")
    seen = gate.show("Shade", by="Ana")
    assert (seen["traits"], seen["tracks"], seen["aspects"]) == ({}, {}, [])
    assert (seen["status"], seen["consequences"]) == ("active", {"mild": "Singed"})


def test_revealing_a_sheet_shows_all_but_the_aspects_hidden_in_their_own_right(gate):
    gate.play("""
        npc Shade haunting 3 hidden
        Shade: aspect Pale
        Shade: aspect Brother hidden
        Shade: stunt Hex +2
        hit Shade 2
        Shade: absorb
        reveal Shade
    """)
    assert gate.show("Shade", "aspects", by="Ana") == ["Pale"]
    gate.play("reveal Brother")
    assert gate.show("Shade", by="Ana") == gate.show("Shade")


@pytest.mark.parametrize("line", ["invoke Pit", "compel Jun Pit", 'declare "It is deep" from Pit'])
def test_only_the_gm_can_name_a_hidden_aspect(gate, line):
    gate.play("situation Pit hidden\nMira: overcome with quick vs 1 dice 0000")
    gate.refusal(line, by="Ana", kind=fatelog.Unknown)


def test_a_players_advantage_with_a_hidden_aspects_name_discovers_it(crypt):
    crypt.play("situation Pit hidden")
    crypt.send("advantage Pit with lore vs 1 dice 0000", by="Ana")
    crypt.send("resolve", by="Ana")
    assert [each["hidden"] for each in crypt.show("table", "aspects") if each["name"] == "Pit"] == [False]


def test_only_the_gm_hides_an_aspect(gate):
    gate.refusal("aspect Spy hidden", by="Ana", kind=fatelog.NotAllowed)
