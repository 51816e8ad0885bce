"""After a ruling, `mending` repairs the later play."""

import pytest

from simulation.gambler import RULE_SETS
from simulation.rulings import rulings
from support.games import GATE
from support.table import Table
from support.transfer import played_back

# Without the invoke, Oni hits Mira for 1.
DODGE = f"""{GATE}
conflict Oni vs Mira Jun
Oni: attack Mira with forceful dice +000 @swing
Mira: defend with quick dice 0000
Mira: invoke "Olympic Athlete" @dodge
resolve @miss
Oni: pass Mira @pass
Mira: attack Oni with forceful dice 0000 @reply
Oni: defend with quick dice 0000 @parry
resolve @landed
Oni: absorb @ouch
"""
STRIKE = "overrule @dodge because unfair"


@pytest.fixture
def table():
    return Table("accelerated", DODGE)


def step(table, label):
    return str(next(entry.number for entry in table.campaign.log() if entry.label == label))


def harder(by):
    return f"overrule @swing because stronger mending with Oni: attack Mira with forceful bonus {by}"


def test_a_newly_owed_decision_gets_its_least_harmful_answer_where_it_arises(table):
    preview = table.campaign.preview(f"{STRIKE} mending")
    ruling = table.send(f"{STRIKE} mending")
    assert ruling.difference == preview
    [supplied] = preview.supplied
    assert (supplied.step, supplied.after) == (f"{ruling.number}.1", step(table, "miss"))
    assert "marks stress box 1" in supplied.text
    assert preview.dropped == preview.lapsed == ()


def test_a_refusal_offers_the_plan_before_dropping_and_a_plain_preview_shows_both(table):
    refusal = table.refusal(STRIKE)
    assert refusal.hint.index("marks stress box 1") < refusal.hint.index("`dropping`")
    preview = table.campaign.preview(STRIKE)
    assert preview.dropped
    assert (
        preview.supplied
        == preview.mended.supplied
        == table.send(refusal.remedies[0].line).difference.supplied
    )


def test_a_supplied_step_is_exchanged_for_another_line_beforehand_or_afterwards(table):
    [supplied] = table.campaign.preview(STRIKE).supplied
    chosen = table.send(f"{STRIKE} mending; insert after {supplied.after} with {supplied.alternatives[0]}")
    assert (chosen.difference.supplied, table.show("Mira", "consequences.mild")) == ((), "Mild Consequence")
    table.send("undo")
    [supplied] = table.send(f"{STRIKE} mending").difference.supplied
    table.send(f'overrule {supplied.step} because "her choice" with Mira: absorb mild Grazed')
    table.play("expect Mira consequences.mild Grazed\nexpect Mira tracks.stress.marked []")


def test_a_supplied_consequence_has_a_placeholder_until_its_player_names_it(table):
    assert table.send(harder(5)).difference.plan[0] == "Mira now takes a consequence in The Gate."
    [debt] = [each for each in table.seen_by("Ana").owed() if "real name" in each.text]
    assert (debt.player, debt.yours, debt.blocking) == ("Ana", True, False)
    table.send(debt.commands[0] | {"name": "Cracked Rib"}, by="Ana")
    assert table.show("Mira", "consequences.mild") == "Cracked Rib"
    assert not any("real name" in each.text for each in table.campaign.owed())


def test_an_answer_that_no_longer_fits_keeps_its_number_and_its_players_words():
    table = Table(
        "accelerated", GATE + 'hit Mira 2 @fall\nMira: absorb mild "Sprained Ankle" @ouch\nscene Next'
    )
    found = table.send("overrule @fall because higher mending with hit Mira 7").difference
    assert [(each.step, each.after) for each in found.supplied] == [(step(table, "ouch"), None)]
    assert table.show("Mira", "consequences.moderate") == "Sprained Ankle"


def test_a_step_with_nothing_left_to_answer_lapses(table):
    found = table.send(
        "overrule @parry because nimble mending with Oni: defend with quick bonus 5"
    ).difference
    assert ([each.step for each in found.lapsed], found.dropped) == ([step(table, "ouch")], ())


def test_the_plan_puts_the_big_things_first_and_nobody_acts_once_taken_out(table):
    table.play("scene Later\nMira: overcome with quick vs 0 dice 0000\nresolve\nsession end")
    found = table.send(harder(30)).difference
    assert found.plan[0] == "Mira is now taken out in The Gate."
    assert [each.step for each in found.dropped] == [step(table, "reply")]
    assert [each.step for each in found.lapsed] == [step(table, each) for each in ("parry", "landed", "ouch")]
    table.play("expect table scene Later\nexpect roll total 2")


def test_a_step_that_breaks_only_procedure_stands_with_a_logged_waiver(table):
    ruling = table.send("overrule @pass because other mending with Oni: pass Jun")
    assert ruling.difference.plan[-1] == f"Entry {step(table, 'reply')} stands with a waiver."
    [waiver] = [event for event in table.campaign.events() if event["type"] == "RuleWaived"]
    assert (waiver["code"], waiver["step"]) == ("not_your_turn", step(table, "reply"))
    assert table.show("Oni", "tracks.stress.marked") == [1]


def test_an_invoke_with_no_point_left_is_dropped_and_what_follows_is_mended(table):
    found = table.send("insert after 9 because spent mending with Mira: spend 3").difference
    assert [each.step for each in found.dropped] == [step(table, "dodge")]
    assert table.show("Mira", "tracks.stress.marked") == [1]


def test_a_fight_that_now_ends_later_is_closed_before_the_next_one():
    table = Table(
        "accelerated",
        GATE + "npc Ox\nconflict Oni vs Mira\nhit Oni 30 @blow\nOni: absorb\nconflict Ox vs Jun",
    )
    [closing] = table.send("overrule @blow because glancing mending with hit Oni 1").difference.supplied
    assert closing.line == "conflict end"
    assert table.show("conflict", "sides") == [["Ox"], ["Jun"]]


@pytest.mark.parametrize(
    ("rules", "cast"),
    [
        ("accelerated", "pc Mira quick 3\nnpc Oni"),
        ("fatekit", "pc Mira\nnpc Oni"),
        ("pool", "pc Mira strength 3\nnpc Oni strength 3"),
    ],
)
def test_a_fight_goes_on_without_a_struck_npc(rules, cast):
    table = Table(rules, f"{cast}\nnpc Ox @ox\nscene Yard\nconflict Mira vs Oni Ox @fight")
    found = table.send("overrule @ox because absent mending").difference
    assert found.dropped == ()
    assert [(each.step, each.line) for each in found.supplied] == [
        (step(table, "fight"), "conflict Mira vs Oni")
    ]
    played_back(table.campaign)


def test_a_fight_with_one_side_left_is_dropped_and_the_plan_says_what_that_was():
    table = Table("accelerated", GATE + "npc Ox @ox\nconflict Mira Jun vs Ox @fight")
    told = f"Entry {step(table, 'fight')} can no longer happen: A conflict begins"
    assert told in table.refusal("overrule @ox because absent").hint


@pytest.mark.parametrize("cast", ["Ox", "Mira,Ox"])
def test_a_cut_stands_without_a_struck_member_of_its_cast(cast):
    table = Table("accelerated", GATE + f"npc Ox @ox\ncut to Roof with {cast}")
    assert table.send("overrule @ox because absent mending").difference.dropped == ()
    assert table.show("table", "scene") == "Roof"
    played_back(table.campaign)


CHASE = f"""{GATE}
npc Ox @ox
house contests true
contest Chase Mira vs Ox to 1
Mira: overcome with quick dice 0000
Ox: overcome with quick dice +++0
Mira: invoke "Olympic Athlete" @dash
exchange
"""


def test_a_roll_is_not_settled_before_the_invokes_that_were_made_on_it():
    table = Table("accelerated", CHASE)
    found = table.send("overrule @ox because absent mending").difference
    assert step(table, "dash") not in [each.step for each in (*found.dropped, *found.lapsed)]
    assert not any(debt.blocking for debt in table.campaign.owed())
    played_back(table.campaign)


def test_the_plan_says_who_wins_a_contest_now():
    found = Table("accelerated", CHASE).send("overrule @dash because unfair").difference
    assert found.plan == ("Mira no longer wins a contest in The Gate.", "Ox now wins a contest in The Gate.")


def test_harm_that_only_moves_to_another_scene_is_no_headline():
    table = Table("accelerated", GATE + "scene Yard @yard\nhit Mira 2\nMira: absorb mild Bruised")
    assert table.send("overrule @yard because early").difference.plan == ()


def test_the_gm_is_told_of_a_fall_that_is_no_longer_forced():
    table = Table("accelerated", GATE + "hit Oni 30 @blow\nOni: fall @fall")
    assert table.campaign.preview("overrule @blow because less with hit Oni 29").plan == ()
    ruling = table.send("overrule @blow because glancing with hit Oni 1")
    [told] = ruling.difference.plan
    assert told.startswith(f"Entry {step(table, 'fall')} stands as played, but is no longer forced")
    assert next(table.seen_by("Ana").log(ruling.number - 1)).difference.plan == ()


def test_a_reroll_with_no_boon_left_is_dropped_and_does_not_lapse():
    table = Table(
        "edge",
        """pc Kes Body 3 Melee 2
        scene Wood
        Kes: check with Body+Melee vs 2 dice 2,2,3,4,5 @miss
        resolve
        Kes: check with Body+Melee vs 2 dice 7,2,3,4,5
        Kes: reroll 2 dice 8 @again
        resolve""",
    )
    line = "overrule @miss because misread mending with Kes: check with Body+Melee vs 2 dice 7,8,3,4,5"
    found = table.send(line).difference
    assert ([each.step for each in found.dropped], found.lapsed) == ([step(table, "again")], ())


def test_a_refusal_says_where_its_plan_stops_for_dice(table):
    line = 'insert after @pass because forgot with Jun: attack Mira with flashy dice 0000 anyway "late"'
    assert "needs dice that are not rolled yet" in table.refusal(f"{line}; overrule @parry").hint


def test_a_session_line_is_never_dropped():
    table = Table("accelerated", GATE + "session end @end\nsession start")
    assert table.send("overrule @end because early mending").difference.dropped == ()
    assert table.show("table", "session") == 2


def test_what_was_left_open_in_play_stays_open(table):
    table.send("hit Jun 1")
    table.send(f"{STRIKE} mending")
    assert table.show("Jun", "hit") == 1


def test_a_preview_stops_at_a_supplied_roll_and_the_ruling_makes_it(table):
    line = (
        'insert after @ouch because forgot mending with Jun: attack Oni with flashy dice 0000 anyway "late"'
    )
    assert table.campaign.preview(line).unseen_from == f"{table.campaign.head + 1}.2"
    ruling = table.send(line)
    assert ruling.difference.supplied[0].line.startswith("Oni: defend")
    assert not any(debt.blocking for debt in ruling.owed)


def test_a_player_is_told_nothing_of_what_is_supplied_for_a_hidden_sheet():
    table = Table("accelerated", GATE + "npc Shade uncanny 4 hidden\ngive Mira 1 @gift")
    table.send("overrule @gift because wrong mending with Mira: attack Shade with quick dice ++++")
    assert "uncanny" in str(list(table.campaign.log())).lower()
    assert "uncanny" not in str(list(table.seen_by("Ana").log())).lower()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_ordinary_rulings_on_a_first_session_leave_the_later_ones_standing(rules):
    """`rulings` itself checks the scenes, the mended script and the fold of the events."""
    assert all(each.dropped <= 0.05 * each.later for each in rulings(rules, seed=0, count=4))
