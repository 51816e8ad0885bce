"""Tracks of a sheet's own, stunts that change a sheet, and pools that are no character's."""

import pytest

import fatelog


def test_only_a_lasting_track_keeps_its_marks_past_the_scene(crypt):
    crypt.play("""
        Ines: track taint 4 lasting
        Ines: track breath 2
        mark Ines taint 3
        mark Ines breath
        clear Ines taint 1
        scene "The Stairs"
        expect Ines tracks.taint.marked [1, 2]
        expect Ines tracks.breath.marked []
        clear Ines taint
        expect Ines tracks.taint.marked []
    """)
    assert "taint" not in crypt.show("Rolf", "tracks")


def test_a_track_is_neither_overfilled_nor_cut_below_its_marks(crypt):
    crypt.play("Ines: track taint 3\nmark Ines taint 2")
    assert crypt.refusal("mark Ines taint 2").remedies[0].line == "mark Ines taint 1"
    assert crypt.refusal("Ines: track taint 1").code == "marked"
    assert crypt.refusal('Ines: track "a.b" 1').code == "bad_name"
    crypt.send("Ines: track taint 0")
    assert list(crypt.show("Ines", "tracks")) == ["physical", "mental"]


def test_a_player_adds_and_marks_their_own_track_and_no_more(crypt):
    crypt.send("track taint 3 lasting", by="Ana")
    crypt.send("mark Ines taint", by="Ana")
    for line in (
        "clear Ines taint",
        "track taint 9",
        "track physical 9",
        "track hide 9 takes physical",
        "mark Rolf mental",
    ):
        crypt.refusal(line, by="Ana", kind=fatelog.NotAllowed)


def test_a_rule_files_track_can_last_and_be_for_player_characters_only(crypt):
    crypt.play("""
        house tracks.taint {"boxes": 3, "lasting": true, "pcs_only": true}
        npc Guard stress 1
        hit Ines 2 taint
        Ines: absorb
        scene "The Stairs"
        expect Ines tracks.taint.marked [1, 2]
    """)
    assert "taint" not in crypt.show("Guard", "tracks")


def test_a_hidden_sheets_own_track_is_secret(crypt):
    crypt.play("npc Lich hidden\nLich: track phylactery 2 lasting\nmark Lich phylactery\nscene Vault")
    assert "phylactery" not in " ".join(entry.text for entry in crypt.seen_by("Ana").log()).lower()


def test_a_stunts_boxes_and_slot_come_and_go_with_it(crypt):
    crypt.play("""
        Ines: stunt Tough boxes physical 2 slot mild
        expect Ines tracks.physical.boxes 5
        adjust Ines tracks.physical.boxes +1 because "a charm"
        adjust Ines physique 1 because "training"
        expect Ines tracks.physical.boxes 7
        hit Ines 4
        Ines: absorb mild "Cut" mild_2 "Bruised"
        remove stunt Tough
        expect Ines tracks.physical.boxes 5
        expect Ines consequences.mild_2 Bruised
        recover Ines mild_2
    """)
    assert "mild_2" not in crypt.show("Ines", "consequences")


def test_an_npcs_given_stress_stays_fixed(crypt):
    crypt.play("npc Rat stress 1\nRat: trait physique 4\nexpect Rat tracks.physical.boxes 1")


def test_a_stunt_with_its_own_price_takes_no_free_place_and_is_refunded(crypt):
    crypt.play("""
        Ines: stunt Flight text "Wings." refresh 2
        Ines: stunt A
        Ines: stunt B
        Ines: stunt C
        expect Ines refresh 1
        refuse Ines: stunt D
        session end
        Ines: advance stunt Flight text "Gliding." refresh 1
        expect Ines refresh 2
        remove stunt Flight
        expect Ines refresh 3
    """)
    crypt.refusal("stunt Gift refresh 0", by="Bo", kind=fatelog.NotAllowed)


@pytest.mark.parametrize("typed", ["lore", "provoke"])
def test_a_lent_trait_rolls_its_own_rating_and_acts_as_the_other(crypt, typed):
    crypt.play(f"""
        Ines: stunt Hex to attack with lore as provoke
        Ines: attack Ghoul with {typed} stunt Hex dice 0000
        expect roll total 3
        expect roll harm mental
        refuse Ghoul: defend with athletics
    """)


def test_several_stunts_count_on_one_roll_and_each_is_paid_for_once(crypt):
    crypt.play("""
        Rolf: stunt Heavy +2 to attack costs 1
        Rolf: stunt Sure +1 to attack with fight
        Rolf: stunt Dodge +2 to defend
        refuse Rolf: attack Ghoul with fight stunt Sure,Dodge
        Rolf: attack Ghoul with fight stunt Heavy dice 0000
        Rolf: amend stunt Heavy,Sure
        expect roll total 6
        expect Rolf fate_points 2
    """)
    crypt.refusal("Rolf: amend stunt Sure,Sure", kind=fatelog.Malformed)


def test_the_tables_pool_is_for_player_characters_and_the_gms_for_npcs(crypt):
    crypt.play("""
        house pools.hope {"start": 2, "most": 3, "holder": "table", "refills": "scene"}
        house pools.doom {"start": 1, "holder": "gm"}
        Ghoul: stunt Howl costs 1 from doom
        Ghoul: use Howl
        Ines: spend 1 hope
        Rolf: spend 1 hope
        expect table pools {"hope": 0, "doom": 0}
        expect Ines pools {}
        give gm 2 doom
        give table 1 hope
        refuse give table 3 hope
        refuse give table 1
        refuse Ines: spend 1 doom
        refuse Ghoul: spend 1 hope
        refuse house pools.doom.holder "each"
        scene "The Stairs"
        expect table pools {"hope": 2, "doom": 2}
    """)
