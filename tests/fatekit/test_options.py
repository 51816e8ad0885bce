"""The shared mechanics that FATEKit has only when a rule file asks for them."""

import pytest


@pytest.fixture
def chase(yard):
    yard.play('house contests true\ncontest "Chase" Ada Bo vs Thug')
    return yard


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Ada: engage with athletics help Bo", "no_teamwork"),
        ('contest "Chase" Ada vs Thug', "no_contests"),
        ('challenge "Heist" might lore', "no_challenges"),
    ],
)
def test_they_are_off_by_default(yard, line, code):
    assert yard.refusal(line).code == code


def test_a_helper_adds_one_and_must_suit_an_amended_skill_too(yard):
    yard.play("house teamwork capped")
    assert "helped by Bo" in yard.send("Ada: engage with athletics help Bo dice 0000").text
    assert yard.show("roll", "total") == 3
    assert yard.refusal("Ada: amend with guns").code == "unskilled_help"


def test_a_helper_is_passed_over_in_the_order(fight):
    fight.play("""
        house teamwork capped
        Ada: engage with athletics help Bo dice 0000
        resolve
        Ada: pass
        expect conflict turn Thug
    """)


def test_a_contest_is_rolled_with_engage_and_a_lead_of_three_gives_spin(chase):
    chase.play("Ada: engage with athletics dice ++00\nThug: engage with athletics")
    assert chase.refusal("Bo: engage with might").code == "side_rolled"
    assert chase.refusal("Ada: resolve").code == "in_contest"
    assert "2 victories for Ada and Bo" in chase.send("exchange").text
    assert chase.show("Ada", "spin") == 1
    chase.play("Ada: engage with athletics dice 0000\nThug: engage with athletics")
    assert "won by Ada and Bo" in chase.send("exchange").text
    assert chase.show("Ada", "spin") == 1


def test_a_failed_maneuver_forfeits_the_exchange(chase):
    chase.play("Bo: maneuver Shortcut with athletics vs 2 dice 0000\nresolve")
    assert chase.refusal("Ada: engage with athletics").code == "forfeited"


def test_a_contest_ends_with_its_scene_or_its_last_rival_and_cannot_be_switched_off(chase):
    assert "A contest is running" in str(chase.refusal("house contests false"))
    assert "ContestEnded" in chase.events("leave Thug")
    chase.play('contest "Again" Ada vs Bo')
    assert "ContestEnded" in chase.events("scene end")


def test_a_challenge_takes_the_next_engage_with_each_skill(yard):
    yard.play('house challenges true\nchallenge "Heist" might guns\nBo: engage with might vs 5 dice 0000')
    assert "Might task is a failure" in yard.send("resolve").text
    yard.play("Ada: maneuver Smoke with guns dice 0000")
    assert "ChallengeAdvanced" not in yard.events("resolve")
    yard.play("Ada: engage with guns dice 0000")
    assert "ChallengeEnded" in yard.events("resolve")


def test_an_elective_order_has_no_initiative(yard):
    yard.play("""
        house turn_order elective
        conflict Bo Ada vs Thug
        expect conflict turn Bo
        expect conflict order []
        refuse Ada: initiative
        Bo: pass Thug
        expect conflict turn Thug
    """)
