"""An ask while it waits: the answers that are offered, and taking it back."""

import pytest

import fatelog
from fatelog.engine.api import reading
from fatelog.engine.commands.open_asks import TRIED_DEPTH


@pytest.mark.parametrize(
    ("asked", "since"),
    [
        ("hit Oni 1", "retire Oni"),
        ("attack Oni with forceful vs 1", "conflict Jun Mira vs Oni"),
        ("undo", "give Jun 1"),
        ('overrule @gift because "a slip"', "undo"),
    ],
    ids=["a move", "a rule that came up since", "an undo", "a ruling"],
)
def test_a_stale_ask_offers_only_deny_and_says_why_until_the_cause_passes(gate, asked, since):
    gate.send("give Mira 1 @gift")
    number = gate.send(f"ask {asked}", by="Ana").number
    campaign = gate.campaign
    with reading.subscribe(campaign, number) as subscription:
        sent = gate.send(since)
        (heard,) = subscription.take(5)
    why = gate.refusal("allow").message
    for owed in (sent.owed, heard.owed, campaign.owed(), list(campaign.log())[-1].owed):
        assert (owed[-1].lines, why in owed[-1].text) == ((f"deny {number}",), True)
    assert why not in gate.seen_by("Ana").owed()[-1].text
    assert gate.send("redo" if since == "undo" else "undo").owed[-1].lines[0] == f"allow {number}"
    gate.send("allow")


def test_an_ask_that_reaches_far_back_is_not_tried_and_can_still_be_allowed(gate):
    gate.send("give Mira 1 @gift")
    gate.play("say hello\n" * TRIED_DEPTH)
    entry = gate.send('ask overrule @gift because "a slip"', by="Ana")
    (debt,) = gate.campaign.owed()
    assert (debt.lines, "far back" in debt.text) == ((f"deny {entry.number}",), True)
    gate.play("preview allow\nallow\nexpect Mira fate_points 3")


def test_a_player_withdraws_their_own_ask_and_nobody_elses(gate):
    theirs = gate.send("ask give Jun 1", by="Bo").number
    assert gate.refusal("unask", by="Ana").code == "no_ask"
    own = gate.send("ask give Mira 1", by="Ana").number
    for sender in ("Ana", "GM"):
        error = gate.refusal(f"unask {theirs}", by=sender)
        assert (error.code, error.remedies) == ("not_yours", ())
    assert gate.send("unask", by="Ana").text == f"Ana withdraws what they asked in entry {own}."
    assert gate.refusal(f"allow {own}").code == "no_ask"
    assert [each["number"] for each in gate.show("table", "asks")] == [theirs]
    assert gate.campaign.verify().entries == gate.campaign.head


def test_with_two_of_their_own_open_a_player_says_which(gate):
    numbers = [gate.send(f"ask give Mira {points}", by="Ana").number for points in (1, 2)]
    error = gate.refusal("unask", by="Ana", kind=fatelog.Ambiguous)
    assert [remedy.line for remedy in error.remedies] == [f"unask {each}" for each in numbers]


def test_retracting_an_ask_offers_to_withdraw_it(gate):
    number = gate.send("ask give Mira 1", by="Ana").number
    (remedy,) = gate.refusal(f"retract {number}", by="Ana").remedies
    assert gate.events(remedy.line, by="Ana") == ["AskWithdrawn"]


@pytest.mark.parametrize("line", ["withdraw ask", "cancel my ask", "withdraw my request"])
def test_everyday_words_withdraw_an_ask(gate, line):
    gate.send("ask give Mira 1", by="Ana")
    assert gate.events(line, by="Ana") == ["AskWithdrawn"]
