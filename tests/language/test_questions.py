"""Questions about the rules and about the game, as people put them."""

from pathlib import Path

import pytest
from language.everyday.playing import seated

import fatelog
from fatelog.engine.inquiry.glossaries import glossary

RULES = ("accelerated", "condensed", "core", "fae", "fatekit", "edge", "pool")


def seats():
    """In the file, `## FAMILY SITUATION PLAYER` says who asks, and each line ends in ` = ` and what it is read as."""
    for part in (Path(__file__).parent / "drafts" / "questions.txt").read_text("utf-8").split("## ")[1:]:
        seat, *lines = part.strip().splitlines()
        yield pytest.param(seat.split(), dict(line.split(" = ") for line in lines), id=seat)


def read(campaign, typed):
    try:
        return campaign.do(typed).line
    except fatelog.FatelogError:
        return "NOTHING"


@pytest.mark.parametrize(("seat", "meant"), list(seats()))
def test_a_question_is_answered_and_changes_nothing(seat, meant):
    campaign = seated(*seat)
    head = campaign.head
    assert {typed: read(campaign, typed) for typed in meant} == meant
    assert campaign.head == head


@pytest.mark.parametrize("rules", RULES)
def test_help_explains_every_term_in_whole_sentences(rules):
    store = fatelog.open(":memory:", seed=1)
    store.run("game", f"rules {rules}")
    campaign = store.load("game")
    terms = glossary(campaign._view().game.settings)
    assert len(terms) > 20
    for name, term in terms.items():
        assert term.text.endswith(".") and not {*"{}_"} & {*term.text} and " ." not in term.text, name
        assert "with nothing" not in term.text, name
        assert campaign.do(f"help {name}").text.lower().startswith(f"{name.lower()}: ")


@pytest.mark.parametrize(
    ("family", "house_rule", "question", "before", "after"),
    [
        ("fate", "invoke_bonus 3", "how much does an invoke give", "You add 2", "You add 3"),
        ("fate", "teamwork none", "how does teamwork work", "each helper adds 1", "no bonus for helpers"),
        ("fatekit", "gear.burn 3", "what does burning gear do", "+2 on a roll", "+3 on a roll"),
        ("edge", "advancement.attribute_xp 5", "how much would Wits 4 cost", "12 XP for 4", "20 XP for 4"),
        ("pool", "round_seconds 10", "how long is a round", "6 seconds", "10 seconds"),
    ],
)
def test_a_rule_is_told_with_the_tables_own_numbers(family, house_rule, question, before, after):
    gm = seated(family, "quiet", "GM")
    assert before in " ".join(gm.do(question).text.split())
    gm.do(f"house {house_rule}")
    assert after in " ".join(gm.do(question).text.split())


def test_help_gives_a_verbs_rule_and_then_its_line():
    text = seated("fate", "quiet", "Ana").do("help concede").text
    assert text.startswith("Concede: Leave a conflict") and "NAME: concede" in text


def test_show_joins_subjects_and_adds_up_ratings():
    text = seated("edge", "hurt", "Bo").do("show Gorm harm, Gorm fatigue, rule rest").text
    assert text.count("Gorm") == 1 and "[X][X][3]" in text and "Rest: An hour" in text
    assert "together 55" in seated("pool", "quiet", "Ana").do("show Kael swords + strength").text


def test_show_says_who_plays_whom():
    lines = seated("fate", "quiet", "Cy").do("show seats").text.splitlines()
    assert {"The rules are Fate Condensed.", "Bo plays Rolf.", "Cy has no character."} <= {*lines}


def test_a_question_cannot_find_a_secret():
    gm = seated("fate", "quiet", "GM")
    question = "what about the trapdoor?"
    unknown = read(gm.as_player("Ana"), question)
    gm.do("situation Trapdoor hidden")
    assert read(gm, question) == "show aspects"
    assert read(gm.as_player("Ana"), question) == unknown == "NOTHING"
