import pytest


@pytest.fixture
def trade(fight):
    """Ann and Orc have hit each other with a margin of 1, and Bo has hit Orc."""
    fight.play("""
        Ann: intend attack Orc damage 1d100
        Orc: intend attack Ann damage 1d100
        Bo: intend attack Orc damage 1d100
        Ann: act dice +000
        Orc: act dice +000
        Bo: act dice +000
        Orc: defend dice 0000
        Orc: defend dice 0000
        Ann: defend dice 0000
        resolve
    """)
    return fight


def test_damage_is_the_whole_roll_times_the_margin(exchange):
    table = exchange(2, damage="2d6+1")
    table.send("Orc: damage dice 4,5")
    assert table.show("Ann", "hp.current") == 80


def test_damage_lands_in_initiative_order(trade):
    assert trade.refusal("Orc: damage").code == "damage_order"
    trade.play("Ann: damage dice 1\nOrc: damage dice 2")
    assert (trade.show("Orc", "hp.current"), trade.show("Ann", "hp.current")) == (99, 98)


def test_at_no_hp_a_character_is_taken_out_and_no_more_damage_comes_from_or_to_them(trade):
    trade.send("Ann: damage dice 100")
    assert (trade.show("Orc", "status"), trade.show("Orc", "hp.current")) == ("taken_out", 0)
    assert trade.show("conflict", "awaiting") == {}
    trade.send("heal Orc 5")
    assert trade.refusal("Orc: damage").code == "not_owed"


def test_a_wound_check_is_still_owed_when_the_attacker_falls_or_retires(trade):
    trade.play("Ann: damage dice 1\nOrc: damage dice 25\nBo: damage dice 99\nretire Orc")
    assert trade.show("conflict", "awaiting") == {"wound": ["Ann"]}
    assert trade.show("conflict", "actions.2.character") == "someone"
    assert "WoundTaken" in trade.events("Ann: wound dice -000")


@pytest.mark.parametrize(
    ("margin", "die", "called"), [(1, 24, False), (1, 25, True), (2, 1, False), (3, 1, True)]
)
def test_a_quarter_of_maximum_hp_or_a_margin_of_three_calls_for_a_wound_check(exchange, margin, die, called):
    assert ("WoundCheckCalled" in exchange(margin).events(f"Orc: damage dice {die}")) == called


def test_a_wound_check_is_twice_endurance_plus_reaction_against_the_attacks_power(fight):
    fight.play("""
        Ann: trait reaction 18
        Orc: trait clubs 250
        Orc: intend attack Ann with clubs
        Ann: intend wait
        Bo: intend wait
        Orc: act dice +++0
        Ann: defend dice 0000
        resolve
        Orc: damage
        Ann: wound
    """)
    roll = fight.show("roll")
    assert (roll["power"], roll["pool"], roll["difficulty"]) == (50, 4, 3)


@pytest.mark.parametrize(
    ("dice", "wounds", "penalty"),
    [
        ("0000", [], 0),
        ("-000", ["minor"], 1),
        ("--00", ["moderate"], 1),
        ("---0", ["severe"], 2),
        ("----", ["severe"], 2),
    ],
)
def test_the_wound_follows_from_how_far_the_check_was_missed(exchange, dice, wounds, penalty):
    table = exchange(3)
    table.play(f"Orc: damage dice 1\nAnn: wound dice {dice}\nAnn: check with lore vs 0 dice 0000")
    assert table.show("Ann", "wounds") == wounds
    assert table.show("Ann", "injuries") == [each for each in wounds if each == "severe"]
    assert table.show("roll", "successes") == -penalty


def test_wounds_add_up_on_attacks_and_defences(fight):
    fight.send('adjust Ann wounds ["minor", "severe"] because "Old scars"')
    fight.play("Ann: intend attack Orc\nOrc: intend attack Ann\nBo: intend wait")
    for line in ("Ann: act dice 0000", "Ann: defend dice 0000"):
        fight.send(line)
        assert fight.show("roll", "successes") == -3


def test_a_round_does_not_end_with_damage_or_a_wound_check_owed(exchange):
    table = exchange(3)
    assert table.refusal("round end").code == "owed"
    table.send("Orc: damage dice 1")
    assert "`wound` from Ann" in table.refusal("round end").hint


def test_roll_all_rolls_the_wound_checks_that_its_damage_calls_for(exchange):
    events = exchange(3, damage="1d2").events("roll all")
    assert events[:4] == ["DamageRolled", "DamageTaken", "WoundCheckCalled", "RollMade"]


def test_only_the_gm_heals_wounds_and_one_at_a_time(table):
    table.play('adjust Ann wounds ["minor", "minor"] because "Thorns"\ntime 30 days')
    assert table.refusal("heal Ann minor", by="Pia").code == "gm_only"
    assert table.refusal("heal Ann severe").code == "no_wound"
    table.send("heal Ann minor")
    assert table.show("Ann", "wounds") == ["minor"]
