"""Each seat has its own limits and its own name."""

import pytest

import fatelog
from fatelog.domain.core import limits
from support.parties import party


def test_one_seats_disputes_never_lock_another_out(gate):
    entries = [entry.number for entry in gate.play('say "Hm."\n' * (limits.SEAT_DISPUTES + 1))]
    players = [f"P{number}" for number in range(limits.LIST // limits.SEAT_DISPUTES + 1)]
    for player in players:
        gate.send(f"seat {player}")
        gate.seen_by(player).run("\n".join(f'dispute {entry} "no"' for entry in entries[1:]))
    gate.refusal(f'dispute {entries[0]} "no"', by="P0", kind=fatelog.TooLarge)
    gate.send(f'dispute {entries[0]} "no"', by="Ana")
    gate.send(f"uphold {entries[1]}")
    gate.send(f'dispute {entries[0]} "no"', by="P0")


def test_undoing_a_ruling_reopens_no_dispute_of_somebody_who_has_left(gate):
    gift = gate.send("give Jun 1").number
    gate.send(f'dispute {gift} "no"', by="Ana")
    gate.play(f'overrule {gift} because "fair"\nunseat Ana\nundo\nexpect table open_disputes 0')


@pytest.mark.parametrize(
    ("rules", "verb"),
    [("accelerated", "aspect"), ("fatekit", "aspect"), ("edge", "equip")],
)
def test_a_sheet_holds_only_so_much_from_its_player(rules, verb):
    table = party(rules)
    with pytest.raises(fatelog.NotAllowed, match="limit is 100 things") as caught:
        for number in range(limits.SHEET_THINGS + 1):
            table.send(f"{verb} Thing{number}", by="Ana")
    assert (caught.value.code, number >= limits.SHEET_THINGS - 1) == ("seat_limit", True)
    table.send(f"{verb} Thing", by="Bo")
    table.send(f"Mira: {verb} Gift")
    table.send("rename Gift Present", by="Ana")


def test_a_renamed_seat_keeps_its_disputes_and_asks(gate):
    gate.send('dispute 2 "no"', by="Ana")
    gate.send("ask give Mira 1", by="Ana")
    gate.send("ask give Mira 2", by="Ana")
    gate.send("seat Ana as Anna")
    assert "as Anna asked" in gate.send(f"allow {gate.campaign.head - 1}").text
    assert gate.events("unseat Anna")[1:] == ["DisputeClosed", "AskLapsed"]


def test_one_seat_cannot_fill_the_scene_or_a_shared_sheet(gate):
    def create(name, by):
        gate.send(f"advantage {name} with quick vs 0 dice 0000", by=by)
        gate.send("resolve", by=by)

    for number in range(limits.SEAT_THINGS):
        create(f"Thing{number}", "Ana")
    with pytest.raises(fatelog.NotAllowed, match="limit is 50 things"):
        create("More", "Ana")
    create("Other", "Bo")

    gate.send("extra Ship of party")
    gate.seen_by("Ana").run("\n".join(f"Ship: aspect A{number}" for number in range(limits.SHEET_THINGS)))
    assert gate.refusal("Ship: aspect More", by="Ana").code == "seat_limit"


def test_one_characters_unanswered_checks_never_lock_another_out():
    table = party("pool")
    table.seen_by("Ana").run("check with strength vs Oni\n" * limits.OPEN_CHECKS)
    table.refusal("check with strength vs Oni", by="Ana", kind=fatelog.TooLarge)
    table.send("check with agility vs Oni", by="Bo")


def test_one_seat_cannot_fill_the_cast(gate):
    for number in range(limits.SEAT_CHARACTERS - 1):
        gate.send(f"pc Extra{number}", by="Ana")
    assert gate.refusal("pc Last", by="Ana").code == "seat_limit"
    gate.send("pc Last", by="Bo")


def test_making_and_scrapping_characters_neither_swells_a_seat_nor_crowds_out_the_retired(gate):
    gate.send("retire Oni")
    gate.seen_by("Ana").run("pc Draft\nDraft: scrap\n" * (limits.RETIRED + 20))
    assert len(gate.seen_by("Ana").seat.plays) <= limits.RETIRED + 2
    gate.send("overcome with quick vs 2", by="Ana")
    gate.send("bring back Oni")


@pytest.mark.parametrize("verb", ["pc", "rename Mira"])
@pytest.mark.parametrize(
    "name",
    [
        *("GM", "gm", "G.M.", "G M", "The GM", "Game Master", "GM:", "GM (Di)", "GM notes"),
        *(
            "G\u041c",
            "\uff27\uff2d",
            "\U0001d406\U0001d40c",
            "G\u200dM",
            "GM\u3164",
            "\u0262\u1d0d",
            "G\u0301M",
        ),
        *("Bo", "B0", "\u0412\u043e", "Bo: hello", "Jun.", "\u0408un", "0ni", "Onl"),
    ],
)
def test_a_player_cannot_take_a_name_that_passes_for_somebody_elses(gate, verb, name):
    assert gate.refusal(f'{verb} "{name}"', by="Ana").code == "borrowed_name"


@pytest.mark.parametrize(
    "name", ["Ana", "MIRA", "Bob", "June", "Gmork", "Sigmund", "Zoë", "李雷", "Вера", "🦊"]
)
def test_an_honest_name_needs_nobody(gate, name):
    gate.send(f'rename Mira "{name}"', by="Ana")


def test_the_gm_may_allow_a_name_that_is_close_to_another(gate):
    gate.send("ask rename Mira Bo", by="Ana")
    gate.play("allow\nexpect Bo fate_points 3")
