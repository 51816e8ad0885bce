"""The lines that the forgiving reading was built on. They show what it is meant to do, and measure nothing.

In a file, `## SITUATION PLAYER` says where the next lines are typed, and `= LINE` the strict line that they mean.
`= OFFER` is for lines that must get complete lines to choose from, and `= NOTHING` for those that must only fail.
"""

from pathlib import Path

import pytest
from language.everyday.playing import FAMILIES, seated

import fatelog


def drafts():
    for family in FAMILIES:
        for text in (Path(__file__).parent / "drafts" / f"{family}.txt").read_text("utf-8").splitlines():
            if text.startswith("## "):
                _, situation, player = text.split()
            elif text.startswith("= "):
                meant = text[2:]
            elif text:
                yield pytest.param(family, situation, player, text, meant, id=f"{family} {situation}: {text}")


@pytest.mark.parametrize(("family", "situation", "player", "typed", "meant"), list(drafts()))
def test_a_line_does_what_was_meant_and_nothing_else(family, situation, player, typed, meant):
    campaign = seated(family, situation, player)
    head = campaign.head
    try:
        done = campaign.do(typed).line
    except fatelog.FatelogError as error:
        assert campaign.head == head
        # The rules may refuse a line that was read rightly.
        if f"It was read as `{meant}`" in error.hint or meant == "NOTHING":
            return
        assert meant == "OFFER", str(error)
        assert "Did you mean" in error.hint
        assert all(each.complete for each in error.remedies[:1]) and error.remedies
    else:
        assert done == meant
