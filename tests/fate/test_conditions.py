"""Conditions, extreme consequences, and slots with no name."""

import pytest


@pytest.fixture
def marked(crypt):
    crypt.play("house conditions true")
    return crypt


def held(table, name):
    return {slot: text for slot, text in table.show(name, "consequences").items() if text}


@pytest.mark.parametrize(
    ("words", "taken"),
    [
        ("mild moderate", {"mild": "Mild Consequence", "moderate": "Moderate Consequence"}),
        ('mild moderate "Gash"', {"mild": "Mild Consequence", "moderate": "Gash"}),
        ("mild Cut moderate Cut", {"mild": "Cut", "moderate": "Cut"}),
        ('mild Cut "severe" Gash', {"mild": "Cut", "severe": "Gash"}),
        ('moderate "severe"', {"moderate": "severe"}),
        ("mod Mil", {"moderate": "Mil"}),
        ("mild, moderate", {"mild": "Mild Consequence", "moderate": "Moderate Consequence"}),
    ],
)
def test_a_bare_word_after_a_slot_is_a_slot_if_it_can_be_and_else_a_name(crypt, words, taken):
    crypt.play("hit Rolf 6")
    crypt.send(f"Rolf: absorb {words}")
    assert held(crypt, "Rolf") == taken


def test_conditions_replace_consequences_and_are_aspects_with_a_free_invoke(marked):
    marked.play("""
        Ghoul: attack Ines with shoot vs 0 dice ++++
        resolve
        refuse Ines: absorb mild "Grazed"
        Ines: absorb demoralized
        expect Ines conditions.demoralized true
        expect Ines conditions.hurt false
        expect Ines tracks.physical.marked [1, 2, 3]
        expect aspect Demoralized holders ["Ghoul"]
    """)


@pytest.mark.parametrize("separate", ["true", "false"])
def test_every_offered_way_to_absorb_is_legal(marked, separate):
    marked.play(f"house separate_conditions {separate}\nInes: consequence shaken")
    for shifts in range(1, 15):
        marked.send(f"hit Ines {shifts}")
        lines = marked.campaign.owed()[0].lines
        assert (len(lines) > 1) == (shifts <= 13)
        for line in lines:
            marked.play(f"{line}\nexpect Ines hit 0\nundo")
        marked.send("undo")


def test_a_condition_is_treated_by_its_severity_and_its_own_kind(marked):
    marked.play("hit Rolf 2 physical\nRolf: absorb shaken")
    assert marked.refusal("Ines: treat Rolf shaken with academics").code == "wrong_trait"
    marked.play("""
        Ines: treat Rolf shaken with empathy dice +++0
        expect roll opposition 4
        resolve
        session end
        session start
        session end
        expect Rolf conditions.shaken false
    """)


def test_a_further_mild_slot_is_two_more_boxes(marked):
    marked.play("""
        adjust Rolf will 5 because "years of vigil"
        Rolf: stunt Tough slot mild
        hit Rolf 2
        Rolf: absorb hurt
        hit Rolf 2
        Rolf: absorb hurt
    """)
    boxes = marked.show("Rolf", "conditions")
    assert {name for name in boxes if name[-1].isdigit()} == {"hurt_2", "hurt_3", "scared_2", "scared_3"}
    assert [name for name in boxes if boxes[name]] == ["hurt", "hurt_2"]


def test_an_npc_has_the_conditions_of_its_slots(marked):
    marked.play("npc Rat slots mild")
    assert list(marked.show("Rat", "conditions")) == ["hurt", "scared"]


def test_a_rule_file_has_its_own_list(marked):
    marked.play("""
        house condition_list.angry {"shifts": 4, "severity": "mild"}
        refuse house condition_list.lost {"shifts": 1, "severity": "dire"}
        hit Ines 7
        Ines: absorb angry
        expect Ines conditions {"angry": true}
        adjust Ines conditions.angry false because "she calms down"
    """)
    assert held(marked, "Ines") == {}


def test_the_switch_is_refused_while_it_would_strand_something(crypt):
    crypt.play('Ines: consequence mild "Grazed"')
    assert crypt.refusal("house conditions true").code == "stranded"
    crypt.play("recover Ines mild\nhouse conditions true\nInes: consequence hurt")
    assert crypt.refusal("house conditions false").code == "stranded"


def test_an_extreme_consequence_spares_the_high_concept_and_comes_once_an_arc(crypt):
    crypt.play(
        "hit Ines 11\nrefuse Ines: absorb extreme Maimed replacing Reckless\nhouse extreme_consequences true"
    )
    assert crypt.refusal("Ines: absorb extreme Maimed replacing Doctor").code == "extreme_replaces"
    crypt.play("""
        Ines: absorb extreme Maimed replacing Reckless
        session end
        expect Ines consequences.extreme Maimed
        arc end
        expect Ines consequences.extreme null
        expect Ines aspects ["Doctor", "Maimed"]
    """)


def test_a_condition_is_marked_and_cleared_like_a_box(marked):
    marked.send("mark Ines hurt", by="Ana")
    marked.play("""
        expect Ines conditions.hurt true
        refuse mark Ines hurt
        clear Ines hurt
        expect Ines conditions.hurt false
        refuse clear Ines hurt
    """)
