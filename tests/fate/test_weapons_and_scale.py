"""Weapons, armor and scale: in the hit, in the odds and after a ruling."""

from fractions import Fraction
from itertools import product

import pytest

import fatelog
from support.transfer import bring, notes


def boosts(table):
    return [each["holders"] for each in table.show("table", "aspects") if each["kind"] == "boost"]


@pytest.mark.parametrize(
    ("shifts", "weapon", "armor", "ending", "hit", "boost"),
    [
        (-1, 4, 0, "", 0, False),
        (0, 2, 0, "", 2, False),
        (0, 2, 2, "", 0, True),
        (1, 0, 3, "", 0, True),
        (2, 2, 1, "", 3, False),
        (3, 2, 0, "trade Edge", 4, True),
        (3, 0, 2, "trade Edge", 0, True),
    ],
)
def test_a_weapon_adds_to_a_hit_and_armor_takes_from_it(crypt, shifts, weapon, armor, ending, hit, boost):
    crypt.play(f"""
        Rolf: weapon {weapon}
        Ghoul: armour {armor}
        Rolf: attack Ghoul with fight vs {3 - shifts} dice 0000
        resolve {ending}
    """)
    assert (crypt.show("Ghoul", "hit"), boosts(crypt)) == (hit, [["Rolf"]] if boost else [])


@pytest.mark.parametrize(
    ("line", "hit"), [("fight", 4), ("fight weapon 0", 2), ("provoke", 2), ("provoke weapon 1", 3)]
)
def test_a_sheets_ratings_are_physical_and_a_rolls_own_weapon_always_counts(crypt, line, hit):
    crypt.play(f"Rolf: weapon 2\nGhoul: armor 1\nRolf: attack Ghoul with {line} vs 0 dice 0000\nresolve")
    assert crypt.show("Ghoul", "hit") == hit


def test_a_player_sets_a_modest_rating_but_not_once_the_dice_are_down(crypt):
    crypt.send("weapon 2", by="Bo")
    crypt.refusal("weapon 5", by="Bo", kind=fatelog.NotAllowed)
    crypt.refusal("attack Ghoul with fight weapon 5", by="Bo", kind=fatelog.NotAllowed)
    crypt.send("Ghoul: attack Rolf with fight")
    crypt.refusal("armor 2", by="Bo", kind=fatelog.NotAllowed)


def test_a_ruling_on_a_weapon_changes_the_later_hit(crypt):
    crypt.play("""
        Rolf: weapon 2 @sword
        Rolf: attack Ghoul with fight vs 2 dice 0000
        resolve
        Ghoul: absorb
        expect Ghoul tracks.physical.marked [1, 2, 3]
        overrule @sword because "it was left at the inn"
        expect Ghoul tracks.physical.marked [1]
    """)


@pytest.mark.parametrize(
    ("use", "dice", "shifts"),
    [("", "0000", 3), ("scale none", "0000", 1), ("scale after", "0000", 5), ("scale after", "-000", 0)],
)
def test_two_levels_of_scale_add_two_before_or_four_after_a_success(crypt, use, dice, shifts):
    crypt.play(f"""
        Rolf: scale 3
        Ghoul: scale 1
        Rolf: attack Ghoul with fight {use} dice {dice}
        Ghoul: defend with fight dice 0000
        resolve
    """)
    assert (crypt.show("roll", "shifts"), crypt.show("roll", "opposition")) == (shifts, 2)
    assert crypt.show("Ghoul", "hit") == shifts


def test_scale_can_give_free_invokes_and_counts_on_a_defence(crypt):
    crypt.play("""
        Ghoul: scale 2
        Ghoul: advantage Cowed on Rolf with provoke scale invokes dice +000
        Rolf: defend with will dice 0000
        resolve
        expect aspect Cowed free_invokes 3
        refuse Ghoul: attack Rolf with fight scale invokes
        Rolf: attack Ghoul with fight dice 0000
        Ghoul: defend with fight dice 0000
        expect roll opposition 4
    """)


@pytest.mark.parametrize(
    ("given", "use", "edge", "late"),
    [
        ("", "", 1, 0),
        ("Ghoul: scale 2", "", -1, 0),
        ("Rolf: scale 1", "", 2, 0),
        ("Rolf: scale 1", "scale after", 1, 2),
    ],
)
def test_the_odds_of_each_size_of_hit_match_a_count_of_every_throw(crypt, given, use, edge, late):
    crypt.play(f"Rolf: weapon 2\nGhoul: armor 1\n{given}")
    counted = {}
    for dice in product((-1, 0, 1), repeat=8):
        lead = edge + sum(dice)
        size = 0 if lead < 0 else lead + (late if lead else 0) + 2 - 1
        counted[size] = counted.get(size, 0) + Fraction(1, 3**8)
    hits = crypt.campaign.odds(f"Rolf: attack Ghoul with fight {use}").cases[1]
    assert "Weapon:2 and Armor:1" in hits.label
    sizes = {
        0 if each.outcome == "no hit" else int(each.outcome.split()[0]): each.exactly for each in hits.chances
    }
    assert sizes == counted


def test_unarmed_odds_have_no_case_for_the_hit(crypt):
    assert len(crypt.campaign.odds("Rolf: attack Ghoul with fight").cases) == 1


def test_a_defenders_odds_count_their_armor(crypt):
    crypt.play("Rolf: armor 4\nGhoul: attack Rolf with fight dice +000")
    (only,) = crypt.campaign.odds("Rolf: defend with fight").cases[1].chances
    assert (only.outcome, only.exactly) == ("no hit", 1)


def test_a_weapon_column_that_holds_a_word_is_kept_as_a_note(crypt):
    bring(crypt.campaign, "name,fight,weapon,armour\nUlla,4,Sabre,2")
    assert (crypt.show("Ulla", "weapon"), crypt.show("Ulla", "armor")) == (0, 2)
    assert notes(crypt.campaign) == ["Ulla, weapon: Sabre"]
