"""What a stunt costs, its limits, and what a trapping lends."""

import pytest


@pytest.mark.parametrize(
    ("terms", "price"),
    [
        ("text Gifted aspect Touched", 1),
        ("+1 to attack", 1),
        ("+1 to attack,defend", 2),
        ("+1 with guns,athletics", 1),
        ("+2 to engage with lore,rapport", 2),
        ("+1 with might trapping throwing", 1),
        ("with might,lore trapping throwing", 2),
        ("+1 with guns consequence", 2),
        ('+1 with guns text "When aiming" costs 1', 1),
        ('text "Shrug it off" costs 1 consequence', 2),
        ("+2 to engage with guns trapping ricochets consequence", 3),
    ],
)
def test_each_benefit_costs_a_refresh_which_comes_back_with_its_removal(prep, terms, price):
    prep.send(f"Ada: stunt Knack {terms}")
    assert (prep.show("Ada", "refresh"), prep.show("Ada", "fate_points")) == (5 - price, 5 - price)
    prep.send("remove stunt Knack")
    assert (prep.show("Ada", "refresh"), prep.show("Ada", "fate_points")) == (5, 5)


def test_a_character_who_joins_later_starts_with_the_refresh_that_their_stunts_leave(yard):
    yard.play("pc Cy guns 2\nCy: stunt Knack +1 with guns consequence")
    assert (yard.show("Cy", "refresh"), yard.show("Cy", "fate_points")) == (3, 3)
    yard.play("Cy: engage with guns vs 0 dice 0000\nresolve\nCy: stunt Aim +1 to attack")
    assert (yard.show("Cy", "refresh"), yard.show("Cy", "fate_points")) == (2, 3)


def test_a_stunt_is_refused_whole_if_refresh_cannot_pay_for_every_benefit(prep):
    prep.play("Ada: stunt One +1 with guns consequence")
    dear = "Ada: stunt Two +2 with lore trapping runes consequence"
    assert prep.refusal(dear).code == "refresh"
    prep.play(f'{dear} anyway "a gift"\nexpect Ada refresh 1')


def test_rewriting_a_stunt_reprices_it(prep):
    prep.play(
        'Ada: stunt Knack +1 with guns consequence\nAda: advance stunt Knack +1 with lore anyway "a retcon"'
    )
    assert prep.show("Ada", "refresh") == 4


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ("+2 to attack with guns", "stunt_bonus"),
        ("+2 to engage,defend with athletics", "stunt_bonus"),
        ("+3 with lore", "stunt_bonus"),
        ("+1", "stunt_scope"),
        ("+2 to engage", "stunt_scope"),
        ("+1 with guns,lore,might", "stunt_scope"),
    ],
)
def test_a_benefit_has_limits_that_bind_player_characters_only(prep, terms, code):
    assert prep.refusal(f"Ada: stunt Knack {terms}").code == code
    prep.send(f"Thug: stunt Knack {terms}")


def test_a_two_point_bonus_is_not_claimed_on_an_attack_or_a_defence_even_by_amending(prep):
    prep.play("Bo: stunt Showman +2 with fighting\nBo: attack Thug with fighting")
    assert prep.refusal("Bo: amend stunt Showman").code == "stunt_unfit"
    prep.play("undo\nThug: attack Bo with guns")
    assert prep.refusal("Bo: defend with fighting stunt Showman").code == "stunt_unfit"


USES = {
    "attack": ("", "Bo: attack Thug with lore"),
    "defend": ("Thug: attack Bo with guns", "Bo: defend with lore"),
    "heal": ('Ada: consequence mild Cut anyway "a fall"', "Bo: heal Ada mild with lore"),
    "acquire": ("", "Bo: acquire Rope stunts burn with lore"),
    "initiative": ("conflict Bo vs Thug", "Bo: initiative with lore"),
}


@pytest.mark.parametrize("use", USES)
def test_only_a_fitting_trapping_lends_a_special_effect(yard, use):
    before, line = USES[use]
    yard.play("Bo: stunt Plain +1 with lore\nBo: stunt Sly with lore trapping Hiding")
    yard.play(f"Bo: stunt Magic with lore trapping sorcery\n{before}")
    assert {yard.refusal(f"{line} stunt {each}").code for each in ("Plain", "Sly")} == {"wrong_trait"}
    yard.send(f"{line} stunt Magic")


def test_amending_the_trapping_away_is_refused(yard):
    yard.play("Bo: stunt Plain +1 with lore\nBo: stunt Magic with lore trapping sorcery")
    yard.send("Bo: attack Thug with lore stunt Magic")
    assert yard.refusal("Bo: amend stunt Plain").code == "wrong_trait"


@pytest.mark.parametrize(
    ("trapping", "gear", "furthest", "too_far"),
    [
        ("blades", "", "Gate", "Yard"),
        ("throwing", "", "Yard", "Shed"),
        ("throwing", "using Sling", "Loft", "Roof"),
    ],
)
def test_a_trapping_attacks_within_its_range(yard, trapping, gear, furthest, too_far):
    yard.play(f'Bo: stunt Knack with might trapping {trapping}\nBo: gear Sling stunts range anyway "found"')
    attack = f"Bo: attack Thug with might stunt Knack {gear}"
    yard.send(f"place Thug {too_far}")
    assert yard.refusal(attack).code == "out_of_range"
    yard.play(f"place Thug {furthest}\n{attack}")


def test_a_listed_trapping_lends_only_its_own_kind_of_attack(yard):
    yard.play("Bo: stunt Loom with might trapping threats\nplace Thug Roof")
    assert yard.refusal("Bo: attack Thug with might stunt Loom type physical").code == "wrong_trait"
    yard.play("Bo: attack Thug with might stunt Loom\nexpect roll harm social")
