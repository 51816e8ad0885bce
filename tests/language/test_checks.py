import pytest

import fatelog
from support.games import GATE
from support.table import Table


@pytest.fixture
def table():
    return Table("accelerated", GATE + 'situation "On Fire"')


@pytest.mark.parametrize(
    "check",
    [
        "expect Mira fate_points 3",
        'expect mira aspects ["Olympic Athlete"]',
        "expect Mira aspects.0 “Olympic Athlete”",
        "expect Mira status active",
        "expect Mira consequences.mild null",
        'expect aspect "On Fire" hidden false',
        'expect aspect "Flooded" gone',
        "refuse session start",
    ],
)
def test_a_true_check_passes_and_stores_nothing(table, check):
    assert table.play(check) == []


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        ("expect Mira fate_points 2", "to be 2, but it is 3"),
        ("expect Mira fate_pints 3", "fate_points"),
        ("expect Mria fate_points 3", "Mira"),
        ('expect aspect "On Fire" hidden 0', "but it is false"),
        ('expect aspect "On Fire" gone', "in play"),
        ("expect roll total null", "no `total`"),
        ("refuse give Mira 1", "the rules allow"),
    ],
)
def test_a_false_check_fails_with_what_it_found(table, check, cause):
    with pytest.raises(fatelog.CheckFailed) as failure:
        table.play(check)
    assert cause in str(failure.value)


def test_a_malformed_line_does_not_pass_for_a_refusal(table):
    with pytest.raises(fatelog.Malformed):
        table.play("refuse Mira: atack Oni")


def test_an_error_on_line_40_stores_nothing_and_names_line_40(table):
    head = table.campaign.head
    with pytest.raises(fatelog.Refused, match=r"^line 40: "):
        table.campaign.run("# gifts\r\n\r\n" + "give Mira 1\r\n" * 37 + "session start")
    assert (table.campaign.head, table.show("Mira", "fate_points")) == (head, 3)


def test_a_failed_script_starts_no_campaign():
    store = fatelog.open(":memory:")
    with pytest.raises(fatelog.Malformed):
        store.run("new", "rules fae\nnonsense")
    assert store.campaigns() == []


def test_a_script_checks_that_the_campaign_has_its_rules(table):
    table.play("rules Accelerated")
    with pytest.raises(fatelog.Refused, match="plays accelerated, not edge"):
        table.play("rules edge")
