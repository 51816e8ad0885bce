import icepool
import pytest

DICE = 4 @ icepool.Die([-1, 0, 1])


@pytest.fixture
def blocked(yard):
    yard.play("Bo: block attack with might dice 0000\nresolve")
    return yard


def failing(case):
    return next(each.exactly for each in case.chances if each.outcome == "fail")


def test_a_total_below_a_block_counts_as_a_failure(blocked):
    odds = blocked.campaign.odds("Ada: attack Thug with guns")
    assert failing(odds.cases[0]) == (DICE + 3 < 4).probability(True)
    assert "below +4" in odds.text


def test_a_block_on_another_action_changes_nothing(blocked):
    (case,) = blocked.campaign.odds("Ada: engage with guns vs 2").cases
    assert failing(case) == (DICE + 3 < 2).probability(True)


def test_a_reroll_is_better_when_two_more_would_still_be_blocked(blocked):
    blocked.play("Ada: attack Thug with guns vs 0 dice --00")
    odds = blocked.campaign.odds("Ada: invoke Owes")
    assert failing(odds.cases[0]) == 1
    assert odds.advice == "A reroll is better."
