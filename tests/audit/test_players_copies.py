"""A player's audit tells all that the table saw, and says what it could not see."""

import json
from hashlib import sha256

import pytest

import fatelog
from support.forging import entries_of, rehashed
from support.games import GATE
from support.table import Table


def items(page, kind):
    return next(each.items for each in page.sections if each.kind == kind)


def blanked(table, *numbers, kinds=("commands", "events")):
    """The audit of Ana's copy, with these entries replaced by their digests."""
    game = entries_of(table.seen_by("Ana").export())
    for entry in (game[number - 1] for number in numbers):
        for kind in kinds:
            written = (json.dumps(each, separators=(",", ":")) for each in entry[kind])
            entry[kind] = [sha256(each.encode()).hexdigest() for each in written]
    return fatelog.audit_archive(rehashed(game), head=game[-1]["hash"])


@pytest.mark.parametrize(
    ("rules", "cast", "roll"),
    [
        ("accelerated", "npc Ghost sneaky 4 hidden", "Ghost: overcome with sneaky vs 2"),
        ("edge", "npc Ghost wits 3 hidden", "Ghost: check with wits dv 3"),
        ("pool", "npc Ghost strength 10 hidden", "Ghost: check with strength vs 9"),
    ],
)
def test_a_hidden_characters_open_roll_counts_in_rerolls_and_luck(rules, cast, roll):
    table = Table(rules, f"pc Mira\nseat Ana plays Mira\n{cast}\n{roll}\nundo because again\n{roll}")
    whole, ana = table.campaign.discretion(), table.seen_by("Ana")
    if rules == "accelerated":
        pages = [ana.discretion(), ana.audit().discretion]
    else:  # These lines name no secret, so they are public unless somebody takes them out.
        pages = [blanked(table, 5, 7, kinds=["commands"]).discretion]
    for page in pages:
        assert [each.remark for each in items(page, "rerolls")] == [items(whole, "rerolls")[0].remark]
        assert [(each.source, each.bars) for each in page.luck] == [("unknown", whole.luck[0].bars)]


def test_blanked_entries_are_listed_with_the_check_that_would_show_them():
    table = Table("accelerated", f'{GATE}\npc Max forceful 9 anyway "a giant"')
    table.send("/r 4dF dice ++++", "Ana")
    found = blanked(table, 10, 11)
    assert found.summary[0] == "No fault was found, but only 9 of 11 entries could be checked in full."
    assert {each.entry: each.text for each in found.withheld} == {
        10: "It bears the name of GM, and all of it is withheld, though it changed the game.",
        11: "It bears the name of Ana, and all of it is withheld.",
    }
    assert found.discretion.hidden_entries == (10, 11)
    assert any("the GM's whole archive" in each for each in found.caveats)


def test_a_ruling_that_replays_a_blanked_entry_is_not_blamed():
    table = Table("accelerated", f"{GATE}\ngive Jun 1\ngive Mira 2\noverrule 10 because slip")
    assert blanked(table, 11).faults == ()


def test_a_fault_after_a_blanked_move_points_to_it():
    (fault,) = blanked(Table("accelerated", f"{GATE}\ngive Jun 5\nJun: spend 7"), 10).faults
    assert "All of entry 10 is withheld" in fault.text


def test_the_page_and_the_archive_agree_on_what_was_hidden():
    table = Table(
        "accelerated",
        f"""{GATE}
        give Jun 1 @slip
        npc Ghost hidden
        note psst hidden
        whisper Ana hello
        whisper Bo hello
        say oops @oops
        retract @oops
        reveal 12
        overrule @slip because slip""",
    )
    for seat in (table.seen_by("Ana"), table.campaign):
        page = seat.discretion()
        assert page.hidden_entries == seat.audit().discretion.hidden_entries
        assert page.hidden == len(page.hidden_entries) and page.hidden_entries[-1] == page.last
