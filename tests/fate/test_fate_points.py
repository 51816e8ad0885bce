import re
from collections import Counter
from pathlib import Path

import pytest

import fatelog
from support.games import MIRA
from support.table import Table

ROLL = "Mira: overcome with quick vs 5 dice 0000"
ROOT = Path(__file__).parents[2]


def test_a_session_raises_points_to_refresh_and_never_lowers_them(gate):
    gate.play("""
        give Jun 2
        Mira: spend 2
        expect Mira fate_points 1
        session end
        session start
        expect Mira fate_points 3
        expect Jun fate_points 5
    """)


def test_points_equal_refresh_before_the_first_session():
    table = Table("accelerated", f'{MIRA}\nexpect Mira fate_points 3\nadjust Mira refresh 5 because "a hero"')
    assert table.show("Mira", "fate_points") == 5


def test_points_never_fall_below_zero(gate):
    for line in ("Mira: spend 4", "give Mira -4", "Oni: spend 3"):
        assert gate.refusal(line).code == "no_fate_points"


def test_npcs_spend_from_a_pool_that_starts_each_scene_at_one_for_each_player_character(gate):
    gate.play("""
        situation Fog
        Oni: overcome with quick vs 5 dice 0000
        Oni: invoke Fog
        expect table gm_fate_points 1
        resolve
        give gm 5
        scene "Later"
        expect table gm_fate_points 2
    """)


def test_an_invoke_is_a_point_spent_and_two_added(gate):
    gate.play(ROLL)
    assert gate.events("Mira: invoke Olympic") == ["FatePointSpent", "AspectInvoked"]
    gate.play("expect roll total 4\nexpect Mira fate_points 2")
    assert gate.show("roll", "invokes") == [
        {"aspect": "Olympic Athlete", "by": "Mira", "free": False, "reroll": False}
    ]


def test_an_invoke_can_reroll_instead(gate):
    gate.play(
        f"{ROLL}\nMira: invoke Olympic reroll dice -000\nexpect roll total 1\nexpect Mira fate_points 2"
    )


def test_an_invoke_needs_a_point(gate):
    gate.play(f"Mira: spend 3\n{ROLL}")
    assert gate.refusal("Mira: invoke Olympic").code == "no_fate_points"


def test_free_invokes_come_first_and_stack_but_an_aspect_is_paid_for_once(gate):
    gate.play(f"""
        situation Fog invokes 2 for Jun
        {ROLL}
        Mira: invoke Fog
        Mira: invoke Fog
        expect Mira fate_points 3
        Mira: invoke Fog
        expect Mira fate_points 2
        expect roll total 8
    """)
    assert gate.refusal("Mira: invoke Fog").code == "invoked"


def test_the_other_sides_free_invoke_is_not_used(gate):
    gate.play(f"situation Fog invokes 1\n{ROLL}\nMira: invoke Fog")
    gate.play("expect Mira fate_points 2\nexpect aspect Fog free_invokes 1")


def test_in_a_conflict_its_sides_decide_whose_a_free_invoke_is(gate):
    gate.play(f"""
        situation Fog invokes 1 for Jun
        situation Rain invokes 1 for Oni
        conflict Mira Oni vs Jun
        {ROLL}
        Mira: invoke Rain
        expect Mira fate_points 3
        Mira: invoke Fog
        expect Mira fate_points 2
    """)


def test_a_boost_is_one_free_invoke_for_its_side_and_then_gone(gate):
    gate.play(f"situation Ours boost for Mira\nsituation Theirs boost\n{ROLL}")
    assert gate.refusal("Mira: invoke Theirs").code == "not_your_boost"
    gate.play("Mira: invoke Ours\nexpect Mira fate_points 3\nexpect roll total 4\nexpect aspect Ours gone")


def test_only_a_lasting_aspect_outlives_its_scene(gate):
    gate.play("situation Fog\nsituation Edge boost\nsituation War lasting invokes 1\nscene end")
    gate.play("expect aspect Fog gone\nexpect aspect Edge gone\nexpect aspect War free_invokes 1")


def test_an_invoke_for_another_is_paid_by_the_invoker(gate):
    gate.play(f"{ROLL}\nJun: invoke Olympic for Mira\nexpect roll total 4")
    gate.play("resolve\nscene end\nexpect Jun fate_points 2\nexpect Mira fate_points 3")


def test_the_gm_invokes_against_a_character_to_raise_a_fixed_difficulty(gate):
    gate.play(f"situation Fog\n{ROLL}\ninvoke Fog against Mira")
    gate.play("expect roll opposition 7\nexpect table gm_fate_points 1")
    assert gate.refusal("invoke Olympic against Mira reroll").code == "no_dice"


def test_a_point_paid_against_an_aspects_owner_reaches_them_when_the_scene_ends(gate):
    gate.play("""
        situation Fog
        Oni: attack Mira with quick dice ----
        Oni: invoke Olympic
        Oni: invoke Fog
        Mira: defend with forceful dice 0000
        resolve
        expect Mira fate_points 3
        scene end
        expect Mira fate_points 4
    """)


def test_an_accepted_compel_gives_a_point_at_once(gate):
    gate.play("compel Mira Olympic")
    assert gate.refusal(ROLL).code == "owes"
    gate.play("Mira: accept\nexpect Mira fate_points 4\nexpect table gm_fate_points 2")


def test_resisting_costs_a_point_and_is_refused_at_none(gate):
    gate.play(
        "Mira: spend 2\ncompel Mira Olympic\nMira: resist\nexpect Mira fate_points 0\ncompel Mira Olympic"
    )
    assert gate.refusal("Mira: resist").code == "no_fate_points"
    assert [line.split()[1] for line in gate.campaign.owed()[0].lines] == ["accept"]


@pytest.mark.parametrize(
    ("answer", "mira", "jun"), [("Mira: accept", 4, 2), ("Mira: resist", 2, 3), ("Jun: withdraw", 3, 3)]
)
def test_a_player_pays_for_a_compel_only_if_it_is_accepted(gate, answer, mira, jun):
    gate.send("compel Mira Olympic", by="Bo")
    gate.play(
        f"{answer}\nexpect Mira fate_points {mira}\nexpect Jun fate_points {jun}\nexpect table compels []"
    )


def test_a_point_on_offer_cannot_be_spent_twice(gate):
    gate.play("Jun: spend 2\nJun: compel Mira Olympic")
    assert "withdraw" in gate.refusal("Jun: spend 1").hint


def test_a_self_compel_is_free_and_needs_the_gm(gate):
    gate.play("Mira: spend 3")
    gate.send("compel Mira Olympic", by="Ana")
    gate.refusal("accept", by="Ana", kind=fatelog.NotAllowed)
    gate.play("accept\nexpect Mira fate_points 1")


def test_declaring_a_fact_costs_a_point(gate):
    assert "old rival" in gate.send('Mira: declare "The guard is my old rival" from Olympic').text
    assert gate.show("Mira", "fate_points") == 2


def imbalances(campaign):
    """Wherever a view's points differ from the sum of the amounts in the events so far."""
    signs, books = {"FatePointGained": 1, "FatePointSpent": -1, "FatePointLost": -1}, Counter()
    for entry in campaign.log():
        for event in entry.events:
            if event["type"] in signs:
                books[event["holder"]] += signs[event["type"]] * event["amount"]
        table = campaign.show("table", at=entry.number)
        sheets = [campaign.show("character", name, at=entry.number) for name in table["characters"]]
        held = Counter({"gm": table["gm_fate_points"] or 0} | {s["id"]: s["fate_points"] for s in sheets})
        if held != books:
            yield entry.number, held, books.copy()


@pytest.mark.parametrize(
    "game",
    [
        "tests/scenarios/accelerated-tour.fate",
        "tests/scenarios/condensed-tour.fate",
        "tests/scenarios/fatekit-tour.fate",
        "examples/condensed.fate",
    ],
)
def test_every_change_of_anyones_points_is_an_event_with_its_amount(game):
    script = (ROOT / game).read_text("utf-8")
    table = Table(re.search(r"^rules (\w+)", script, re.MULTILINE)[1], script)
    table.play('scene "Epilogue" anyway "out of time"')
    table.play(f"retire {table.show('table', 'characters.0')}")
    assert list(imbalances(table.campaign)) == []
