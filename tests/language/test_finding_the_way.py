"""What somebody who has read no manual is told."""

import re

import pytest

import fatelog
from fatelog.domain.core import FatelogError


@pytest.fixture
def start(tmp_path):
    with fatelog.open(tmp_path / "store.db") as store:
        yield lambda rules="condensed": store.start("Marsh", rules)


@pytest.mark.parametrize("rules", ["accelerated", "condensed", "edge", "fatekit", "pool"])
def test_whatever_the_help_names_is_explained(start, rules):
    campaign = start(rules)
    overview = campaign.do("help").text
    headings = re.findall(r"^([A-Z][\w ']+): ([^,\n]+)", overview, re.MULTILINE)
    assert len(headings) > 10
    for heading, first_verb in headings:
        assert first_verb in campaign.do(f"help {heading}").text
    for verb in re.findall(r"`(\w+)`", overview):
        assert verb in campaign.do(f"help {verb}").text


def test_half_of_a_heading_finds_it(start):
    assert "cut to TITLE" in start().do("help scenes").text


def test_the_help_shows_how_to_write_paragraphs(start):
    campaign = start()
    example = " ".join(campaign.do("help note").text.split()).partition("a new line: ")[2]
    assert "Loot:\n\n- rope\n- a key" in campaign.do(f"note {example}").text
    assert "paragraph" not in campaign.do("help attack").text


@pytest.mark.parametrize(
    "line",
    [
        'rename "Owes evryone" "Owes everyone"',
        'Mira: rename "Owes evryone" "Owes everyone"',
        "rename Myra Mira",
    ],
)
def test_a_renaming_sent_twice_is_not_read_backwards(start, line):
    campaign = start()
    campaign.run('pc Mira\nMira: aspect "Owes everyone"')
    with pytest.raises(FatelogError):
        campaign.do(line)
