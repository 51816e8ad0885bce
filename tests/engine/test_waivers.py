"""A waiver is never passed over in silence."""

import pytest

import fatelog
from support.games import GATE
from support.table import Table


@pytest.mark.parametrize("line", ["Jun: spend 5", "resolve", "redo"])
def test_a_refusal_that_cannot_be_waived_says_so_to_somebody_who_tried(line):
    table = Table("accelerated", GATE)
    for ending, told in (("", False), (' anyway "on credit"', True)):
        with pytest.raises(fatelog.Refused) as refusal:
            table.send(line + ending)
        assert ("That cannot be waived." in str(refusal.value)) == told


@pytest.mark.parametrize("subject", ["anyway", '"anyway"', "waivers"])
def test_help_explains_waivers(subject):
    assert "a rule of procedure" in " ".join(
        Table("accelerated", GATE).campaign.do(f"help {subject}").text.split()
    )
