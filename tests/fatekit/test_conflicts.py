import pytest

import fatelog

SHOT = "Thug: attack Ada with guns\nAda: defend with athletics dice ----"


def test_initiative_sets_a_fixed_order_and_gives_no_spin(yard):
    yard.play("conflict Ada Bo vs Thug\nAda: initiative dice ----")
    assert yard.refusal("Ada: engage with guns").code == "no_order"
    assert [debt.text for debt in yard.campaign.owed()] == ["Bo must roll initiative."]
    yard.play('Bo: initiative dice ++++\nexpect conflict order ["Bo", "Thug", "Ada"]\nexpect Bo spin 0')
    assert yard.refusal("Bo: pass Ada").code == "turn_order"
    yard.play("Bo: pass\nThug: pass\nAda: pass\nexpect conflict round 2\nexpect conflict turn Bo")


def test_an_initiative_tie_goes_to_the_higher_skill_and_then_to_the_first_named(yard):
    yard.play("npc Imp\nconflict Thug Imp vs Bo Ada\nAda: initiative dice --00\nBo: initiative dice -000")
    assert yard.show("conflict", "order") == ["Ada", "Bo", "Thug", "Imp"]


@pytest.mark.parametrize(("kind", "first"), [("physical", "Thug"), ("social", "Imp"), ("mental", "Imp")])
def test_the_conflicts_type_chooses_the_initiative_skill(yard, kind, first):
    yard.play(
        f"npc Imp empathy 1 alertness -1\nconflict Thug vs Imp type {kind}\nexpect conflict turn {first}"
    )


def test_a_conflict_can_change_type_and_other_kinds_of_attack_stay_open(fight):
    fight.play("conflict type mental\nexpect conflict type mental\nAda: attack Thug with guns dice 0000")
    assert fight.show("roll", "harm") == "physical"


def test_a_joiner_rolls_for_a_place_in_the_order(fight):
    fight.play("pc Cy\njoin Cy with Ada\nCy: initiative dice ++++\nAda: pass\nexpect conflict turn Cy")


@pytest.mark.parametrize(
    ("bonus", "zone"), [(-1, "Gate"), (0, "Yard"), (2, "Yard"), (3, "Shed"), (4, "Loft"), (9, "Loft")]
)
def test_a_sprint_pays_one_a_border_plus_its_barrier_and_stops_where_it_runs_out(yard, bonus, zone):
    yard.play(f"border Yard Shed barrier 2\nBo: sprint Loft with athletics bonus {bonus} dice 0000\nresolve")
    assert yard.show("Bo", "zone") == zone


def test_a_sprint_takes_the_cheapest_way(yard):
    yard.play(
        "border Gate Shed barrier 5\nAda: sprint Shed with athletics dice 0000\nresolve\nexpect Ada zone Shed"
    )


@pytest.mark.parametrize(("along", "zone"), [("", "Gate"), ("along", "Yard")])
def test_a_push_is_against_two_for_each_and_the_pusher_may_go_along(yard, along, zone):
    yard.play(f"Bo: push Thug,Ada to Loft with might {along} dice +000\nexpect roll opposition 4\nresolve")
    yard.play(f"expect Thug zone Yard\nexpect Ada zone Yard\nexpect Bo zone {zone}")


def test_the_free_move_crosses_no_barrier(fight):
    fight.play("border Gate Yard barrier 1")
    assert fight.refusal("Ada: move Yard").code == "barrier"


@pytest.mark.parametrize("action", ["sprint Shed with athletics", "push Bo to Shed with might"])
def test_a_turn_has_the_free_move_or_a_move_action_but_not_both(fight, action):
    fight.play("Ada: move Yard")
    assert fight.refusal("Ada: sprint Shed with athletics").code == "moved"
    fight.play(f"undo\nAda: {action} dice ----\nresolve")
    assert fight.refusal("Ada: move Yard").code == "moved"


def test_a_barrier_is_raised_or_lowered_by_the_shifts_against_its_strength(yard):
    for way, faces, strength in (
        ("raise", "--00", 2),
        ("raise", "-000", 3),
        ("lower", "-000", 3),
        ("lower", "++++", 0),
    ):
        yard.play(f"Bo: barrier Gate Yard {way} with might dice {faces}\nresolve")
        assert {tuple(b["zones"]): b["barrier"] for b in yard.show("table", "borders")}[
            "Gate", "Yard"
        ] == strength


@pytest.mark.parametrize("action", ["attack Thug", "maneuver Pinned on Thug", "maneuver Smoke in Yard"])
def test_an_attack_or_maneuver_across_a_border_loses_its_barrier(yard, action):
    yard.play(
        f"border Gate Yard barrier 2\nplace Thug Yard\nAda: {action} with guns dice 0000\nexpect roll total 1"
    )


def test_fighting_reaches_its_own_zone_and_guns_one_further(yard):
    yard.play("place Thug Shed")
    assert yard.refusal("Ada: attack Thug with guns").code == "out_of_range"
    yard.play("place Thug Yard\nAda: attack Thug with guns")
    assert yard.refusal("Bo: attack Thug with fighting").code == "out_of_range"


@pytest.mark.parametrize(("faces", "status"), [("--00", "active"), ("-000", "taken_out")])
def test_one_shift_takes_the_defender_out(yard, faces, status):
    yard.play(f"Ada: attack Thug with guns dice {faces}\nThug: defend with athletics\nresolve")
    assert yard.show("Thug", "status") == status


def test_shifts_thin_a_mob(yard):
    yard.play("mob Dogs 4\nAda: attack Dogs with guns dice ++00\nDogs: defend with athletics\nresolve")
    yard.play("expect Dogs members 2\nexpect Dogs status active")


def test_an_extended_defence_covers_others_in_the_zone_until_the_next_turn(fight):
    fight.play("Ada: pass\nBo: pass\nThug: attack Ada with guns")
    assert fight.refusal("Bo: defend for Ada with fighting").code == "no_guard"
    fight.play("undo\nundo\nBo: guard\nThug: attack Ada with guns\nplace Bo Yard")
    assert fight.refusal("Bo: defend for Ada with fighting").code == "out_of_range"
    fight.play("undo\nBo: defend for Ada with fighting dice 0000\nexpect roll opposition 3\nresolve")
    fight.play("Thug: pass\nAda: pass\nexpect Bo guarding false")


@pytest.mark.parametrize(("slot", "worth"), [("mild", 2), ("moderate", 4), ("severe", 6)])
def test_a_consequence_raises_a_defence_and_gives_the_attacker_a_free_invoke(yard, slot, worth):
    yard.play(f"{SHOT}\nAda: consequence {slot} Hurt\nexpect roll opposition {worth - 2}")
    yard.play('expect aspect Hurt holders ["Thug"]\nexpect aspect Hurt kind permanent')


def test_a_consequence_is_taken_only_on_a_defence(yard):
    yard.play("Ada: engage with guns vs 9 dice 0000")
    assert yard.refusal("Ada: consequence mild Hurt").code == "no_defence"


def test_the_extreme_consequence_is_a_player_characters_replaces_an_aspect_and_never_heals(yard):
    assert list(yard.show("Thug", "consequences")) == ["mild", "moderate", "severe"]
    yard.play(f"{SHOT}\nrefuse Ada: consequence extreme Blind\nAda: consequence extreme Blind replacing Owes")
    yard.play('expect roll opposition 6\nresolve\nscenario end\nexpect Ada aspects ["Blind"]')
    assert yard.refusal("Ada: heal Ada extreme with medicine").code == "extreme"
    assert yard.refusal("recover Ada extreme").code == "extreme"


def test_endurance_gives_a_slot_against_physical_attacks_only(yard):
    yard.play("Thug: trait endurance 2\nAda: attack Thug with intimidation dice ++00\nThug: defend with will")
    assert yard.refusal("Thug: consequence mild_physical Hurt").code == "no_slot"
    yard.play("Thug: trait endurance 3")
    assert yard.refusal("Thug: consequence mild_physical Hurt").code == "slot_harm"
    yard.play("Ada: amend with guns\nThug: consequence mild_physical Hurt\nexpect roll opposition 2")


def test_giving_in_takes_the_place_of_a_defence_needs_the_attacker_and_pays_nothing(fight):
    assert fight.refusal('Ada: concede "I run"').code == "no_attack"
    fight.play(
        'Ada: pass\nBo: pass\nThug: attack Ada with guns\nAda: concede "I run"\nexpect Ada status active'
    )
    fight.refusal("accept", by="Ana")
    fight.play("Thug: accept\nexpect Ada status conceded\nconflict end\nexpect Ada fate_points 5")
    assert fight.campaign.owed() == ()


def test_refused_terms_leave_the_defence_to_be_rolled(yard):
    yard.play('Ada: attack Thug with guns dice 0000\nThug: concede "I run"')
    yard.send("resist", by="Ana")
    yard.play("expect Ada fate_points 5\nThug: defend with athletics")
    assert yard.refusal('Thug: concede "Wait"').code == "no_attack"


def test_on_autopilot_an_npc_defends_with_its_best_and_stands(yard):
    yard.play("house npc_autopilot true")
    yard.send("attack Thug with guns dice 0000", by="Ana")
    yard.send("resolve", by="Ana")
    yard.play("expect roll opposition 2\nexpect Thug status taken_out")


def test_healing_by_one_shift_removes_a_consequence(yard):
    yard.play(f"{SHOT}\nAda: consequence severe Shot\nresolve")
    assert yard.refusal("Bo: heal Ada severe with might").code == "wrong_trait"
    yard.play('Ada: heal Ada severe with medicine bonus 1 time "a week" dice ++++\nexpect roll opposition 6')
    yard.play('resolve faster 1\nexpect Ada consequences.severe null\nexpect roll time "a few days"')


def test_failed_healing_moves_a_consequence_to_the_next_free_slot_short_of_extreme(yard):
    yard.play(f"{SHOT}\nAda: consequence mild Cut\nAda: consequence moderate Gash\nresolve")
    for slot in ("mild", "moderate", "severe"):
        yard.play(f"Ada: heal Ada {slot} with medicine dice 0000\nresolve")
        assert yard.show("Ada", "consequences") == {
            "mild": None,
            "moderate": "Gash",
            "severe": "Cut",
            "extreme": None,
        }


def test_in_a_conflict_only_a_mild_consequence_is_healed(fight):
    fight.play(
        f"Ada: pass\nBo: pass\n{SHOT}\nAda: consequence mild Cut\nAda: consequence moderate Gash\nresolve\nThug: pass"
    )
    assert fight.refusal("Ada: heal Ada moderate with medicine").code == "in_conflict"
    fight.play("Ada: heal Ada mild with medicine dice +000\nresolve\nexpect Ada consequences.mild null")


def test_between_scenarios_a_player_recovers_their_own_consequence_without_a_roll(yard):
    yard.play(f"{SHOT}\nAda: consequence mild Cut\nAda: consequence moderate Gash\nresolve")
    assert yard.refusal("recover Ada mild", by="Ana").code == "no_downtime"
    yard.play("scenario end")
    yard.refusal("recover Ada mild", by="Ben", kind=fatelog.NotAllowed)
    yard.send("recover Ada mild", by="Ana")
    yard.play('expect Ada consequences.mild null\nscene "Onward"')
    assert yard.refusal("recover Ada moderate", by="Ana").code == "no_downtime"


def test_an_npcs_initiative_can_be_typed_until_somebody_acts(fight):
    fight.play("""
        refuse Ada: initiative
        Thug: initiative bonus 5
        expect conflict order ["Thug", "Ada", "Bo"]
        expect conflict turn Thug
        expect conflict round 1
        Thug: guard
        refuse Thug: initiative
    """)


def test_failed_healing_skips_a_free_slot_of_the_same_weight(yard):
    yard.play("""
        Ada: stunt Tough consequence
        Ada: consequence mild Cut anyway "a fall"
        Ada: heal Ada mild with medicine dice 0000
        resolve
        expect Ada consequences.moderate Cut
    """)


def test_a_block_of_zero_lets_a_free_move_pass(yard):
    yard.play("Bo: block move with lore dice 0000\nresolve\nAda: move Yard\nexpect Ada zone Yard")
