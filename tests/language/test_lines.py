import pytest

import fatelog
from fatelog.domain.core import limits
from support.games import GATE
from support.table import Table


@pytest.fixture
def table():
    return Table("accelerated", GATE)


@pytest.mark.parametrize(
    "line",
    [
        "Mira: overcome with forceful vs 2 dice +--0",
        "Mira: overcome dice +--0 vs 2 with forceful",
        "MIRA: Overcome WITH Forceful VS +2 DICE +--0",
        "mi: overcome with forc vs 2 dice +--0",
        '"Mira": overcome with "forceful" vs 2 dice +--0  # a comment',
        "Mira:overcome with forceful vs 2 dice +,-,-,0",
        "Mira : overcome with forceful vs 2 dice + - - 0",
        "\ufeff“Mira”:\u00a0overcome\twith forceful vs 2 dice +−–0\r\n",
        "Mira: overcome with forceful vs 2 dice +—0",
    ],
)
def test_every_ordinary_way_of_typing_a_line_means_the_same(table, line):
    table.send(line)
    assert (table.show("roll", "total"), table.show("roll", "opposition")) == (2, 2)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('"Old Tom"', "Old Tom"),
        ("李雷", "李雷"),
        ("O’Neil", "O'Neil"),
        (r'"The \"Ox\", #1; a\\b"', 'The "Ox", #1; a\\b'),
        ("“The “Ox” Himself”", 'The "Ox" Himself'),
        ("„Der Bär“", "Der Bär"),
        ('"with"', "with"),
        ("Zoe\u0308", "Zoë"),
    ],
)
def test_a_name_may_be_any_text_and_the_offered_lines_spell_it(table, typed, name):
    table.play(f"npc {typed} quick 1\nMira: attack {typed} with quick")
    (debt,) = (each for each in table.campaign.owed() if each.character == name)
    assert name in table.send(debt.lines[0]).text


def test_composed_and_decomposed_accents_are_one_name(table):
    table.send("npc Zoë")
    assert table.refusal("npc ZOE\u0308").code == "name_taken"


def test_an_ambiguous_name_lists_the_candidates(table):
    table.send("npc Milo")
    assert "Mira or Milo" in table.refusal("Mi: say hello", kind=fatelog.Ambiguous).message


def test_a_whole_name_wins_over_a_longer_one(table):
    table.send("npc Miranda")
    assert table.send("Mira: say hello").text == 'Mira: "hello"'


def test_an_unknown_name_or_verb_gets_the_nearest(table):
    assert "Mira" in table.refusal("Mria: say hello", kind=fatelog.Unknown).hint
    assert "attack" in table.refusal("Mira: attsck Oni with quick", kind=fatelog.Malformed).hint


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "no verb"),
        ("Mira: attack Oni", "lacks `with`"),
        ("Mira: attack Oni with", "needs a trait"),
        ("Mira: attack Oni with quick with clever", "twice"),
        ("Mira: overcome with quick bonus lots", "whole number"),
        ('say "hello', "never closed"),
        ('say ""', "empty quotes"),
        ("attack Oni with quick", "who acts"),
        ("Kai attack Oni with quick", "Kai"),
        ("Old Tom: say hi", "Quote a name"),
        ("Mira: session start", "No character does"),
        ("session", "`session start` or `session end`"),
        ("npc Ox quick 1 QUICK 2", "twice"),
        ("Mira: overcome with quick vs 1 dice ++x0", "not a set of dice"),
        ('npc "\x1b[31mRed"', "U+001B"),
        ("say a\nsay b", "U+000A"),
        ("dispute yesterday no", "neither an entry number"),
        ("overrule 3 because x; say hi", "Only `overrule`"),
    ],
)
def test_a_malformed_line_is_told_its_cause(table, line, cause):
    assert cause in str(table.refusal(line, kind=fatelog.Malformed))


@pytest.mark.parametrize(
    "line",
    [
        "say " + "x" * limits.LINE,
        "npc " + "x" * (limits.NAME + 1),
        f"/r {limits.DICE + 1}d6",
        f"/r 1d{limits.SIDES + 1}",
        "house title " + "[" * 500,
    ],
    ids=lambda line: line[:12],
)
def test_a_line_past_a_limit_is_told_the_limit(table, line):
    assert "The limit is" in table.refusal(line, kind=fatelog.TooLarge).message


def test_a_campaign_holds_a_limited_number_of_characters(table, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 5)
    table.send("npc Thug count 2")
    table.refusal("npc Ox", kind=fatelog.TooLarge)


@pytest.mark.parametrize("dice", ["++-", "++-00", "1,2,3,4"])
def test_the_rules_refuse_the_wrong_dice(table, dice):
    assert table.refusal(f"Mira: overcome with quick vs 1 dice {dice}").code in ("dice_count", "dice_faces")


def test_a_roll_records_whether_it_was_rolled_or_typed(table):
    assert table.send("/r 4dF").dice[0].source == "rolled"
    assert table.send("/r 4dF dice ++++").dice[0].source == "typed"


def test_a_waiver_is_logged_with_its_reason_and_its_rule(table):
    table.send("conflict Mira Jun vs Oni")
    table.refusal("Jun: attack Oni with flashy", by="Bo")
    table.send("Mira: pass Oni")
    table.send("Oni: pass Jun")
    table.send("Jun: pass Jun")
    entry = table.send('Mira: attack Oni with quick anyway "an ambush"')
    assert entry.events[0]["type"] == "RuleWaived"
    assert "an ambush" in entry.text


def test_a_label_names_one_standing_entry(table):
    table.send("give Mira 1 @Gift")
    assert table.refusal("give Jun 1 @gift").code == "label_taken"
    table.send("undo @GIFT")
    number = table.send("give Jun 1 @gift").number
    assert table.send("undo @gift").strikes == (number,)


def test_a_typed_command_is_logged_as_the_line_that_means_it(table):
    oni = table.show("Oni", "id")
    entry = table.send(
        {"type": "Attack", "target": oni, "trait": "quick", "dice": "++00", "label": "hit"}, by="Ana"
    )
    assert (entry.line, entry.label) == ("Mira: attack Oni with quick dice ++00 @hit", "hit")
    assert table.show("roll", "total") == 4


@pytest.mark.parametrize(
    "command",
    [
        {},
        {"type": 3},
        {"type": "Say"},
        {"type": "Say", "text": 3},
        {"type": "Say", "text": "a", "loud": True},
    ],
)
def test_a_typed_command_is_checked_strictly(table, command):
    table.refusal(command, kind=fatelog.Malformed)


def test_text_in_a_typed_command_cannot_become_syntax(table):
    text = 'a" hidden @x; # “b” \\'
    assert table.send({"type": "Note", "text": text}).events == (
        {"type": "NoteTaken", "text": 'a" hidden @x; # "b" \\'},
    )


@pytest.mark.parametrize(
    ("line", "choice"),
    [
        ("", "Mira:"),
        ("ses", "session"),
        ("session ", "end"),
        ("Mira: att", "attack"),
        ("Mira: attack o", "Oni"),
        ("Mira: attack Oni ", "with"),
        ("Mira: attack Oni with f", "forceful"),
        ('Mira: invoke "Oly', '"Olympic Athlete"'),
        ("Mira: invoke oly", '"Olympic Athlete"'),
        ("conflict Mira v", "vs"),
        ("overrule 3 because x with Mira: att", "attack"),
        ("preview Mi", "Mira:"),
    ],
)
def test_completion_offers_what_could_come_next(table, line, choice):
    assert choice in table.campaign.complete(line).choices


def test_completion_offers_a_player_only_their_own_verbs_and_characters(table):
    choices = table.seen_by("Ana").complete("").choices
    assert {"Mira:", "attack", "dispute"} <= set(choices)
    assert not {"Jun:", "overrule", "npc"} & set(choices)


def test_help_comes_from_the_commands_themselves(table):
    assert "overrule" in table.campaign.do("help").text
    assert "NAME: attack TARGET" in table.campaign.do("help attack").text
    assert "/roll FORMULA" in table.campaign.do("help /roll").text
