"""The table is told things in FATEKit's own words, and is not sent the wrong way."""

import pytest

import fatelog


@pytest.mark.parametrize(
    ("slot", "words"),
    [("mild_2", "second mild"), ('"second mild"', "second mild"), ('"Mild Physical"', "mild physical")],
)
def test_a_slot_is_named_in_words_and_answers_to_them(prep, slot, words):
    prep.play("Bo: trait endurance 3\nBo: stunt Tough consequence")
    assert f"no {words} consequence" in str(prep.refusal(f"Ada: heal Bo {slot} with medicine"))
    prep.play("hit Bo 9 physical\nBo: defend with athletics")
    assert not any("_" in line for debt in prep.campaign.owed() for line in debt.lines)
    assert f"the {words} consequence" in prep.send(f"Bo: consequence {slot} Bruised").text
    assert "_" not in str(prep.refusal(f"Bo: consequence {slot} Cut"))


def test_nothing_succeeds_with_style(yard):
    assert "a success by 3 or more" in yard.play("Bo: engage with might dice 0000\nresolve")[-1].text
    assert "style" not in yard.campaign.do("recap").text


def test_a_countdown_counts_rounds(yard):
    assert "each round" in yard.send("countdown Tide 3 each round").text


def test_a_refusal_names_the_trapping_that_was_not_claimed(prep):
    prep.play("""
        Ada: stunt "Quick Draw" with guns trapping reacting
        Ada: stunt Haggler with guns trapping money
        Ada: gear Holster stunts trapping for guns
        conflict Ada vs Thug
    """)
    hint = prep.refusal("Ada: initiative with guns").hint
    assert '`stunt "Quick Draw"` or `using "Holster"`' in hint


def test_a_friends_gear_is_said_to_be_theirs(prep):
    prep.play("Ada: gear Rifle stunts range")
    assert "belongs to Ada" in str(prep.refusal("Bo: repair Rifle with engineering", kind=fatelog.Unknown))


def test_a_skill_outside_the_list_can_be_added_as_the_error_says(yard):
    yard.play("scenario end")
    error = yard.refusal("Bo: advance skill cartography", kind=fatelog.Unknown)
    assert "`house skills.NAME.trappings []`" in error.hint
    yard.play("house skills.cartography.trappings []")
    assert "Cartography is now +1" in yard.send("Bo: advance skill cartography").text


def test_it_is_too_late_to_give_in_after_the_defence(fight):
    fight.play("Ada: attack Thug with guns dice ++++\nThug: defend with athletics")
    assert "too late" in str(fight.refusal('Thug: concede "Mercy"'))


def test_nobody_is_urged_to_pay_for_a_defence_against_a_blocked_attack(fight):
    def offered():
        return " ".join(line for debt in fight.campaign.owed() for line in debt.lines)

    fight.play("Ada: pass\nBo: block attack with might dice 0000\nresolve\nBo: pass")
    for line in ("Thug: attack Ada with guns", "Ada: defend with athletics dice ----"):
        assert "a block of Great (+4) stops Thug" in fight.send(line).text
    assert "consequence" not in offered()
    assert "ahead by 7" in fight.send("Thug: invoke Big").text
    assert "consequence" in offered()
