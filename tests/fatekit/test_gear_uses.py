"""A gear stunt belongs to a skill or a use."""

import pytest


def added(table, line):
    """What the gear adds to a roll, which is then taken back."""
    table.send(f"Ada: {line} using Rig dice 0000")
    roll = table.show("roll")
    table.send("undo")
    return roll["total"] - roll["rating"]


def test_a_rifle_does_nothing_for_rapport(prep):
    prep.send("Ada: gear Rig stunts specialty,specialty,specialty for guns")
    assert prep.refusal("Ada: engage with rapport using Rig").code == "gear_unfit"
    assert (added(prep, "engage with guns"), added(prep, "attack Thug with guns")) == (2, 1)
    prep.send("house gear.bonuses_stack true")
    assert added(prep, "engage with guns") == 6


def test_skills_pair_with_stunts_in_order_and_a_last_bonus_covers_two(prep):
    assert prep.refusal("Ada: gear Rig stunts specialty for guns,lore").code == "gear_skills"
    prep.send("Ada: gear Rig stunts specialty,burn,trapping,bonus for lore,might,guns,stealth")
    skills = ("lore", "might", "guns", "stealth")
    assert [added(prep, f"engage with {skill}") for skill in skills] == [2, 0, 1, 1]
    assert added(prep, "attack Thug with might") == 0
    assert prep.refusal("Ada: attack Thug with lore using Rig").code == "wrong_trait"


def test_gear_with_no_skill_takes_the_first_that_it_is_used_with(prep):
    prep.play("Ada: gear Rig stunts range,bonus\nAda: engage with guns using Rig")
    assert prep.refusal("Ada: amend with rapport").code == "gear_unfit"
    prep.play('adjust Ada gear.Rig.skills ["lore"] because "a slip"\nAda: amend with lore')


def test_a_bonus_to_defence_needs_no_skill_and_helps_nothing_else(prep):
    assert prep.refusal("Ada: gear Rig stunts specialty to defend").code == "stunt_bonus"
    prep.play("Ada: gear Rig stunts bonus to defend\nThug: attack Ada with guns")
    prep.play("Ada: defend with athletics using Rig dice 0000\nexpect roll opposition 3")
    prep.play("Ada: amend with fighting\nexpect roll opposition 1\nresolve\nscene Later\nscene end")
    assert prep.refusal("Ada: engage with athletics using Rig").code == "gear_unfit"


def test_a_burn_stunt_belongs_to_the_skill_and_plain_burning_does_not(prep):
    prep.play("Ada: gear Rig stunts burn for guns\nAda: engage with lore dice 0000")
    assert prep.refusal("Ada: burn Rig stunt").code == "gear_unfit"
    prep.play("Ada: burn Rig\nexpect roll total 2")


def test_gear_bought_in_play_keeps_its_use(yard):
    yard.play("Ada: acquire Rig stunts bonus for guns to attack with resources dice 0000\nresolve")
    assert (yard.show("Ada", "gear.Rig.skills"), yard.show("Ada", "gear.Rig.actions")) == (
        ["guns"],
        ["attack"],
    )


@pytest.mark.parametrize("then", ["Cy: engage with lore", "session end", "session end\nsession start"])
def test_a_newcomer_fills_in_skills_and_takes_starting_gear_until_they_are_in_play(yard, then):
    yard.play(f"pc Cy\nCy: trait resources 2\nCy: gear Rope stunts burn\n{then}")
    assert yard.refusal("Cy: gear Lamp stunts burn").code == "in_play"
    assert yard.refusal("Cy: trait guns 1").waivable
