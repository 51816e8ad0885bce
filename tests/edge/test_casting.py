"""Spells, their backlash, and a Position fixed for the next action."""

import pytest


@pytest.fixture
def sera(scene):
    scene.send("pc Sera template caster")
    scene.send("Sera: ready")
    return scene


@pytest.mark.parametrize("tags", ["fire strike", "Fire, Strike", "[FIRE][STRIKE]", "fire+strike fire"])
def test_a_spell_is_its_tags_on_wits_and_arcana_against_dv_3(sera, tags):
    assert "casts [FIRE][STRIKE] with Wits 4 + Arcana 2" in sera.send(f"Sera: cast {tags}").text
    assert (sera.show("roll", "tags"), sera.show("roll", "dv")) == (["fire", "strike"], 3)


@pytest.mark.parametrize("tags", ["[]", "fire 3"])
def test_tags_are_words(sera, tags):
    assert sera.refusal(f"Sera: cast {tags}").code == "bad_tags"


def test_house_rules_price_tags_and_keep_casting_to_a_talent(sera):
    sera.play("""
        house casting.dv 1
        house casting.dv_per_tag 1
        house casting.talent Spellcraft
        refuse Bran: cast fire
        Sera: cast ice wall area with spirit+lore
        expect roll dv 4
        expect roll pool 5
    """)


def test_the_texts_backlash_spends_a_beat_and_makes_the_next_action_desperate(sera):
    sera.play("Sera: cast fire strike dice 10,1,1,7,3,2\nresolve")
    [debt] = sera.campaign.owed()
    assert (debt.character, debt.blocking, "Fire backlash" in debt.text) == (None, False, True)
    sera.play(f"""
        {debt.lines[-1]}
        expect table story_beats 1
        Sera: check with wits dice 7,7,2,2,3
        expect roll position desperate
        resolve
        Sera: check with wits
        expect roll position controlled
        refuse backlash Sera
    """)


def test_only_a_spell_with_a_1_has_a_backlash_and_it_passes_with_the_scene(sera):
    sera.play("Sera: cast fire dice 2,2,2,2,2,2\nresolve\nSera: check with presence dice 1\nresolve")
    assert sera.campaign.owed() == ()
    sera.play("Sera: cast fire dice 1,2,2,2,2,2\nresolve\nscene end")
    assert sera.campaign.owed() == ()


def test_a_fixed_position_waits_for_an_action_and_yields_only_to_a_boon_or_the_gm(scene):
    scene.play("""
        position Bran desperate because "The flash"
        Lyra: check with wits against Bran
        Bran: oppose with body
        expect roll opposition.position controlled
        resolve
        give Bran 1
    """)
    assert scene.refusal("Bran: check with body position dominant").code == "position_fixed"
    assert scene.refusal("position Bran controlled", by="Pia").code == "gm_only"
    assert "desperate" in scene.campaign.do("odds Bran: check with body").text
    scene.play("Bran: check with body boon\nexpect roll position controlled\nexpect Bran next_position null")


@pytest.mark.parametrize("line", ["position Bran controlled", "scene Next"])
def test_a_fixed_position_is_lifted_by_the_gm_or_the_scenes_end(scene, line):
    scene.play(f"position Bran desperate\nexpect Bran next_position desperate\n{line}")
    assert scene.show("Bran", "next_position") is None
