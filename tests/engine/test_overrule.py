import pytest
from msgspec.structs import replace

import fatelog
from fatelog.domain.core import Play, limits
from support.games import FIGHT, GATE
from support.table import Table

STRIKE = 'overrule @bogus because "not relevant"'
FEINT = 'overrule @swing because "a feint" {} with Mira: attack Oni with clever'


@pytest.fixture
def table():
    return Table("accelerated", FIGHT)


def number(table, label):
    return next(entry.number for entry in table.campaign.log() if entry.label == label)


def test_a_preview_shows_each_sheet_before_and_after_and_stores_nothing(table):
    head = table.campaign.head
    preview = table.campaign.preview(STRIKE)
    changes = {(each.subject, each.path): (each.before, each.after) for each in preview.changes}
    assert changes["Mira", "fate_points"] == (2, 3)
    assert changes["Oni", "tracks.stress.marked"] == ([1, 3], [1, 2])
    assert table.campaign.head == head
    assert table.send(STRIKE).difference == preview


def test_the_difference_tells_each_outcome_that_flipped(table):
    outcomes = {each.step: each for each in table.send(STRIKE).difference.outcomes}
    assert outcomes[str(number(table, "bogus"))].after is None
    flipped = outcomes[str(number(table, "first"))]
    assert "3 shifts" in flipped.before
    assert "1 shift" in flipped.after
    assert str(number(table, "again")) not in outcomes


def test_only_the_overruled_entry_is_struck_and_the_log_tells_the_same_difference(table):
    ruling = table.send(STRIKE)
    log = list(table.campaign.log())
    assert [(entry.label, entry.struck_by) for entry in log if entry.struck] == [("bogus", ruling.number)]
    assert log[-1] == ruling


def test_nobody_rolls_again():
    table = Table("accelerated", GATE + "give Mira 1 @gift\nMira: overcome with quick vs 0")
    dice = table.show("roll", "dice")
    table.store._runtime.roller = None
    table.send("overrule @gift because wrong")
    assert table.show("roll", "dice") == dice


def test_a_replacement_keeps_the_dice_the_number_and_the_label(table):
    table.send("overrule @again because quicker with Mira: attack Oni with quick")
    assert table.show("roll", "total") == 4
    table.send("overrule @again because harder with Mira: attack Oni with forceful")
    assert table.show("roll", "total") == 5


def test_a_replacement_that_needs_fewer_dice_loses_the_last_and_one_that_needs_more_rolls_them():
    table = Table("pool", "pc Kael strength 5\nKael: check with strength vs 5 extra 2 dice ++-0+- @check")
    line = "overrule @check because miscounted with Kael: check with strength vs 5 extra {}"
    assert table.send(line.format(1)).dice[0].faces == (1, 1, -1, 0, 1)
    assert table.campaign.preview(line.format(3)).unseen_from == "3"
    (throw,) = table.send(line.format(3)).dice
    assert (throw.faces[:5], len(throw.faces), throw.source) == ((1, 1, -1, 0, 1), 7, "rolled")


def test_dropping_a_later_entry_needs_consent_and_is_explained(table):
    table.send(STRIKE)
    assert "`Oni: absorb @ouch`" in table.refusal(FEINT.format("")).message
    (dropped,) = table.campaign.preview(FEINT.format("dropping")).dropped
    assert dropped.step == str(number(table, "ouch"))
    assert "Oni" in dropped.reason
    assert table.send(FEINT.format("dropping")).strikes == (number(table, "swing"), number(table, "ouch"))


def test_a_dropped_roll_takes_its_answers_with_it_and_they_answer_no_other():
    table = Table("accelerated", GATE)
    table.play(
        "Jun: overcome with quick vs 9 dice 0000\nMira: overcome with quick vs 0 dice 0000 @hers\nMira: resolve"
    )
    assert len(table.send("overrule @hers because never dropping").difference.dropped) == 1
    assert "Jun" in table.send("resolve").text


def test_a_ruling_says_what_is_now_owed(table):
    ruling = table.send("overrule @last because early")
    assert [debt.character for debt in ruling.difference.owed if debt.blocking] == ["Oni"]


def test_a_forgotten_action_is_inserted_and_can_be_overruled_in_turn(table):
    table.send("insert after @ouch because forgot with give Mira 2 @gift")
    assert table.show("Mira", "fate_points") == 4
    table.send("overrule @gift because no")
    assert table.show("Mira", "fate_points") == 2


@pytest.mark.parametrize("after", ["1", "6"], ids=["the first entry", "a seating"])
def test_an_action_can_be_inserted_after_an_entry_that_is_no_move(table, after):
    table.send(f"insert after {after} because forgot with npc Ox")
    names = table.show("table", "characters")
    assert names.index("Ox") == (0 if after == "1" else 3)


def test_a_line_put_into_the_past_may_use_a_later_name(table):
    table.send("rename Mira Kaede")
    table.send("insert after @ouch because forgot with give Kaede 1")
    assert table.show("Kaede", "fate_points") == 3


def test_an_overrule_of_a_ruling_restores_what_it_struck_and_keeps_what_followed(table):
    ruling = table.send(STRIKE)
    table.send("give Jun 1")
    assert table.send(f"overrule {ruling.number} because hasty").restores == ruling.strikes
    table.play("expect Mira fate_points 2\nexpect Oni tracks.stress.marked [1, 3]\nexpect Jun fate_points 4")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("overrule 999 because x", "unknown_entry"),
        ("overrule @nothing because x", "unknown_entry"),
        ("overrule 1 because x", "first_entry"),
        ("overrule 6 because x", "not_a_move"),
        ("overrule @bogus because x", "struck"),
        ("insert after @bogus because x with give Mira 1", "struck"),
        ("dispute @bogus again", "struck"),
        ("undo to @bogus", "struck"),
        ("overrule @swing because x with say hello", "not_a_move"),
        ("overrule @swing because x dropping with Mira: attack Nobody with quick", "unknown_character"),
        ("overrule @swing", "no_reason"),
        ("overrule @last because x; overrule @last", "twice"),
    ],
)
def test_a_ruling_that_cannot_be_made_is_refused_with_the_reason(table, line, code):
    table.send(STRIKE)
    assert table.refusal(line, kind=fatelog.FatelogError).code == code


def test_a_ruling_reaches_only_so_far(table, monkeypatch):
    monkeypatch.setattr(limits, "REACH", 7)
    assert table.refusal("overrule @dodge because x dropping").code == "beyond_reach"
    table.send(STRIKE)


def test_a_rule_corrected_since_leaves_the_campaign_as_played_and_a_replay_asks_consent(table, monkeypatch):
    table.play("give Jun 1 @gift")
    give = table.campaign._repository.grammar.parse("give Jun 1").command.__class__
    decide = give.decide
    monkeypatch.setattr(give, "decide", lambda self, play: (decide(self, play), decide(self, play)))
    assert table.store.restore(table.campaign.export(), "copy").show("Jun")["fate_points"] == 4
    assert table.refusal(STRIKE).code == "rules_changed"
    assert table.send(f"{STRIKE} rejudging").difference.rejudged == (str(number(table, "gift")),)
    assert table.show("Jun", "fate_points") == 5


def test_rewording_a_waived_rule_is_no_correction_of_it(table, monkeypatch):
    table.play('pc Odd forceful 9 anyway "a demigod"')
    waivable = Play.waivable
    monkeypatch.setattr(
        Play, "waivable", lambda play, code, text, *rest: waivable(play, code, text.upper(), *rest)
    )
    assert table.send(STRIKE).difference.rejudged == ()


def test_rewording_what_an_event_says_of_itself_is_no_correction(monkeypatch):
    table = Table("edge", "npc Guard body 2 @first\npc Bran body 3\nsession start\nsession end")
    emit = Play.emit

    def reworded(play, event, **options):
        emit(play, replace(event, **dict.fromkeys(event.prose, "other words")), **options)

    assert any(event.get("reason") for entry in table.campaign.log() for event in entry.events)
    monkeypatch.setattr(Play, "emit", reworded)
    assert table.send("overrule @first because x").difference.rejudged == ()


def test_a_refusal_says_as_data_how_to_get_past_it(table):
    mend, remedy = table.refusal("overrule @swing because slip").remedies
    assert mend.command["mending"]
    assert (remedy.complete, remedy.yours, remedy.command["dropping"]) == (True, True, True)
    assert table.send(remedy.command).difference.dropped
    table.send("give Jun 1")
    remedy = table.refusal("undo", by="Bo").remedies[0]
    assert not remedy.complete
    assert "disputes entry" in table.send(remedy.command | {"reason": "a slip"}, by="Bo").text


def test_a_dispute_stays_open_until_it_is_upheld(table):
    table.send("dispute @bogus unfair", by="Bo")
    assert table.refusal("dispute @bogus again", by="Bo").code == "disputed"
    assert table.refusal("uphold @swing").code == "not_disputed"
    assert table.show("table", "disputes.0.by") == "Bo"
    table.send('uphold @bogus because "she leaps"')
    assert table.show("table", "open_disputes") == 0


@pytest.mark.parametrize("closing", [STRIKE, "undo to @dodge"])
def test_taking_back_what_closed_a_dispute_opens_it_again(table, closing):
    table.send("dispute @bogus unfair", by="Bo")
    open_disputes = []
    for line in (closing, *(("undo", "redo") if closing == STRIKE else ("redo", closing))):
        table.send(line)
        open_disputes.append(table.show("table", "open_disputes"))
    assert open_disputes == [0, 1, 0]


def test_the_past_is_shown_as_the_table_saw_it_then(table):
    table.send(STRIKE)
    assert table.campaign.show("Mira", at="@ouch")["fate_points"] == 2
    assert not any(entry.struck for entry in table.campaign.log(at="@last"))


def test_why_lists_the_standing_steps_that_made_a_number(table):
    assert [(cause.before, cause.after) for cause in table.campaign.why("Mira", "fate_points")] == [
        (None, 3),
        (3, 2),
    ]
    assert "Olympic Athlete" in table.campaign.do("why Mira fate_points").text
    table.send(STRIKE)
    assert [cause.after for cause in table.campaign.why("Oni", "tracks.stress.marked")] == [[], [1], [1, 2]]


def test_a_fork_records_its_origin_and_then_goes_its_own_way(table):
    fork = table.store.fork("test", "@dodge", "what if")
    *copied, last = fork.log()
    assert [entry.hash for entry in copied] == [entry.hash for entry in table.campaign.log(at="@dodge")]
    assert (last.events[0]["origin"], last.events[0]["hash"]) == ("test", copied[-1].hash)
    fork.send("resolve")
    assert (fork.show("Oni")["hit"], table.show("Oni", "hit")) == (1, 0)
    assert fork.verify().entries == fork.head


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("overrule @last because x @k with Oni: fall @k", "twice"),
        ("overrule @last because x; insert after @ouch @k with give Jun 1", "bad_label"),
        ("dispute 12.5 x", "unknown_entry"),
        ("undo to 12.5", "unknown_entry"),
    ],
)
def test_a_label_or_step_that_cannot_be_is_refused(table, line, code):
    assert table.refusal(line, kind=fatelog.FatelogError).code == code


def test_a_replaced_step_stands_after_an_undo_and_a_redo(table):
    table.play("overrule @last because x with Oni: fall @down\nundo")
    table.refusal("dispute @down x", kind=fatelog.Unknown)
    table.play("redo\ndispute @down x")
    assert table.refusal("give Jun 1 @last").code == "label_taken"


def test_an_inserted_step_that_was_struck_cannot_be_disputed_or_undone_to(table):
    step = f"{table.send('insert after @ouch because x with give Jun 1').number}.1"
    assert table.refusal(f"undo to {step}").code == "not_an_entry"
    table.send(f"overrule {step} because x")
    assert table.refusal(f"dispute {step} x").code == "struck"


def test_undoing_a_ruling_says_what_stands_again(table):
    table.send(STRIKE)
    assert table.send("undo").text == "GM undoes entry 19. That restores entry 12."


def test_an_insertion_leaves_a_dispute_open_and_nobody_has_two_of_one_entry(table):
    table.play("dispute @last a\ninsert after @last because x with give Jun 1\nexpect table open_disputes 1")
    table.play("overrule @last because x with Oni: fall\ndispute @last b\nundo\nexpect table open_disputes 1")
