"""Things: making them, changing their quality, attacking and defending them."""

import pytest


def door(table, path="quality"):
    return table.show("thing Door", path)


@pytest.mark.parametrize(
    ("rest", "faster", "quality"),
    [("dice +000", "", 3), ("dice +000", "faster 2", 1), ("vs 2 dice 0000", "", 0)],
)
def test_a_new_things_quality_is_the_shifts_not_spent_on_time(yard, rest, faster, quality):
    yard.play(f'Ada: engage with engineering making Door time "a day" {rest}\nresolve {faster}\nscene Later')
    assert (door(yard), door(yard, "zone")) == (quality, None)


def test_a_failed_roll_makes_and_changes_nothing(yard):
    yard.play("Ada: engage with engineering making Raft dice ----\nresolve\nthing Door 2")
    yard.play("Ada: engage with engineering improving Door dice ----\nresolve")
    assert {name: thing["quality"] for name, thing in yard.show("table", "things").items()} == {"Door": 2}


@pytest.mark.parametrize(
    ("how", "limit", "quality"), [("improving", "", 4), ("damaging", "", -2), ("damaging", "change 1", 0)]
)
def test_quality_changes_by_up_to_the_shifts(yard, how, limit, quality):
    yard.play(f"thing Door 1\nAda: engage with engineering {how} Door dice +000")
    assert yard.refusal("resolve change 4").code == "too_much"
    assert yard.refusal("remove thing Door").code == "roll_open"
    yard.send(f"resolve {limit}", by="Ana")
    assert door(yard) == quality


@pytest.mark.parametrize(
    ("resists", "dice", "out"), [("true", "0000", False), ("true", "+000", True), ("false", "--00", True)]
)
def test_an_attack_that_beats_its_quality_takes_it_out(yard, resists, dice, out):
    yard.play(f"house things_resist {resists}\nthing Door 3\nAda: attack Door with guns dice {dice}\nresolve")
    assert door(yard, "taken_out") is out


def test_range_barriers_and_skills_count_as_against_a_character(yard):
    yard.play("thing Door 0 in Yard\nborder Gate Yard barrier 2")
    assert yard.refusal("Bo: attack Door with fighting").code == "out_of_range"
    assert yard.refusal("Bo: engage with might damaging Door").code == "out_of_range"
    assert yard.refusal("Thug: attack Door with intimidation").code == "wrong_trait"
    yard.play("Ada: attack Door with guns dice 0000\nexpect roll total 1")


@pytest.mark.parametrize(
    ("quality", "dice", "out"), [(0, "+000", False), (0, "0000", True), (3, "----", False)]
)
def test_a_guard_defends_it_and_bears_nothing_and_never_weakens_it(fight, quality, dice, out):
    fight.play(f"thing Door {quality} in Gate\nAda: guard\nAda: pass\nBo: pass\nThug: attack Door with guns")
    assert fight.refusal("defend for Door with fighting", by="Ben").code == "no_guard"
    fight.send(f"defend for Door with athletics dice {dice}", by="Ana")
    fight.send("resolve")
    assert (door(fight, "taken_out"), fight.show("Ada", "status")) == (out, "active")


def test_a_player_does_not_resolve_before_an_opposing_guard_can_defend(fight):
    fight.play("thing Door 0\nAda: pass\nBo: pass\nThug: guard\nThug: pass\nAda: attack Door with guns")
    assert fight.refusal("resolve", by="Ana").code == "not_allowed"
    assert "Thug must defend Door, or let it be." in [debt.text for debt in fight.campaign.owed()]


def test_a_thing_ends_with_its_scene_unless_it_lasts_and_takes_no_characters_name(yard):
    assert yard.refusal("thing thug 1").code == "name_taken"
    yard.play("thing Door 1\nthing Map 2 lasting\nthing map 3\nscene Later")
    assert {name: thing["quality"] for name, thing in yard.show("table", "things").items()} == {"Map": 3}
