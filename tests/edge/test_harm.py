import pytest


@pytest.mark.parametrize(
    ("fatigue", "asked", "position", "pool"),
    [
        (1, "dominant", "controlled", 5),
        (1, "controlled", "desperate", 5),
        (2, "controlled", "desperate", 4),
        (2, "desperate", "desperate", 3),
    ],
)
def test_each_fatigue_lowers_position_and_past_desperate_costs_a_die(scene, fatigue, asked, position, pool):
    scene.play(f"fatigue Bran {fatigue}\nBran: check with body+melee position {asked}")
    assert (scene.show("roll", "position"), scene.show("roll", "pool")) == (position, pool)


@pytest.mark.parametrize(("marked", "harm", "fatigue"), [(2, 0, 2), (3, 1, 0), (7, 2, 1), (100, 3, 1)])
def test_a_full_fatigue_track_is_a_harm_and_clears(scene, marked, harm, fatigue):
    scene.play(f"fatigue Bran {marked}\nexpect Bran harm {harm}\nexpect Bran fatigue {fatigue}")


def test_conditioning_lengthens_the_track(creation):
    creation.play(
        "Bran: talent Conditioning\nfatigue Bran 3\nexpect Bran harm 0\nexpect Bran fatigue_track 4"
    )


@pytest.mark.parametrize("harm", [1, 2])
def test_harm_one_and_two_cost_a_die(scene, harm):
    scene.play(f"hit Bran {harm}\nBran: check with body+melee\nexpect roll pool 4")


def test_only_the_gm_waives_the_die_and_only_at_harm_one(scene):
    scene.send("hit Bran 1")
    assert scene.refusal("check with body unhindered", by="Pia").code == "not_allowed"
    scene.play("Bran: check with body unhindered\nexpect roll pool 3\nresolve")
    scene.play("hit Bran 1\nrefuse Bran: check with body unhindered")


def test_harm_adds_up_and_three_incapacitates_until_healed(scene):
    scene.play("hit Bran 2\nhit Bran 2\nexpect Bran harm 3")
    assert scene.refusal("Bran: check with body").code == "incapacitated"
    scene.play("heal Bran\nexpect Bran harm 2\nBran: check with body")


@pytest.mark.parametrize(
    ("armour", "results"),
    [
        ("light", [(0, 1), (1, 1), (2, 1)]),
        ("medium", [(0, 1), (0, 1), (2, 1)]),
        ("heavy", [(0, 1), (0, 1), (0, 2)]),
    ],
)
def test_armour_turns_harm_into_fatigue(scene, armour, results):
    scene.send(f"Bran: equip Coat armour {armour}")
    for level, result in enumerate(results, 1):
        scene.send(f"hit Bran {level}")
        assert (scene.show("Bran", "harm"), scene.show("Bran", "fatigue")) == result
        scene.send("undo")


def test_harm_that_gets_through_clears_fatigue_first(scene):
    scene.play("Bran: equip Coat armour light\nfatigue Bran 2\nhit Bran 2")
    assert (scene.show("Bran", "harm"), scene.show("Bran", "fatigue")) == (1, 1)


def test_the_last_armour_taken_is_worn_and_a_piercing_blow_ignores_it(scene):
    scene.play("""
        Bran: equip Coat armour light
        Bran: equip Plate armour heavy
        expect Bran armour heavy
        refuse house armour.heavy false
        hit Bran 1 piercing
        expect Bran harm 1
        Bran: drop Plate
        expect Bran armour light
    """)


def test_an_hour_clears_two_fatigue_and_a_night_all(scene):
    scene.play("""
        adjust Bran attributes.body 5 because "a giant"
        fatigue Bran 3
        Bran: rest hour
        expect Bran fatigue 1
        fatigue Bran 3
        fatigue Lyra
        rest night
        expect Bran fatigue 0
        expect Lyra fatigue 0
    """)


def test_a_player_tires_and_rests_only_their_own_character(scene):
    scene.play("fatigue Lyra")
    scene.send("rest night", by="Pia")
    assert scene.show("Lyra", "fatigue") == 1
    assert scene.refusal("fatigue Lyra", by="Pia").code == "not_allowed"


@pytest.mark.parametrize(("setting", "left"), [("false", 2), ("true", 0)])
def test_a_downtime_clears_fatigue_or_says_that_it_does_not(scene, setting, left):
    scene.play(f"house fatigue.cleared_by_downtime {setting}\nfatigue Bran 2")
    assert ("clears it: Bran has 2." in scene.send("downtime 7 days").text) == bool(left)
    assert scene.show("Bran", "fatigue") == left


def test_one_line_harms_or_tires_several(scene):
    scene.play("hit Bran,Lyra 1\nfatigue Bran,Lyra")
    assert [scene.show(who, what) for who in ("Bran", "Lyra") for what in ("harm", "fatigue")] == [1] * 4


def test_companions_share_a_rest(scene):
    scene.play("fatigue Bran,Lyra\nBran: rest hour with Lyra\nexpect Bran fatigue 0\nexpect Lyra fatigue 0")
