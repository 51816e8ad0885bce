"""Each other rule set's main loop, by pointing. The page knows none of them."""

import pytest
from playwright.sync_api import expect

from fatelog.engine.registry import registry


def test_condensed_a_mental_attack_is_defended_and_absorbed(room):
    table = room.game("condensed", 'pc Ines will 2\nseat Ana plays Ines\nscene "Attic"\nnpc Ghost provoke 4')
    table.play("conflict Ghost vs Ines")
    gm, ana = room.sit(), room.sit("Ana")
    gm.way("Ghost must", "Attack…").click()
    gm.choose("Target", "Ines")
    gm.choose("With", "Provoke")
    gm.submit()
    ana.settle("Ines must defend", "Defend with will")
    ana.settle("or stand", "Stand")
    gm.settle("resolve", "Resolve")
    ana.settle("Ines must absorb 2", "Absorb")
    assert table.show("Ines", "tracks.mental.marked") == [1, 2]
    expect(gm.panel("Ines").locator(".box.marked")).to_have_count(2)


def test_fatekit_initiative_an_attack_and_a_consequence(room):
    given = 'pc Ada guns 3 alertness 2 athletics 1\nnpc Marshal guns 3\nseat Ana plays Ada\nscene "Train"'
    table = room.game("fatekit", given)
    table.play("conflict Ada vs Marshal type physical")
    gm, ana = room.sit(), room.sit("Ana")
    room.rig("----")
    ana.settle("Ada must", "Initiative")
    gm.tap("Marshal", "Guns")
    gm.choose("Action", "Attack")
    gm.choose("Target", "Ada")
    gm.submit()
    ana.settle("Ada must defend", "Defend with athletics")
    ana.settle("Ada must", "Consequence moderate")
    gm.settle("resolve", "Resolve")
    assert table.show("Ada", "status") == "active"
    expect(gm.panel("Ada")).to_contain_text(table.show("Ada", "consequences.moderate"))


def test_edge_a_check_an_award_and_a_downtime_with_upkeep(room):
    given = """
        pc Odile body 2 wits 3 spirit 2 presence 2 stealth 2 deception 2 insight 1 craft 1
        Odile: asset "Boathouse" minor
        seat Ana plays Odile
        session start
        scene "The Toll Bridge"
    """
    table = room.game("edge", given)
    gm, ana = room.sit(), room.sit("Ana")
    earned = table.show("Odile", "xp.earned")
    room.rig([8, 7, 6, 2, 1])
    ana.tap("Odile", "Stealth")
    ana.choose("With", "Wits")
    ana.fill("DV", "3")
    expect(ana.dialog.get_by_role("region", name="Odds")).to_contain_text("%")
    ana.submit()
    ana.settle("Odile must", "Resolve")
    assert table.show("roll", "successes") == 3
    expect(gm.panel("The Toll Bridge")).to_contain_text("1Story Beats")

    gm.act("Award XP to all")
    gm.fill("XP", "2")
    gm.fill("For", "attendance")
    gm.submit()
    expect(ana.panel("Odile").get_by_role("button", name=f"XP earned {earned + 2}: why?")).to_be_visible()
    gm.act("End the session")
    gm.submit()
    gm.act("Begin a downtime")
    gm.fill("How long", "7")
    gm.submit()
    ana.settle("Odile must keep up", "Upkeep Boathouse efficient")
    expect(ana.prompt).not_to_contain_text("Odile must keep up")


def test_pool_a_whole_round(room):
    given = """
        pc Brenna strength 55 endurance 26 vitality 12 axes 48 attacks axes+strength damage 2d6
        npc Troll strength 20 endurance 5 vitality 90 hidden
        seat Ana plays Brenna
        scene "The Ford"
        conflict Brenna vs Troll
    """
    table = room.game("pool", given)
    gm, ana = room.sit(), room.sit("Ana")
    ana.settle("Brenna must roll initiative", "Initiative")
    gm.settle("The GM must", "Roll all")
    ana.settle("Brenna must declare", "Intend attack Troll")
    gm.settle("Troll must declare", "Intend wait")
    room.rig("++++")
    ana.settle("Brenna must roll the attack", "Act")
    gm.settle("Troll must defend", "Defend")
    gm.settle("The GM must resolve", "Resolve")
    ana.settle("Brenna must roll damage", "Damage")
    hp = table.show("Troll", "hp")
    assert hp["current"] < hp["max"]
    expect(gm.panel("Troll").locator(".gauge").first).to_contain_text(f"{hp['current']} / {hp['max']}")
    expect(ana.panel("Troll").locator(".gauge")).to_have_count(0)


@pytest.mark.parametrize("rules", registry.rule_files)
def test_every_open_command_has_a_form_whose_controls_are_all_labelled(room, rules):
    room.game(rules, 'pc Hero\nscene "Here"\nnpc Foe')
    gm = room.sit()
    # In the page, since there are hundreds of clicks.
    forms = gm.page.evaluate("""async () => {
      const { state } = await import("/static/server/state.js");
      const { openOffer } = await import("/static/commands/palette.js");
      return state.menu.commands.map((offer) => {
        openOffer(offer);
        for (let add; (add = document.querySelector("dialog button.option")); ) add.click();
        const drawn = (field) => document.querySelector(`dialog :is([data-field=${field.name}], [name=${field.name}])`);
        const controls = [...document.querySelectorAll("dialog :is(input, select)")];
        const nameless = controls.filter((each) => !each.labels.length && !each.ariaLabel);
        return [offer.verb, offer.fields.filter((field) => !drawn(field)).length + nameless.length];
      });
    }""")
    assert len(forms) > 20
    assert [verb for verb, faults in forms if faults] == []
