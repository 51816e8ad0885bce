"""Extras and obstacles."""

import pytest

import fatelog
from support.transfer import played_back


@pytest.fixture
def ship(crypt):
    crypt.play("""
        extra Gull of Ines sail 2 guns 3 weapon 1
        Gull: aspect "Leaky"
    """)
    return crypt


def test_a_roll_takes_the_extras_rating_whether_or_not_the_line_names_it(ship):
    for using in ("using Gull", ""):
        ship.send(f"overcome with sail {using} vs 0 dice 0000", by="Ana")
        assert (ship.show("roll", "total"), ship.show("roll", "using")) == (2, "Gull")
        ship.send("resolve")


def test_two_extras_with_one_trait_must_be_told_apart(ship):
    ship.play("extra Tern of Ines sail 4")
    ship.refusal("Ines: overcome with sail vs 0", kind=fatelog.Ambiguous)
    ship.play("Ines: overcome with sail using Tern vs 0 dice 0000\nexpect roll total 4")


def test_an_extra_without_the_trait_lends_only_its_weapon(ship):
    ship.play("""
        extra Maul of Rolf weapon 3
        Rolf: attack Ghoul with fight using Maul vs 2 dice 0000
        resolve
        expect Ghoul hit 4
    """)
    assert ship.refusal("Rolf: overcome with sail using Maul vs 0").code == "unknown_trait"


def test_an_extra_serves_its_owners_side_until_it_is_handed_over(ship):
    ship.play("Rolf: overcome with guns vs 0")
    assert ship.refusal("Ghoul: overcome with guns vs 0").code == "not_their_extra"
    ship.refusal("hand Gull to Rolf", by="Bo", kind=fatelog.NotAllowed)
    ship.send("hand Gull to Ghoul", by="Ana")
    ship.play('Ghoul: overcome with guns vs 0\nexpect Ghoul extras ["Gull"]\nexpect Gull owner Ghoul')


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Gull: attack Ghoul with guns", "no_turn"),
        ("conflict Gull vs Ghoul", "no_turn"),
        ("Rolf: overcome with lore vs 1 help Gull", "no_turn"),
        ("Gull: spend 1", "no_fate_points"),
        ("give Gull 1", "no_fate_points"),
        ("compel Gull Leaky", "no_fate_points"),
        ("hand Rolf to Ines", "not_an_extra"),
        ("Ines: overcome with lore using Rolf vs 1", "not_an_extra"),
    ],
)
def test_an_extra_has_no_turn_and_no_fate_points(ship, line, code):
    assert ship.refusal(line).code == code


def test_the_owners_player_defends_and_absorbs_for_an_extra_even_on_autopilot(ship):
    ship.play("house npc_autopilot true\nconflict Ghoul vs Ines\nGhoul: attack Gull with fight dice ++00")
    (debt,) = [each for each in ship.seen_by("Ana").owed() if each.blocking]
    assert (debt.player, debt.yours) == ("Ana", True)
    ship.refusal("Gull: defend with sail", by="Bo", kind=fatelog.NotAllowed)
    ship.send("Gull: defend with sail dice 0000", by="Ana")
    ship.send("resolve")
    ship.send('Gull: absorb mild "Holed"', by="Ana")
    assert ship.show("Gull", "consequences.mild") == "Holed"


def test_any_player_acts_for_the_partys_extra_but_none_rates_it(ship):
    ship.play("hand Gull to party")
    ship.send('Gull: aspect "Home"', by="Bo")
    for line in ("Gull: trait guns 9", "Gull: stunt Ram +2 to attack", "Gull: scale 1"):
        ship.refusal(line, by="Bo", kind=fatelog.NotAllowed)


def test_a_hostile_invoke_of_an_extras_aspect_pays_its_owner(ship):
    ship.play("""
        Ghoul: attack Gull with shoot
        Ghoul: invoke Leaky
        expect Ines promised_fate_points 1
    """)


def test_an_extra_goes_where_its_owner_goes_and_outlives_them(ship):
    ship.play('scene "Quay"')
    assert "Gull" in ship.show("table", "cast")
    ship.play("retire Ines\nexpect Gull owner party")


def test_an_extras_stunt_is_paid_for_by_whoever_uses_it(ship):
    ship.play("""
        Gull: stunt Smoke text "Vanish." costs 1 once scene
        Rolf: use Smoke
        expect Rolf fate_points 2
        refuse Ines: use Smoke
    """)


def test_a_hidden_extras_traits_stay_secret(crypt):
    crypt.play("extra Idol of Ghoul curse 4 hidden\nGhoul: attack Rolf with curse dice 0000")
    assert "curse" not in " ".join(entry.text for entry in crypt.seen_by("Ana").log()).lower()
    played_back(crypt.campaign)


def test_a_hazard_takes_turns_by_its_rating_and_cannot_be_attacked(crypt):
    crypt.play('house turn_order "by_skill"\nhazard Flames 4 weapon 2\nconflict Rolf vs Ghoul Flames')
    assert crypt.show("conflict", "order") == ["Flames", "Ghoul", "Rolf"]
    crypt.play("Flames: pass\nGhoul: pass")
    refusal = crypt.refusal("Rolf: attack Flames with fight")
    crypt.send(refusal.remedies[0].line)
    assert (refusal.code, crypt.show("roll", "opposition")) == ("obstacle", 4)


@pytest.mark.parametrize(("weapon", "hit"), [(0, 0), (3, 2)])
def test_only_a_block_with_a_weapon_hurts_whoever_fails_against_it(crypt, weapon, hit):
    crypt.play(f"block Moat 5 weapon {weapon}\nRolf: overcome with athletics vs Moat dice 0000\nresolve")
    assert crypt.show("Rolf", "hit") == hit


@pytest.mark.parametrize(("rating", "half"), [(0, 1), (1, 1), (3, 1), (4, 2)])
def test_a_block_is_half_a_weapon_or_half_an_armor_and_never_less_than_one(crypt, rating, half):
    crypt.play(f"""
        block Spikes {rating} weapon {rating}
        Rolf: attack Ghoul with fight using Spikes vs 2 dice 0000
        resolve
        expect Ghoul hit {1 + half}
        Rolf: attack Ines with fight dice ++++
        Ines: defend with athletics using Spikes dice 0000
        resolve
        expect Ines hit {4 - half}
    """)


def test_an_extra_takes_its_armor_in_either_spelling(crypt):
    crypt.play("extra Mail armour 2\nextra Plate armor 3\nexpect Mail armor 2\nexpect Plate armor 3")


def test_a_hazard_does_not_concede(crypt):
    crypt.play("hazard Flames 4\nconflict Rolf vs Ghoul Flames")
    assert crypt.refusal("Flames: concede").remedies[0].line == "leave Flames"


def test_whoever_steers_defends_with_any_trait_and_the_extra_takes_the_hit(ship):
    ship.play("Ghoul: attack Gull with shoot dice 0000")
    ship.send("defend for Gull with drive dice 0000", by="Ana")
    ship.play("resolve\nexpect Gull hit 2\nexpect Ines hit 0")
