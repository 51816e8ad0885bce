import pytest

import fatelog


def test_a_roll_is_four_fate_dice_and_the_approach(gate):
    gate.play(
        "Mira: overcome with forceful vs 5 dice ++-0\nexpect roll total 4\nexpect roll dice [1, 1, -1, 0]"
    )
    assert gate.refusal("Jun: overcome with quick vs 1 dice +++").code == "dice_count"


def test_the_log_shows_a_rolls_sum(gate):
    gate.play('Mira: stunt "Fastest Sword" +2 to attack')
    entry = gate.send('Mira: attack Oni with forceful stunt "Fastest Sword" dice ++-0')
    assert entry.text == "Mira attacks Oni: [+][+][-][ ] + Forceful 3 + Fastest Sword 2 = Fantastic (+6)."


@pytest.mark.parametrize(
    ("difficulty", "outcome"), [(4, "fail"), (3, "tie"), (2, "success"), (1, "success"), (0, "style")]
)
def test_the_margin_gives_the_outcome(gate, difficulty, outcome):
    gate.play(
        f"Mira: overcome with forceful vs {difficulty} dice 0000\nresolve\nexpect roll outcome {outcome}"
    )
    assert gate.show("roll", "shifts") == 3 - difficulty


def test_the_ladder_names_each_total_and_holds_past_its_ends(gate):
    names = []
    for total in range(-5, 10):
        gate.play(f"Mira: overcome with earnest vs 20 bonus {total} dice 0000\nresolve")
        names.append(gate.show("roll", "ladder"))
    assert " ".join(names) == (
        "Horrifying Horrifying Catastrophic Terrible Poor Mediocre Average Fair Good Great Superb "
        "Fantastic Epic Legendary Legendary"
    )


def test_a_stunt_fits_only_its_action_and_approach(gate):
    gate.play('Jun: stunt "Quip" +2 to attack with flashy')
    assert gate.refusal("Jun: overcome with flashy vs 1 stunt Quip").code == "stunt_unfit"
    assert gate.refusal("Jun: attack Oni with quick stunt Quip").code == "stunt_unfit"
    gate.play("Jun: attack Oni with flashy stunt Quip dice 0000\nexpect roll total 5")


def test_a_character_has_one_open_roll_and_others_may_still_roll(gate):
    gate.play("Mira: overcome with quick vs 1 dice 0000\nJun: overcome with quick vs 2 dice 0000")
    gate.refusal("Mira: overcome with quick vs 1")
    assert gate.refusal("resolve").code == "which_roll"
    gate.play("Mira: resolve\nexpect roll open true\nresolve\nexpect roll outcome fail")


def test_an_overcome_against_a_character_is_defended_and_an_attack_against_a_number_is_not(gate):
    gate.play("Mira: overcome with quick vs Oni dice 0000\nexpect roll opposition null")
    assert gate.refusal("resolve").code == "undefended"
    gate.play("""
        Oni: defend with quick dice +000
        resolve
        expect roll opposition 3
        Mira: attack Oni with forceful vs 1 dice 0000
        refuse Oni: defend with quick
        resolve
        expect Oni hit 2
    """)


def test_an_owed_decision_blocks_only_who_owes_it(gate):
    gate.play("Mira: attack Oni with forceful dice 0000")
    assert gate.refusal("Oni: attack Jun with quick").code == "owes"
    gate.play("Jun: overcome with quick vs 1 dice 0000")


def test_a_trailing_player_character_is_prompted_to_stand_and_an_npc_is_left_to_the_gm(gate):
    gate.play("Oni: attack Mira with quick dice 0000\nMira: defend with earnest dice 0000")
    assert [(debt.player, debt.blocking) for debt in gate.campaign.owed()] == [("Ana", False), ("GM", True)]
    gate.play("undo\nundo\nMira: attack Oni with quick dice 0000\nOni: defend with earnest dice 0000")
    (debt,) = gate.campaign.owed()
    assert [line.split()[1] for line in debt.lines] == ["resolve", "stand"]


def test_a_player_resolves_when_nobody_opposes(gate):
    gate.play("Mira: overcome with forceful vs 1 dice 0000")
    gate.refusal("resolve", by="Bo")
    assert "RollResolved" in gate.events("resolve", by="Ana")


def test_a_player_resolves_once_the_opponent_is_ahead(gate):
    gate.play("Mira: attack Oni with flashy dice 0000\nOni: defend with quick dice 0000")
    assert "RollResolved" in gate.events("resolve", by="Ana")


def test_a_player_waits_for_a_trailing_opponent_to_stand_on_the_latest_total(gate):
    gate.play("Mira: attack Oni with quick dice 0000\nOni: defend with quick dice 0000")
    gate.refusal("resolve", by="Ana", kind=fatelog.NotAllowed)
    gate.play("Oni: stand\nMira: invoke Olympic")
    gate.refusal("resolve", by="Ana", kind=fatelog.NotAllowed)
    gate.play("Oni: stand")
    assert "HitDealt" in gate.events("resolve", by="Ana")


def test_amending_keeps_the_dice_and_the_invokes(gate):
    gate.play("""
        Mira: stunt "Lunge" +1 to attack
        Mira: attack Oni with flashy bonus 3 dice ++00
        Mira: invoke Olympic
        Mira: amend with forceful stunt Lunge bonus 0
        expect roll dice [1, 1, 0, 0]
        expect roll total 8
        Oni: defend with earnest dice 0000
        Oni: amend with quick
        expect roll opposition 2
    """)
    assert gate.refusal("Jun: amend with quick").code == "no_roll"


def test_a_line_tied_to_one_roll_cannot_hit_the_next(gate):
    first = gate.send("Mira: overcome with quick vs 1 dice 0000").number
    assert gate.show("roll", "id") == str(first)
    gate.play(f"resolve roll {first}\nMira: overcome with quick vs 1 dice 0000")
    for line in ("resolve", "Mira: invoke Olympic", "Mira: amend bonus 1"):
        assert gate.refusal(f"{line} roll {first}").code == "roll_closed"


def test_whoever_defends_for_another_takes_the_hit(gate):
    gate.play("""
        Oni: attack Jun with forceful dice ++00
        Mira: defend for Jun with forceful dice 0000
        resolve
        expect Mira hit 1
        expect Jun hit 0
    """)


def test_an_overcome_removes_an_aspect_or_reaches_a_zone_unless_it_fails(gate):
    gate.play("""
        zones Street Ledge Roof
        situation "On Fire"
        Mira: overcome with quick vs 3 removing "On Fire" to Roof dice 0000
        resolve
        expect Mira zone Street
        Mira: overcome with quick vs 1 removing "On Fire" to Roof dice 0000
        resolve
        expect Mira zone Roof
        expect aspect "On Fire" gone
    """)
    assert gate.refusal("Jun: overcome with quick vs 1 removing Olympic").code == "permanent_aspect"


def test_in_accelerated_any_approach_attacks_and_defends_at_any_distance(gate):
    gate.play("zones Street Ledge Roof\nplace Oni Roof")
    for approach in gate.show("Mira", "traits"):
        gate.play(
            f"Mira: attack Oni with {approach} dice ----\nOni: defend with {approach} dice ++++\nresolve"
        )
        assert gate.show("roll", "outcome") == "fail"


DEFENCES = {"fight": {"athletics", "fight"}, "shoot": {"athletics"}, "provoke": {"will"}}


@pytest.mark.parametrize(
    ("attack", "harm"), [("fight", "physical"), ("shoot", "physical"), ("provoke", "mental")]
)
def test_each_condensed_attack_has_its_harm_and_its_defences(crypt, attack, harm):
    crypt.play(f"Ghoul: attack Ines with {attack} dice 0000\nexpect roll harm {harm}")
    for skill in crypt.show("Ines", "traits"):
        if skill in DEFENCES[attack]:
            crypt.play(f"Ines: defend with {skill}\nundo")
        else:
            assert crypt.refusal(f"Ines: defend with {skill}").code == "wrong_trait"


def test_no_other_condensed_skill_attacks_without_a_stunt_or_a_waiver(crypt):
    for skill in set(crypt.show("Ines", "traits")) - set(DEFENCES):
        assert crypt.refusal(f"Ines: attack Ghoul with {skill}").code == "wrong_trait"
    crypt.play("""
        Ines: stunt "Hex" to attack with lore
        Ines: attack Ghoul with lore stunt Hex type mental dice 0000
        expect roll harm mental
        Ghoul: defend with notice anyway "it sees the spell coming"
    """)


def test_an_amended_skill_is_judged_again(crypt):
    crypt.play("Rolf: attack Ghoul with fight dice 0000")
    assert crypt.refusal("Rolf: amend with lore").code == "wrong_trait"
    crypt.play("Rolf: amend with provoke\nexpect roll harm mental")


@pytest.mark.parametrize("action", ["overcome with lore vs Ghoul", 'advantage "X" on Ghoul with lore'])
def test_any_skill_opposes_an_advantage_or_an_overcome(crypt, action):
    crypt.play(f"Ines: {action} dice 0000\nGhoul: defend with notice dice 0000\nexpect roll opposition 3")


def test_fight_needs_the_same_zone_and_shoot_does_not(crypt):
    crypt.play("zones Nave Altar\nplace Ghoul Altar")
    assert crypt.refusal("Rolf: attack Ghoul with fight").code == "out_of_range"
    crypt.play("Rolf: attack Ghoul with shoot")


def test_each_helper_adds_one_up_to_the_rollers_rating(crypt):
    crypt.play("""
        npc Aide academics 1 shoot 1 count 2
        Ines: overcome with academics vs 0 help Rolf,Aide1,Aide2 dice 0000
        expect roll total 7
        resolve
        Ines: overcome with shoot vs 0 help Rolf,Aide1,Aide2 dice 0000
        expect roll total 2
    """)


def test_the_best_one_rolls_and_a_helper_needs_the_skill(crypt):
    assert crypt.refusal("Rolf: overcome with lore vs 1 help Ines").code == "better_helper"
    assert crypt.refusal("Ines: overcome with empathy vs 1 help Rolf").code == "unskilled_help"
    assert crypt.refusal("Ines: overcome with lore vs 1 help Rolf,Rolf").code == "named_twice"
    crypt.refusal("overcome with athletics vs 1 help Ghoul", by="Ana", kind=fatelog.NotAllowed)


def test_helping_in_a_conflict_uses_the_helpers_action(crypt):
    crypt.play("conflict Ines Rolf vs Ghoul\nInes: overcome with lore vs 9 help Rolf dice 0000\nresolve")
    assert crypt.refusal("Ines: pass Rolf").code == "turn_order"


def test_the_house_rules_have_no_teamwork_until_the_gm_adds_it(gate):
    line = "Mira: overcome with quick vs 1 help Jun dice 0000"
    assert gate.refusal(line).code == "no_teamwork"
    gate.play(f"house teamwork capped\n{line}\nexpect roll total 3")
