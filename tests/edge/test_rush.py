import pytest

# Bran pushes with Spirit 2 + Endurance 1.
DICE = {"clean": "6,7,8", "beats": "10,6,1", "partial": "6,2,2", "miss": "2,2,2"}


def push(table, *outcomes):
    for outcome in outcomes:
        table.play(f"Bran: push dice {DICE[outcome]}\nresolve")


@pytest.mark.parametrize(
    ("line", "pushes"), [("train lore", 1), ("train melee", 3), ("asset Keep major", 4), ("talent Codex", 1)]
)
def test_a_rush_takes_no_days_and_a_push_for_each_day_skipped_up_to_four(downtime, line, pushes):
    downtime.send(f"Bran: {line} rush")
    push(downtime, *["clean"] * (pushes - 1))
    assert len(downtime.show("Bran", "pending")) == 1
    push(downtime, "clean")
    downtime.play("expect Bran pending []\nexpect Bran days_left 10\nrefuse Bran: push")


@pytest.mark.parametrize(("outcome", "ticks"), [("clean", 0), ("beats", 0), ("partial", 1), ("miss", 2)])
def test_a_failed_push_ticks_the_haste_timer_and_earns_no_boon(downtime, outcome, ticks):
    downtime.send("Bran: train body rush")
    push(downtime, outcome)
    assert downtime.show("downtime", "characters.Bran.rush.ticks") == ticks
    assert downtime.show("Bran", "boons") == 0


def test_below_four_ticks_at_the_last_push_there_is_no_flaw(downtime):
    downtime.send("Bran: train melee rush")
    push(downtime, "miss", "clean", "partial")
    downtime.play("expect Bran skills.melee 3\nexpect Bran flaws []")


def test_a_full_timer_ends_the_rush_early_with_a_rating_that_rolls_a_die_fewer(downtime):
    downtime.send("Bran: train body rush")
    push(downtime, "miss", "miss")
    downtime.play('expect Bran attributes.body 4\nexpect Bran flaws ["body"]')
    downtime.play("Bran: check with body+melee\nexpect roll pool 5")


def test_retraining_takes_a_whole_downtime(downtime):
    downtime.send("Bran: train body rush")
    push(downtime, "miss", "miss")
    downtime.play("""
        refuse Bran: retrain body
        downtime end
        downtime 5 days
        Bran: train lore
        refuse Bran: retrain body
        downtime end
        downtime 5 days
        refuse Bran: retrain wits
        Bran: retrain body
        expect Bran flaws []
        expect Bran days_left 0
    """)


def test_a_flawed_talent_works_and_gives_the_gm_two_story_beats(downtime):
    downtime.send("Bran: talent Conditioning days 2 rush")
    push(downtime, "miss", "miss")
    downtime.play("""
        expect Bran talents.Conditioning.flawed true
        expect Bran fatigue_track 4
        expect table story_beats 2
    """)


def test_a_flawed_asset_has_a_complication_that_the_gm_chooses_in_secret(downtime):
    downtime.send("Bran: asset Mill standard rush")
    push(downtime, "miss", "miss")
    assert [debt.text for debt in downtime.campaign.owed()] == ["The GM must choose the hidden flaw of Mill."]
    downtime.send('flaw Mill "The wheel is rotten"')
    pia = downtime.seen_by("Pia")
    assert "rotten" not in repr((list(pia.log()), pia.show("Bran"), pia.panels(), list(pia.export())))
    assert pia.owed() == ()
    assert downtime.show("Bran", "holdings.Mill.flaw") == "The wheel is rotten"
    downtime.send('reveal "The wheel"')
    assert downtime.show("Bran", "holdings.Mill.flaw", by="Pia") == "The wheel is rotten"


@pytest.mark.parametrize("line", ["Bran: drop Mill", "retire Bran"])
def test_a_hidden_flaw_goes_with_its_asset(downtime, line):
    downtime.send("Bran: asset Mill standard rush")
    push(downtime, "miss", "miss")
    downtime.play(f"flaw Mill Rotten\n{line}\nrefuse reveal Rotten")


def test_one_rush_at_a_time_and_an_unfinished_one_holds_up_the_downtime(downtime):
    downtime.play("""
        Bran: train lore rush
        refuse Bran: train craft rush
        refuse downtime end
        downtime end anyway "the ship sails"
        refuse Bran: push
        downtime 1 day
    """)
    push(downtime, "clean")
    assert downtime.show("Bran", "skills.lore") == 1


def test_nothing_is_rushed_in_creation(creation):
    assert creation.refusal("Bran: talent Codex rush").code == "no_rush"
