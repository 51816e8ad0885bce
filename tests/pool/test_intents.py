"""The time between intents and rolls: bonus actions, passing, and changes of mind."""

import pytest

ALL_ATTACK = "Ann: intend attack Orc\nBo: intend attack Orc\nOrc: intend attack Bo"


@pytest.fixture
def ready(fight):
    """Everyone has an intent, and Ann a bonus action too."""
    fight.play(f'seat Quin plays Bo\nadjust Ann bonus_actions 1 because "a parry"\n{ALL_ATTACK}')
    return fight


@pytest.mark.parametrize(
    ("line", "by"),
    [("act", "Quin"), ("defend", "Quin"), ("act", "Pia"), ("Orc: act", None), ("roll all", None)],
)
def test_no_roll_comes_before_a_players_bonus_action(ready, line, by):
    error = ready.refusal(line, by=by)
    assert (error.code, error.waivable) == ("bonus_action", True)
    assert "Ann: pass" in [remedy.line for remedy in error.remedies]
    assert ready.show("conflict", "awaiting") == {"pass": ["Ann"]}
    assert [debt.lines[-1] for debt in ready.campaign.owed()] == ["Ann: pass"]


@pytest.mark.parametrize(("line", "acts"), [("pass", 1), ("intend attack Orc", 2)])
def test_the_rolls_begin_once_it_is_used_or_passed_up(ready, line, acts):
    ready.send(line, by="Pia")
    ready.send("act", by="Quin")
    assert ready.show("conflict", "awaiting.act").count("Ann") == acts
    assert ready.show("Ann", "bonus_actions") == 0


def test_the_gm_can_go_on_without_an_absent_player(ready):
    assert "BonusActionsLapsed" in ready.events('roll all anyway "Pia has gone for tea"')


@pytest.mark.parametrize("line", ["pass", "Orc: act", "roll all"])
def test_players_wait_for_an_npcs_bonus_action_and_the_gm_does_not(fight, line):
    fight.play(f'adjust Orc bonus_actions 1 because "a parry"\n{ALL_ATTACK}')
    assert fight.refusal("act", by="Pia").code == "bonus_action"
    assert not [debt for debt in fight.seen_by("Pia").owed() if debt.yours]
    assert "BonusActionsLapsed" in fight.events(line)


def test_there_is_no_passing_without_a_bonus_action(ready):
    assert ready.refusal("pass", by="Quin").code == ready.refusal("pass").code == "no_bonus_action"


@pytest.mark.parametrize("first_roll", ["Bo: act", "Orc: defend"])
def test_a_player_changes_an_intent_until_the_first_roll(fight, first_roll):
    fight.play(ALL_ATTACK)
    assert "will instead wait" in fight.send("intend wait", by="Pia").text
    fight.send(first_roll)
    assert fight.refusal("intend attack Orc", by="Pia").code == "intents_closed"
    fight.send('Ann: intend attack Orc anyway "Second thoughts"')
    fight.send("Ann: act")
    assert fight.refusal('Ann: intend wait anyway "Too late"').code == "acted"


def test_either_of_two_intents_can_be_changed(ready):
    first = ready.show("conflict", "actions.0.id")
    ready.send("Ann: intend attack Orc also")
    ready.send(f"intend check with strength vs 5 roll {first}", by="Pia")
    assert [each["intent"] for each in ready.show("conflict", "actions")[:2]] == ["check", "attack"]
    assert ready.refusal(f"Bo: intend wait roll {first}").code == "no_intent"
