def test_a_hit_is_defended_like_an_attack_and_one_shift_takes_out(yard):
    assert "Ada faces a physical hit of Good (+3)" in yard.send("hit Ada 3").text
    assert yard.refusal("Ada: defend with will").code == "wrong_trait"
    assert yard.refusal("resolve").code == "undefended"
    yard.send("defend with athletics dice 0000", by="Ana")
    assert "The hit lands" in yard.send("resolve", by="Ana").text
    assert yard.show("Ada", "status") == "taken_out"


def test_a_consequence_turns_a_hit_aside_and_its_free_invoke_is_the_gms(yard):
    yard.play("""
        hit Ada 8 mental
        Ada: defend with will dice 0000
        Ada: consequence extreme Haunted replacing Owes
        resolve
        expect Ada status active
        expect aspect Haunted holders ["the GM"]
    """)


def test_a_hit_is_not_a_turn_and_beating_it_by_three_gives_spin(fight):
    fight.play("""
        hit Bo 1
        Bo: defend with fighting dice +000
        resolve
        expect Bo spin 1
        expect conflict acted []
    """)


def test_a_hit_waits_for_the_characters_open_roll(yard):
    yard.play("Ada: engage with guns")
    assert yard.refusal("hit Ada 2").code == "roll_open"


def test_a_hit_thins_a_mob_on_autopilot(yard):
    yard.play("house npc_autopilot true\nmob Rats 4 fighting 0\nhit Rats 5\nresolve\nexpect Rats members 2")


def test_whoever_defends_for_another_is_told_what_against_and_bears_the_hit(yard):
    yard.play("hit Ada 4")
    (debt,) = yard.send("Bo: defend for Ada with athletics dice 0000").owed[:1]
    assert "against the hit" in debt.text
    yard.play("resolve\nexpect Bo status taken_out\nexpect Ada status active")
