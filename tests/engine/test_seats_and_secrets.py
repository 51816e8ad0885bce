import msgspec
import pytest

import fatelog
from fatelog.engine.simulation.readable import all_that_is_readable
from support.games import GATE
from support.table import Table

SECRETS = """
situation "Poisoned Well" hidden @poisoned
note "the butler poisoned it" hidden
/gmroll 4dF poison check
npc Butler quick 4 poisoning 5 hidden
Butler: aspect "Poisoner"
"""


@pytest.fixture
def table():
    return Table("accelerated", GATE + SECRETS)


def test_a_players_line_is_their_one_characters(table):
    entry = table.send("attack Oni with quick", by="Ana")
    assert (entry.author, entry.text.split()[0]) == ("Ana", "Mira")


def test_a_player_with_two_characters_must_say_which(table):
    table.send("seat Ana plays Mira,Jun")
    table.refusal("attack Oni with quick", by="Ana", kind=fatelog.Malformed)


@pytest.mark.parametrize(
    "line",
    [
        "Jun: attack Oni with quick",
        "Oni: say boo",
        "npc Ally",
        "scene end",
        "give Mira 5",
        'adjust Mira fate_points 9 because "mine"',
        'attack Oni with quick anyway "please"',
        "overrule 3 because mine",
        "seat Ana gm",
        "rename Jun Fool",
        "house title Mine",
    ],
)
def test_a_player_may_not_do_what_is_the_gms_or_anothers(table, line):
    table.refusal(line, by="Ana", kind=fatelog.NotAllowed)


def test_a_spectator_reads_and_does_nothing(table):
    table.send("seat Cy spectator")
    table.refusal("say hello", by="Cy", kind=fatelog.NotAllowed)
    assert table.show("Mira", "fate_points", by="Cy") == 3
    assert table.seen_by("Cy").commands().commands == ()


def test_a_second_gm_rules_under_their_own_name(table):
    table.send("seat Di gm")
    assert table.send("scene end", by="Di").author == "Di"
    assert table.show("Butler", "traits.quick", by="Di") == 4


def test_a_player_plays_the_character_that_they_make(table):
    table.send("seat Cy")
    table.send("pc Rook quick 3", by="Cy")
    assert table.send("say hello", by="Cy").text == 'Rook: "hello"'


def test_an_unseated_player_is_shut_out_at_once(table):
    ana = table.seen_by("Ana")
    table.send("unseat Ana")
    with pytest.raises(fatelog.Unknown):
        ana.show("Mira")


def test_a_replay_does_not_check_seats_again(table):
    table.send("give Jun 1 @gift")
    table.send('aspect "Brave"', by="Ana")
    table.play("unseat Ana\noverrule @gift because wrong")
    assert "Brave" in table.show("Mira", "aspects")


def test_no_secret_reaches_a_player_in_any_byte(table):
    table.play('overrule @poisoned because "poison is dull" with situation "Poisoned Pie" hidden')
    table.play('situation "Poison Ivy" hidden\nundo because "too much poison"')
    assert b"oison" in all_that_is_readable(table.campaign)
    assert b"oison" not in all_that_is_readable(table.seen_by("Ana"))


@pytest.mark.parametrize("name", ['"Poisoned Well"', "Poisoned", '"Poisoned Wel"'])
def test_a_hidden_name_neither_resolves_nor_is_suggested(table, name):
    table.send("overcome with quick vs 1", by="Ana")
    assert "Well" not in table.refusal(f"invoke {name}", by="Ana", kind=fatelog.Unknown).hint


def test_a_hidden_things_id_is_of_no_use_to_a_player(table):
    table.send("overcome with quick vs 1", by="Ana")
    id = table.campaign.show("aspect", "Poisoned Well")["id"]
    table.refusal({"type": "Invoke", "aspect": id}, by="Ana", kind=fatelog.Unknown)


def test_a_hidden_name_or_label_does_not_collide(table):
    table.refusal("dispute @poisoned what", by="Ana", kind=fatelog.Unknown)
    assert table.send('aspect "Poisoner" @poisoned', by="Ana").label == "poisoned"


def test_a_players_hidden_note_is_theirs_and_the_gms(table):
    table.send('note "I took the ring" hidden', by="Ana")
    read = {who: "ring" in list(table.seen_by(who).log())[-1].text for who in ("GM", "Ana", "Bo")}
    assert read == {"GM": True, "Ana": True, "Bo": False}
    assert table.refusal(f"reveal {table.campaign.head}", by="Bo").code == "no_secret"


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ('reveal "Poisoned Well"', "Poisoned Well"),
        ("reveal 11", "the butler"),
        ("reveal 12", "poison check"),
        ("reveal Butler", "Poisoner"),
    ],
)
def test_a_reveal_restates_the_secret_for_the_table(table, line, secret):
    table.send(line)
    assert secret.encode() in msgspec.json.encode(list(table.seen_by("Ana").log())[-1])


def test_a_replay_never_widens_an_audience(table):
    ruling = table.send("overrule 13 because slower dropping with npc Butler quick 3")
    assert [each.reason for each in ruling.difference.dropped] == [
        "It would now show the table something that was hidden."
    ]
    assert b"Poisoner" not in all_that_is_readable(table.seen_by("Ana"))


def test_a_player_gets_their_own_view_of_a_ruling(table):
    table.send("overrule 13 because slower with npc Butler quick 3 hidden")
    gm, ana = (list(table.seen_by(who).log())[-1].difference for who in ("GM", "Ana"))
    assert ("Butler", "traits.quick") in {(change.subject, change.path) for change in gm.changes}
    assert (ana.changes, ana.outcomes) == ((), ())


@pytest.mark.parametrize(
    "script",
    [
        'npc Ghost @ghost\nGhost: aspect "Poisoned" hidden\noverrule @ghost because "no poison" dropping',
        'insert after 10 because "the poison pays" with give Mira 1',
        'overrule 10 because "poison"\noverrule 15 because "poison after all"',
        'dispute 10 "is poison fair?"\nuphold 10 because "poison stays"',
    ],
)
def test_what_the_gm_says_about_a_hidden_line_is_hidden_too(table, script):
    assert "oison" in table.play(script)[-1].text
    assert b"oison" not in all_that_is_readable(table.seen_by("Ana"))


def test_a_name_that_looks_like_an_id_neither_captures_a_command_nor_unmasks_its_owner(table):
    id = table.campaign.show("aspect", "Poisoned Well")["id"]
    table.send(f'aspect "{id}"', by="Ana")
    table.send({"type": "RemoveAspect", "aspect": id})
    table.play('expect aspect "Poisoned Well" gone')
    assert id in table.show("Mira", "aspects")
    assert b"oison" not in all_that_is_readable(table.seen_by("Ana"))
