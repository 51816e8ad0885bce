import pytest

from fatelog.engine.simulation.readable import all_that_is_readable
from support.table import Table


def test_there_is_no_skill_array_and_each_skill_has_trappings():
    table = Table("fatekit", "pc Cy guns 5 lore 5\nrefuse pc Di juggling 1")
    assert table.show("Cy", "trappings.guns") == ["shooting", "covering fire"]


def test_each_stunt_costs_a_refresh_down_to_one(prep):
    for refresh in (4, 3, 2, 1):
        prep.play(
            f"Ada: stunt S{refresh} +1 with guns\nexpect Ada refresh {refresh}\nexpect Ada fate_points {refresh}"
        )
    assert prep.refusal("Ada: stunt More +1 with guns").code == "refresh"


def test_a_stunt_gives_a_skill_another_trapping(prep):
    prep.play(
        'Bo: stunt Hurl +1 with might trapping "throwing"\nBo: attack Thug with might stunt Hurl dice 0000'
    )
    assert (prep.show("roll", "total"), prep.show("Bo", "trappings.might")[-1]) == (5, "throwing")


def test_a_stunt_gives_another_mild_consequence(prep):
    prep.play("Bo: stunt Tough consequence\nThug: attack Bo with guns\nBo: defend with athletics dice --00")
    prep.play("Bo: consequence mild Cut\nBo: consequence mild_2 Bruise\nexpect roll opposition 3")


@pytest.mark.parametrize(
    ("terms", "fits", "total", "unfit"),
    [
        ("+1 to attack with guns", "attack Thug with guns", 4, "engage with guns"),
        ("+1 with guns,athletics", "sprint Yard with athletics", 3, "engage with lore"),
        ("+2 to engage with engineering", "engage with engineering", 4, "block attack with engineering"),
    ],
)
def test_a_stunt_adds_its_bonus_where_it_applies(yard, terms, fits, total, unfit):
    yard.play(f"Ada: stunt Knack {terms}")
    assert yard.refusal(f"Ada: {unfit} stunt Knack").code == "stunt_unfit"
    yard.play(f"Ada: {fits} stunt Knack dice 0000\nexpect roll total {total}")


def test_a_stunt_spends_a_point_for_an_effect_or_has_no_mechanics_or_brings_an_aspect(yard):
    yard.play("""
        Ada: stunt Blink text "Step through a wall" costs 1
        Ada: stunt Gift text "Can learn magic" aspect "Touched"
        Ada: use Blink
        Ada: use Gift
        expect Ada fate_points 4
        expect Ada aspects ["Owes Everyone", "Touched"]
    """)


def test_gear_costs_its_stunts_and_starting_gear_the_sum_of_resource_skills(prep):
    prep.play("Ada: gear Rifle stunts range,range,burn,bonus\nexpect Ada gear.Rifle.cost 4")
    assert prep.refusal("Ada: gear Drone stunts range,area,burn,bonus").code == "budget"
    assert prep.refusal("Ada: gear Rope").code == "no_stunts"
    prep.play("Ada: gear Drone stunts range,area\nsession start")
    assert prep.refusal("Ada: gear Knife stunts burn").code == "in_play"


@pytest.mark.parametrize(("cost", "aspects"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (7, 3)])
def test_dearer_gear_carries_more_aspects(prep, cost, aspects):
    gear = f"Ada: gear Rig stunts {','.join(['bonus'] * cost)} aspects {','.join('ABC'[:aspects])}"
    assert prep.refusal(f"{gear},Z").code == "gear_aspects"
    prep.play(gear)
    assert prep.show("Ada", "gear.Rig.aspects") == list("ABC"[:aspects])


def test_gear_in_use_lends_its_bonuses_trapping_and_consequence(prep):
    prep.play(
        "Ada: gear Suit stunts bonus,specialty,trapping,consequence\nexpect Ada consequences.mild_2 null"
    )
    prep.play("Ada: attack Thug with engineering using Suit dice 0000\nexpect roll total 3")


def test_a_range_stunt_adds_two_zones(yard):
    yard.play("Thug: gear Rifle stunts range\nplace Ada Roof\nplace Bo Loft")
    assert yard.refusal("Thug: attack Ada with guns using Rifle").code == "out_of_range"
    assert yard.refusal("Thug: attack Bo with guns").code == "out_of_range"
    yard.play("Thug: attack Bo with guns using Rifle")


@pytest.mark.parametrize(("how", "total"), [("", 5), ("stunt", 7)])
def test_burning_adds_two_or_with_its_stunt_four(prep, how, total):
    prep.play(f"Ada: gear Kit stunts burn\nAda: engage with guns dice 0000\nAda: burn Kit {how}")
    prep.play(f"expect roll total {total}\nexpect Ada gear.Kit.burned true")


def test_burned_gear_gives_nothing(prep):
    prep.play("Ada: gear Kit stunts bonus,consequence aspects Handy\nAda: engage with guns dice 0000")
    assert prep.refusal("Ada: burn Kit stunt").code == "no_such_stunt"
    prep.play("Ada: burn Kit")
    assert {prep.refusal(line).code for line in ("Ada: burn Kit", "Ada: invoke Handy")} == {"burned"}
    prep.play("resolve")
    assert prep.refusal("Ada: engage with guns using Kit").code == "burned"
    assert "mild_2" not in prep.show("Ada", "consequences")


@pytest.mark.parametrize(("pay", "points", "burned"), [("", 4, "false"), ("burn", 5, "true")])
@pytest.mark.parametrize("use", ["activate Bomb", "attack Thug with guns using Bomb area"])
def test_an_area_or_special_effect_costs_a_point_or_the_gear(prep, use, pay, points, burned):
    prep.play(f"Ada: gear Bomb stunts area,effect\nAda: {use} {pay}")
    prep.play(f"expect Ada fate_points {points}\nexpect Ada gear.Bomb.burned {burned}")


def test_everyone_else_in_the_zone_defends_separately_against_an_area(prep):
    prep.play("""
        Ada: gear Bomb stunts area
        npc Imp
        zones Gate Yard
        place Thug Yard
        place Bo Yard
        Ada: attack Thug with guns using Bomb area dice 0000
        Thug: defend with athletics
        refuse resolve
        refuse Imp: defend with athletics
        Bo: defend with fighting dice 0000
        resolve
        expect Thug status taken_out
        expect Bo status active
    """)


def test_acquiring_is_a_defence_against_the_cost_with_a_resource_skill(yard):
    assert yard.refusal("Ada: acquire Rifle stunts range with guns").code == "wrong_trait"
    yard.play("Ada: acquire Rifle stunts range,burn,bonus with contacts dice 0000")
    yard.play("expect roll total 3\nexpect roll opposition 3\nresolve\nexpect Ada gear.Rifle.cost 3")


def test_a_buyer_cannot_back_down_and_with_nothing_left_the_purchase_fails(prep):
    prep.play(
        "Ada: gear Watch stunts burn\nAda: acquire Ship stunts range with resources bonus -20 dice 0000"
    )
    for _ in ("mild", "moderate", "severe", "Watch"):
        assert prep.refusal("resolve").code == "unpaid"
        prep.play(prep.campaign.owed()[0].lines[0])
    prep.play("expect roll shifts 3\nresolve\nexpect Ada consequences.extreme null")
    assert list(prep.show("Ada", "gear")) == ["Watch"]


@pytest.mark.parametrize("line", ["repair Kit with engineering", "acquire Kit with resources"])
def test_burned_gear_is_repaired_or_bought_again_against_its_cost(prep, line):
    prep.play("Ada: gear Kit stunts burn,bonus")
    assert prep.refusal(f"Ada: {line}").code == "intact"
    prep.play("Ada: engage with guns dice 0000\nAda: burn Kit\nresolve")
    assert prep.refusal("Ada: repair Kit with resources").code == "wrong_trait"
    prep.play(f"Ada: {line} dice 0000\nexpect roll total 2\nresolve\nexpect Ada gear.Kit.burned false")


@pytest.mark.parametrize(
    ("advance", "path", "value"),
    [("swap guns athletics", "traits.guns", 2), ("aspect Owes Solvent", "aspects", ["Solvent"])],
)
def test_a_session_allows_an_aspect_or_a_swap_of_neighbouring_skills(yard, advance, path, value):
    yard.play(f"refuse Ada: advance {advance}\nsession end\nrefuse Ada: advance refresh")
    assert yard.refusal("Ada: advance swap resources athletics").code == "swap"
    yard.play(f"Ada: advance {advance}\nrefuse Ada: advance swap guns resources")
    assert yard.show("Ada", path) == value


@pytest.mark.parametrize(
    ("advance", "path", "value"),
    [("refresh", "refresh", 6), ("skill lore", "traits.lore", 1), ("skill resources", "traits.resources", 5)],
)
def test_a_scenario_allows_a_refresh_a_new_skill_or_a_better_one(yard, advance, path, value):
    yard.play(f"scenario end\nAda: advance {advance}\nexpect Ada {path} {value}\nrefuse Ada: advance refresh")
    assert yard.refusal("Ada: trait stealth 3").code == "rated"


def test_adjust_reaches_spin_and_gear(prep):
    prep.play('Ada: gear Kit stunts burn\nadjust Ada spin +2 because "owed"\nexpect Ada spin 2')
    prep.play('adjust Ada gear.Kit.burned true because "dropped"\nexpect Ada gear.Kit.burned true')


def test_a_house_has_its_own_skills_and_types_of_conflict(prep):
    prep.play("""
        house conflicts ["physical", "social", "mental", "astral"]
        house skills.sorcery {"attacks": ["astral"], "defends": ["astral"]}
        Ada: attack Thug with sorcery dice 0000
        expect roll harm astral
    """)
    assert prep.refusal("house skills.might false").code == "stranded"
    assert prep.refusal('house skills.sorcery.defends ["astrl"]').code == "contradictory_settings"


def test_a_hidden_npcs_gear_stays_secret_until_its_sheet_is_revealed():
    script = """
        pc Ada
        seat Ana plays Ada
        npc Boss guns 2 lore {0} hidden
        Boss: gear {1} stunts bonus,{2} aspects {1}ish
        Boss: attack Ada with guns using {1}
        Boss: invoke {1}ish
        Boss: burn {1}
    """
    one, two = (
        Table("fatekit", script.format(*secrets))
        for secrets in ((1, "Cane", "range"), (4, "Ring", "consequence"))
    )
    assert all_that_is_readable(one.seen_by("Ana")) == all_that_is_readable(two.seen_by("Ana"))
    one.play("reveal Boss")
    assert one.show("Boss", by="Ana") == one.show("Boss")
