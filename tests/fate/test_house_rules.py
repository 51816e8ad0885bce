import re
from pathlib import Path

import pytest

import fatelog
from support.table import Table

ROOT = Path(__file__).parents[2]


def house(tmp_path, text):
    (path := tmp_path / "house.toml").write_text(text, "utf-8")
    return Table(path)


def test_the_guides_example_plays(tmp_path):
    page = (ROOT / "docs/house-rules.md").read_text("utf-8")
    rules, game = (re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("toml", "fate"))
    assert rules == (ROOT / "examples/my-table.toml").read_text("utf-8")
    table = house(tmp_path, rules)
    table.play(game)
    assert table.show("Vex", "consequences.warrant") == "Wanted on Ceres"


def test_core_has_condenseds_skills_without_academics():
    core, condensed = (Table(rules, "pc A").show("A", "traits") for rules in ("core", "condensed"))
    assert (len(condensed), set(condensed) ^ set(core)) == (19, {"academics"})


@pytest.mark.parametrize(
    ("rating", "boxes", "slots"), [(0, 2, 3), (1, 3, 3), (2, 3, 3), (3, 4, 3), (5, 4, 4)]
)
def test_core_tracks_follow_their_skill(rating, boxes, slots):
    table = Table(
        "core", f"npc A will {rating}\nexpect A tracks.mental.boxes {boxes}\nexpect A tracks.physical.boxes 2"
    )
    assert len(table.show("A", "consequences")) == slots


def test_core_marks_one_valued_box_has_an_extreme_slot_and_no_cap_on_teamwork():
    table = Table("core", "pc A physique 3 lore 1\nnpc B lore 1 count 3\nhit A 3\nA: absorb")
    table.play("expect A tracks.physical.marked [3]\nexpect A consequences.extreme null")
    table.play("A: overcome with lore vs 0 help B1,B2,B3 dice 0000\nexpect roll total 4")


@pytest.mark.parametrize(
    ("rules", "body", "mind"), [("core", "notice", "empathy"), ("fae", "quick", "careful")]
)
def test_core_and_fae_order_a_conflict_by_the_trait_for_its_type(rules, body, mind):
    table = Table(rules, f"npc A {mind} 1\nnpc B {body} 1")
    table.play('conflict A vs B\nexpect conflict order ["B", "A"]\nconflict end')
    table.play('conflict B vs A type mental\nexpect conflict order ["A", "B"]')


def test_fae_has_sneaky_contests_challenges_no_extreme_slot_and_quicker_recovery():
    table = Table("fae", "pc A sneaky 3\nnpc B\nrefuse pc C earnest 3\nscene One\nA: consequence mild Cut")
    table.play("contest Race A vs B\nchallenge Heist sneaky\nscene end\nexpect A recovery.mild.due true")
    assert list(table.show("A", "consequences")) == ["mild", "moderate", "severe"]


def test_a_pool_is_given_spent_capped_and_refilled(gate):
    gate.play("""
        house pools.mana {"start": 2, "most": 3, "refills": "scene"}
        Mira: stunt Spark +2 costs 2 from mana
        Mira: overcome with quick vs 9 stunt Spark dice 0000
        resolve
        expect Mira pools.mana 0
        expect Mira fate_points 3
        give Jun 1 mana
    """)
    assert gate.refusal("Mira: spend 1 mana").code == "pool_empty"
    assert gate.refusal("give Jun 1 mana").code == "pool_full"
    gate.play('scene "Later"\nexpect Mira pools.mana 2\nexpect Jun pools.mana 3')


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('traits = ["fight"]', "`array` has 10 ratings"),
        ('[tracks.physical]\ntrait = "physiqe"', "Did you mean physique?"),
        ('[attacks.fight]\ndefences = ["dodge"]', "`attacks.fight.defences`"),
        ('[slots.mild]\nharm = "social"', "`slots.mild.harm`"),
        ("[slots.mild]\nshift = 3", "Did you mean shifts?"),
        ("[tracks.Heat]\nboxes = 2", "lower case"),
        ('[tracks.armour]\nboxes = 2\ntakes = ["physical"]', "twice"),
        ("refresh = 0", "`refresh` is below `least_refresh`"),
        ('turn_order = "by_skil"', "Did you mean by_skill?"),
        ("[pools.mana]\nstart = 4\nmost = 3", "`pools.mana.start`"),
    ],
)
def test_a_faulty_rule_file_is_refused_with_its_key(tmp_path, text, named):
    with pytest.raises(fatelog.Malformed) as caught:
        house(tmp_path, f'extends = "condensed"\n{text}')
    assert named in str(caught.value)


@pytest.mark.parametrize(
    ("situation", "change"),
    [
        ("", 'traits ["forceful", "flashy", "quick", "careful", "clever", "sneaky"]'),
        ("Mira: consequence mild Cut", "slots.mild false"),
        ("hit Mira 3\nMira: absorb", "tracks.stress.boxes 2"),
        ("hit Mira 1\nMira: absorb", "tracks.stress false"),
        ("house pools.mana.start 1\ngive Mira 1 mana", "pools.mana false"),
        ("house contests true\ncontest Race Mira vs Oni", "contests false"),
        ("house challenges true\nchallenge Heist quick", "challenges false"),
    ],
)
def test_a_change_that_would_strand_something_in_play_is_refused(gate, situation, change):
    gate.play(situation)
    assert gate.refusal(f"house {change}").code == "stranded"


def test_a_change_holds_from_here_on(gate):
    gate.play("house tracks.stress.boxes 4\nhouse invoke_bonus 3\nexpect Oni tracks.stress.boxes 4")
    gate.play("Mira: overcome with quick vs 1 dice 0000\nMira: invoke Olympic\nexpect roll total 5")


def test_a_change_may_go_right_up_to_what_is_in_play(gate):
    gate.play("""
        hit Mira 2
        Mira: absorb
        house tracks.stress.boxes 2
        refuse house tracks.stress.boxes 1
        house pools.luck {"start": 2}
        give Mira 1 luck
        house pools.luck.most 3
        house pools.luck.start 3
        house least_refresh 3
        expect Mira pools.luck 3
    """)
