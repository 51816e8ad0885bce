import pytest

ROLL = "Ada: engage with guns vs 9 dice 0000"


def points(table):
    return table.show("Ada", "fate_points"), table.show("Bo", "fate_points")


def test_players_start_with_their_refresh_and_the_gm_has_no_limit(yard):
    assert (points(yard), yard.show("table", "gm_fate_points")) == ((5, 5), None)
    yard.play(
        "situation Rain\n" + "Thug: engage with guns\nThug: invoke Rain\nexpect roll total 5\nresolve\n" * 8
    )


def test_an_invoke_adds_two_or_rerolls(yard):
    yard.play(
        f"{ROLL}\nAda: invoke Owes\nexpect roll total 5\nAda: invoke Big reroll dice +000\nexpect roll total 6"
    )
    assert points(yard) == (3, 5)


def test_outside_a_conflict_each_character_uses_an_aspect_once_a_roll_free_or_paid(yard):
    yard.play(f"situation Rain invokes 2 for Ada\n{ROLL}\nAda: invoke Rain")
    assert yard.refusal("Ada: invoke Rain").code == "invoked"
    yard.play(f"Bo: invoke Rain for Ada\nresolve\n{ROLL}\nAda: invoke Rain\nexpect Ada fate_points 4")


def test_in_a_conflict_each_character_uses_an_aspect_once_a_turn_invoked_or_compelled(fight):
    fight.play(f"situation Rain\n{ROLL}\nAda: invoke Rain\nresolve")
    assert fight.refusal("Ada: compel Thug Rain").code == "invoked"
    fight.play("Ada: pass\nAda: compel Thug Rain")


def test_a_created_aspect_has_one_free_invoke_for_its_makers_side(yard):
    yard.play(f"Bo: maneuver Rubble with might dice 0000\nresolve\n{ROLL}\nAda: invoke Rubble\nresolve")
    assert points(yard) == (5, 5)
    yard.play(f"{ROLL}\nAda: invoke Rubble")
    assert points(yard) == (4, 5)


def test_a_compel_uses_up_the_free_invoke(yard):
    yard.play("Bo: maneuver Rubble with might dice 0000\nresolve\ncompel Ada Rubble\nAda: accept")
    yard.play("expect aspect Rubble free_invokes 0")


@pytest.mark.parametrize(
    "use", [f"{ROLL}\nAda: invoke Slip", "compel Ada Slip\nAda: accept", "compel Ada Slip\nAda: resist"]
)
def test_a_transitional_aspect_goes_after_one_use(yard, use):
    yard.play(f"situation Slip transitional\n{use}\nexpect aspect Slip gone")


def test_a_sticky_aspect_lasts_the_scene_and_a_permanent_one_stays(yard):
    yard.play(f"situation Rain\n{ROLL}\nAda: invoke Rain\nresolve\nexpect aspect Rain kind sticky")
    yard.play("scene end\nexpect aspect Rain gone\nexpect aspect Big kind permanent")


@pytest.mark.parametrize(
    ("compeller", "answer", "after"),
    [("Bo: ", "accept", (6, 4)), ("Bo: ", "resist", (4, 6)), ("", "accept", (6, 5)), ("", "resist", (4, 5))],
)
def test_a_compels_point_passes_at_once(yard, compeller, answer, after):
    yard.play(f"{compeller}compel Ada Owes\nAda: {answer}")
    assert points(yard) == after


def test_an_accepted_compel_skips_the_present_turn_if_it_is_unused(fight):
    fight.play(
        "compel Ada Owes\nAda: accept\nexpect conflict turn Bo\nBo: pass\nThug: pass\nexpect conflict turn Ada"
    )


def test_a_compelled_turn_is_told_as_skipped(fight):
    fight.play("compel Ada Owes")
    assert "It costs Ada a turn. Ada's turn is skipped." in " ".join(fight.send("Ada: accept").sentences)


def test_an_accepted_compel_otherwise_skips_the_next_turn(fight):
    fight.play(
        f"{ROLL}\nresolve\ncompel Ada Owes\nAda: accept\ncompel Bo Big\nBo: accept\nexpect conflict turn Ada"
    )
    fight.play(
        "Ada: pass\nexpect conflict turn Thug\nThug: pass\nexpect conflict turn Bo\nexpect conflict round 2"
    )


def test_a_point_paid_against_another_player_character_reaches_them_when_the_conflict_ends(yard):
    yard.play("""
        situation Rain
        conflict Ada vs Bo Thug
        Ada: initiative dice 0000
        Bo: initiative dice 0000
        Ada: attack Bo with guns dice ----
        Ada: invoke Rain
        Bo: defend with fighting dice 0000
        Thug: invoke Owes for Bo
        resolve
    """)
    assert points(yard) == (4, 5)
    yard.play("conflict end")
    assert points(yard) == (4, 6)


def test_a_fact_is_declared_from_ones_own_aspect_for_a_point_that_a_veto_gives_back(yard):
    assert yard.refusal('Ada: declare "It is open" from Big').code == "not_own_aspect"
    yard.play('Ada: declare "I know the guard" from Owes\nexpect Ada fate_points 4')
    assert yard.refusal("veto", by="Ana").code == "no_declaration"
    yard.send("veto", by="Ben")
    assert points(yard) == (5, 5)
    assert yard.refusal("veto", by="Ben").code == "no_declaration"


FOG = "Bo: maneuver Fog with might dice 0000\nresolve\nThug: engage with athletics"


def test_a_sticky_aspect_that_an_opponent_has_invoked_is_no_longer_free(yard):
    yard.play(FOG)
    assert "loses its free invoke" in yard.send("Thug: invoke Fog").text
    yard.play("resolve\nBo: engage with might\nBo: invoke Fog\nexpect Bo fate_points 4")


def test_a_house_rule_gives_the_free_invoke_to_whoever_is_first(yard):
    yard.play(f"house free_invokes_for_all true\n{FOG}")
    assert "with Bo's free invoke" in yard.send("Thug: invoke Fog").text
