import pytest


def test_a_hit_marks_the_lowest_free_box_that_is_worth_enough(gate):
    for shifts, marked in ((2, [2]), (2, [2, 3]), (1, [1, 2, 3])):
        gate.play(f"hit Mira {shifts}")
        assert gate.events("Mira: absorb") == ["StressBoxMarked", "HitAbsorbed"]
        assert gate.show("Mira", "tracks.stress.marked") == marked


def test_one_accelerated_track_takes_both_kinds_of_harm(gate):
    gate.play("hit Mira 1 physical\nMira: absorb\nhit Mira 1 mental\nMira: absorb")
    assert gate.show("Mira", "tracks.stress.marked") == [1, 2]


@pytest.mark.parametrize(("slot", "worth"), [("mild", 2), ("moderate", 4), ("severe", 6), ("extreme", 8)])
def test_a_consequence_takes_its_worth_off_a_hit(gate, slot, worth):
    gate.play(f"hit Jun {worth + 1}")
    assert "ConsequenceTaken" in gate.events(f'Jun: absorb {slot} "Hurt"')
    gate.play(f"expect Jun tracks.stress.marked [1]\nexpect Jun consequences.{slot} Hurt\nhit Jun 1")
    assert gate.refusal(f'Jun: absorb {slot} "Again"').code == "slot_filled"


def test_one_hit_takes_several_consequences_each_with_a_free_invoke_for_the_attacker(gate):
    gate.play("""
        Oni: attack Mira with forceful vs 0 dice ++++
        resolve
        Mira: absorb mild "Cut" moderate "Gash"
        expect Mira tracks.stress.marked []
        expect aspect Cut holders ["Oni"]
        expect aspect Gash holders ["Oni"]
        expect aspect Gash kind consequence
    """)


def test_an_extreme_consequence_replaces_the_aspect_that_it_names(gate):
    gate.play('Mira: aspect "Proud"\nhit Mira 8')
    assert "replacing" in gate.refusal('Mira: absorb extreme "Lame"').hint
    assert gate.refusal('Mira: absorb severe "Lame" replacing Proud').code == "not_extreme"
    gate.play('Mira: absorb extreme "Lame" replacing Olympic\nexpect Mira aspects ["Lame", "Proud"]')


def test_an_absorb_that_falls_short_is_refused_with_ways_that_work(gate):
    gate.play("hit Oni 10")
    error = gate.refusal('Oni: absorb mild "Cut"')
    ways = error.hint.split("`")[1::2]
    assert error.code == "uncovered" and ways[-1] == "Oni: fall"
    gate.play(f"{ways[0]}\nexpect Oni status active\nexpect Oni hit 0")


def test_a_hit_that_nothing_could_cover_takes_the_character_out(gate):
    gate.play("hit Oni 15\nrefuse Oni: absorb\nundo\nhit Oni 16\nOni: absorb\nexpect Oni status taken_out")
    gate.play("expect Oni consequences.mild null")


def test_a_character_may_fall_instead_and_is_out_until_the_scene_ends(gate):
    gate.play("hit Mira 1\nMira: fall\nexpect Mira status taken_out\nexpect Mira hit 0")
    assert gate.refusal("Mira: overcome with quick vs 1").code == "out_of_action"
    assert gate.refusal("Oni: attack Mira with quick").code == "out_of_action"
    gate.play("scene end\nexpect Mira status active")


def test_rolls_against_someone_who_falls_go_with_them(gate):
    gate.play("hit Oni 1\nMira: attack Oni with quick dice 0000\nOni: fall")
    assert gate.campaign.owed() == ()


def test_stress_clears_with_the_scene_and_consequences_stay(gate):
    gate.play('hit Mira 3\nMira: absorb mild "Cut"\nscene end')
    gate.play("expect Mira tracks.stress.marked []\nexpect Mira consequences.mild Cut")


def test_a_consequence_can_be_taken_as_a_cost(gate):
    gate.play('Mira: consequence moderate "Burned Hand"\nexpect aspect Burned holders ["the GM"]')


def test_condensed_boxes_are_worth_one_each_and_marked_lowest_first_on_the_harms_track(crypt):
    crypt.play("""
        hit Rolf 2
        Rolf: absorb
        hit Rolf 3 physical
        Rolf: absorb
        hit Rolf 1 mental
        Rolf: absorb
        expect Rolf tracks.physical.marked [1, 2, 3, 4, 5]
        expect Rolf tracks.mental.marked [1]
        hit Rolf 2
        refuse Rolf: absorb
    """)


def test_the_extra_mild_slot_takes_only_its_kind_of_hit(crypt):
    crypt.play("Ghoul: trait physique 5\nhit Ghoul 2 mental")
    assert crypt.refusal("Ghoul: absorb mild_physical Cut").code == "slot_harm"
    crypt.play("Ghoul: absorb\nhit Ghoul 4\nGhoul: absorb mild_physical Cut mild Bruise")
    crypt.play("expect Ghoul tracks.physical.marked []\nGhoul: trait physique 0")
    assert crypt.show("Ghoul", "consequences.mild_physical") == "Cut"


def test_a_mob_adds_one_for_each_standing_member_past_the_first(gate):
    gate.play("""
        mob Thugs 5 fight 1
        Thugs: overcome with fight vs 9 dice 0000
        expect roll total 5
        resolve
        hit Thugs 3
        Thugs: absorb
        expect Thugs members 2
        Mira: attack Thugs with quick dice 0000
        Thugs: defend with fight dice 0000
        expect roll opposition 2
    """)


def test_a_member_falls_to_its_stress_plus_one_and_the_rest_spill_over(gate):
    gate.play("mob Guards 3 fight 1 stress 2")
    for shifts, members in ((2, 3), (2, 2), (2, 1), (9, 0)):
        gate.play(f"hit Guards {shifts}\nGuards: absorb\nexpect Guards members {members}")
    assert gate.show("Guards", "status") == "taken_out"


def test_on_autopilot_a_players_attack_on_a_thug_is_two_lines(crypt):
    crypt.play("house npc_autopilot true\nnpc Thug will 5 athletics 1 fight -1 stress 12")
    assert crypt.events("attack Thug with fight dice ++++", by="Bo") == [
        "RollMade",
        "DefenceRolled",
        "DefenderStood",
    ]
    assert crypt.show("roll", "against.0.defence.trait") == "athletics"
    crypt.send("resolve", by="Bo")
    assert len(crypt.show("Thug", "tracks.physical.marked")) == crypt.show("roll", "shifts")


def test_on_autopilot_an_npc_falls_when_stress_will_not_do_and_players_still_choose(crypt):
    crypt.play(
        "house npc_autopilot true\nhit Ghoul 4\nexpect Ghoul status taken_out\nhit Rolf 1\nexpect Rolf hit 1"
    )


def test_a_mob_is_taken_out_by_exactly_enough_shifts(gate):
    gate.play("mob Rats 2 bite 1\nhit Rats 2\nRats: absorb\nexpect Rats status taken_out")
