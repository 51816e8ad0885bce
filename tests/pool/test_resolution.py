import pytest


@pytest.mark.parametrize(("margin", "multiplier"), [(0, 0), (1, 1), (2, 2), (7, 7)])
def test_an_attack_hits_when_its_margin_reaches_the_difficulty(exchange, margin, multiplier):
    assert exchange(margin).show("conflict", "actions.1.multiplier") == multiplier


def test_a_hit_with_no_margin_deals_its_damage_once(fight, exchange):
    fight.play("house stat_dice 0\nOrc: trait strength 5")
    exchange(-1).send("Orc: damage dice 9")
    assert fight.show("conflict", "actions.1.margin") == 0
    assert fight.show("Ann", "hp.current") == 91


def test_a_lead_short_of_the_difficulty_does_nothing_for_either_side(fight, exchange):
    fight.play("house stat_dice 0\nAnn: trait agility 10")
    exchange(4)
    action = fight.show("conflict", "actions.1")
    assert (action["margin"], action["difficulty"], action["outcome"]) == (2, 3, "fail")
    assert (fight.show("Ann", "bonus_actions"), fight.show("Orc", "conditions")) == (0, [])


@pytest.mark.parametrize(
    ("lead", "bonus_actions", "conditions"),
    [(0, 0, []), (1, 1, []), (2, 1, ["off_balance"]), (5, 1, ["off_balance"])],
)
def test_a_defender_gains_an_action_at_one_and_unbalances_at_two(exchange, lead, bonus_actions, conditions):
    table = exchange(-lead)
    assert (table.show("Ann", "bonus_actions"), table.show("Orc", "conditions")) == (
        bonus_actions,
        conditions,
    )
    assert table.show("roll", "outcome") == "success"


def test_a_house_rule_can_unbalance_at_a_lead_of_one(fight, exchange):
    fight.send("house defence.off_balance_lead 1")
    assert exchange(-1).show("Orc", "conditions") == ["off_balance"]


def test_a_bonus_action_is_a_second_intent_in_the_next_round(exchange):
    table = exchange(-1)
    table.play("round end\nroll all\nintend again")
    table.send("intend attack Orc", by="Pia")
    assert sorted(table.show("conflict", "awaiting.act")) == ["Ann", "Orc"]
    assert len(table.show("conflict", "actions")) == 4
    assert table.refusal("Ann: intend attack Orc also").code == "no_bonus_action"


def test_instead_reassigns_without_using_the_bonus_action(exchange):
    table = exchange(-1)
    table.play("round end\nroll all\nintend again\nAnn: intend attack Orc instead")
    assert (len(table.show("conflict", "actions")), table.show("Ann", "bonus_actions")) == (3, 1)


def test_a_bonus_action_is_passed_up_by_waiting(exchange):
    table = exchange(-1)
    table.play("round end\nroll all\nintend again\nOrc: act")
    assert table.show("Ann", "bonus_actions") == 0
    assert table.refusal("Ann: intend attack Orc").code == "intents_closed"


def test_a_bonus_action_does_not_outlast_a_round_in_which_nobody_acts(exchange):
    table = exchange(-1)
    table.play("round end\nroll all\nOrc: intend wait\nintend again\nresolve")
    assert table.show("Ann", "bonus_actions") == 0


def test_a_bonus_intent_whose_bonus_is_overruled_is_not_replayed_as_a_reassignment(fight):
    fight.play("""
        Orc: intend attack Ann
        Ann: intend wait
        Bo: intend wait
        Orc: act dice 0000
        Ann: defend bonus 1 dice 0000 @parry
        resolve
        round end
        roll all
        intend again
        Ann: intend attack Orc
        overrule @parry because "No shield" dropping with Ann: defend
    """)
    assert [a["intent"] for a in fight.show("conflict", "actions") if a["character"] == "Ann"] == ["wait"]


def test_off_balance_costs_attacks_a_success_until_the_next_round_ends(exchange):
    table = exchange(-2)
    table.send("Orc: check with lore vs 0 dice 0000")
    assert table.show("roll", "successes") == 0
    exchange(1)
    assert [a["successes"] for a in table.show("conflict", "actions") if a["character"] == "Orc"] == [0]
    assert table.show("Orc", "conditions") == ["off_balance"]
    table.send("round end")
    assert table.show("Orc", "conditions") == []


@pytest.mark.parametrize(("margin", "conditions"), [(-1, []), (0, ["off_balance"])])
def test_winning_a_defence_restores_balance(exchange, margin, conditions):
    exchange(-2).send('adjust Ann bonus_actions 0 because "unused"')
    assert exchange(margin, "Ann", "Orc").show("Orc", "conditions") == conditions


def test_two_who_beat_each_other_in_one_round_are_both_off_balance(fight):
    fight.play("Ann: intend attack Orc\nOrc: intend attack Ann\nBo: intend wait")
    fight.play("Ann: act bonus -20\nOrc: act bonus -20\nroll all\nresolve")
    assert fight.show("Ann", "conditions") == fight.show("Orc", "conditions") == ["off_balance"]


def test_bonus_actions_and_off_balance_end_with_the_conflict(exchange):
    table = exchange(-2)
    table.send("conflict end")
    assert (table.show("Ann", "bonus_actions"), table.show("Orc", "conditions")) == (0, [])


def test_each_defence_won_earns_a_bonus_action_of_its_own(fight):
    fight.play("Ann: intend attack Orc\nBo: intend attack Orc\nOrc: intend wait")
    fight.play("Ann: act bonus -20\nBo: act bonus -20\nroll all\nresolve")
    assert fight.show("Orc", "bonus_actions") == 2
