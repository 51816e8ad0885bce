"""Where the three books differ from each other, and from the house version."""

import pytest

from support.table import Table

DUEL = "pc Ada\nnpc Bane\nBane: aspect Vain\nsession start\nscene One\n"


@pytest.mark.parametrize(("rules", "pool"), [("condensed", 2), ("core", 2), ("fae", 2), ("accelerated", 1)])
def test_an_npcs_point_for_a_hostile_invoke_waits_for_their_next_scene(rules, pool):
    table = Table(rules, DUEL)
    trait = next(iter(table.show("Ada", "traits")))
    table.play(f"""
        Ada: overcome with {trait} vs Bane dice 0000
        Ada: invoke Vain
        Bane: defend with {trait} dice 0000
        resolve
        scene Two
        expect table gm_fate_points 1
        scene Three
        conflict Ada vs Bane
        expect table gm_fate_points {pool}
        scene Four
        conflict Ada vs Bane
        expect table gm_fate_points 1
    """)


@pytest.mark.parametrize(("spent", "pool"), [(1, 2), (2, 1)])
def test_only_what_the_gm_left_unspent_waits(spent, pool):
    table = Table("condensed", f"{DUEL}conflict Ada vs Bane\nBane: concede\ngive gm -{spent}\nscene Two")
    table.play(f"conflict Ada vs Bane\nexpect table gm_fate_points {pool}")


@pytest.mark.parametrize(
    ("rules", "attacked", "boosts"), [("condensed", False, 1), ("condensed", True, 0), ("core", False, 0)]
)
def test_in_condensed_a_guard_that_nobody_tests_earns_a_boost(rules, attacked, boosts):
    table = Table(rules, f"{DUEL}conflict Ada vs Bane\nAda: guard\nAda: pass Bane")
    if attacked:
        table.play("Bane: attack Ada with fight dice 0000\nAda: defend with fight dice 0000\nresolve")
    table.send("Bane: pass Ada")
    assert sum(each["kind"] == "boost" for each in table.show("table", "aspects")) == boosts


def test_a_challenge_can_call_for_one_skill_twice(crypt):
    crypt.play("""
        challenge Rite lore will lore
        Ines: overcome with lore vs 3 dice 0000
        resolve
        Ines: overcome with lore vs 4 dice 0000
        resolve
        expect challenge results {"lore": "tie", "will": null, "lore_2": "fail"}
    """)


@pytest.mark.parametrize(("harm", "hits"), [("", [0, 0]), ("harm mental", [2, 2])])
def test_a_dangerous_contest_hits_each_player_character_on_the_beaten_side(crypt, harm, hits):
    crypt.play(f"""
        contest Flight Ines Rolf vs Ghoul {harm}
        Ines: overcome with athletics dice 0000
        Ghoul: overcome with athletics dice 0000
        exchange
        expect Ghoul hit 0
        Ines: overcome with athletics dice ---0
        Ghoul: overcome with athletics dice 0000
        exchange
    """)
    assert [crypt.show(name, "hit") for name in ("Ines", "Rolf")] == hits


def test_the_log_says_whose_free_invoke_was_used(crypt):
    crypt.play("situation Fog invokes 2 for Ines\nRolf: overcome with stealth vs 2")
    assert "with Ines's free invoke" in crypt.send("Rolf: invoke Fog").text
    assert "with their own free invoke" in crypt.send("Ines: invoke Fog for Rolf").text


def test_in_fae_anyone_helps_and_a_failure_at_a_known_aspect_costs_nothing():
    Table("fae", DUEL).play("""
        pc Cy quick 3
        Ada: advantage Vain with quick vs 5 help Cy dice 0000
        expect roll total 1
        resolve
        expect aspect Vain free_invokes 0
    """)


def test_in_fae_refresh_takes_a_major_milestone_and_no_approach_passes_superb():
    table = Table("fae", "pc Ada quick 3\nscenario end\nscenario end\nscene Dawn")
    table.send(table.refusal("Ada: advance refresh").remedies[0].line)
    table.play("Ada: advance refresh\nAda: advance skill quick\nAda: advance skill quick")
    assert table.refusal("Ada: advance skill quick").code == "cap"


def test_in_core_a_sessions_end_starts_a_moderate_consequences_recovery():
    Table("core", DUEL).play("""
        Ada: consequence moderate Limp
        session end
        session start
        expect Ada consequences.moderate Limp
        session end
        expect Ada consequences.moderate null
    """)


def test_the_house_version_has_no_arcs(gate):
    assert gate.refusal("arc end").remedies[0].line == "scenario end"


def test_a_hidden_mob_splits_without_showing_its_sheet(crypt):
    crypt.play(
        "mob Shades 4 chill 2 hidden\nShades: aspect Bound\nsplit Shades 1\nexpect Shades2 traits.chill 2"
    )
    seen = crypt.show("Shades2", by="Ana")
    assert (seen["members"], seen["traits"], seen["aspects"]) == (1, {}, [])
    assert crypt.refusal("split Shades 3").code == "too_few"


@pytest.mark.parametrize("rules", ["condensed", "core", "fae"])
@pytest.mark.parametrize("between", ["", "session end"])
def test_an_arcs_end_straight_after_a_scenarios_is_one_milestone(rules, between):
    story = "pc Tam\nsession start\nTam: consequence severe Lame\n"
    once = Table(rules, f"{story}arc end\n{between}")
    twice = Table(rules, f"{story}scenario end\n{between}")
    assert "ScenarioEnded" not in twice.events("arc end")
    assert sorted(twice.show("Tam", "advances")) == sorted(once.show("Tam", "advances"))
    assert twice.show("Tam", "recovery") == once.show("Tam", "recovery")


@pytest.mark.parametrize("between", ["scene Dawn", "session start", "arc end"])
def test_once_play_has_gone_on_an_arc_ends_a_scenario_of_its_own(between):
    assert "ScenarioEnded" in Table("core", f"pc Tam\nscenario end\n{between}").events("arc end")
