"""Forgeries that keep an entry true to itself: of lines, seats, dice, bases and rulings."""

import copy
import json
import sqlite3
from contextlib import closing

import pytest

import fatelog
from support.forging import entries_of, event_in, rehashed
from support.games import FIGHT, GATE
from support.table import Table

GIFT = f"{GATE}\ngive Mira 1\nsay hello"


def entries(script, *sent):
    """A game's entries, after the GM's script and then some pairs of a player and their line."""
    table = Table("accelerated", script)
    for player, line in sent:
        table.send(line, player)
    return entries_of(table.campaign.export())


def number_of(game, line):
    return next(n for n, each in enumerate(game, 1) if each["commands"][0]["typing"]["line"].startswith(line))


def test_a_gift_of_1_made_into_9_is_named_with_what_the_rules_give(faults):
    game = entries(GIFT)
    event_in(game[-2], "FatePointGained")["amount"] = 9
    ((number, text),) = faults(game).items()
    assert number == len(game) - 1
    assert "The log has: Mira gains 9" in text and "The rules give: Mira gains 1" in text


def test_the_line_must_mean_the_command(faults):
    game = entries(GIFT)
    event_in(game[-2], "FatePointGained")["amount"] = game[-2]["commands"][0]["data"]["amount"] = 9
    assert faults(game) == {len(game) - 1: "`give Mira 1` does not mean the command that is stored with it."}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, "Only the GM may use `give`."),
        ({"role": "gm"}, "Ana did not have the seat"),
        ({"player": "Eve", "role": "gm", "key": ""}, "Eve did not have the seat"),
    ],
)
def test_the_seat_must_exist_and_be_allowed_the_line(faults, change, cause):
    game = entries(GIFT)
    seat = event_in(game[number_of(game, "seat Ana") - 1], "PlayerSeated")["seat"] | change
    game[-2]["commands"][0]["typing"]["by"], game[-2]["header"]["data"]["author"] = seat, seat["player"]
    assert cause in faults(game)[len(game) - 1]


def test_a_player_cannot_be_given_a_line_that_needs_the_gms_word(faults):
    game = entries(GATE, ("Ana", "say hi"), ("GM", "Mira: overcome with quick vs 2 bonus 5"))
    game[-1]["commands"][0]["typing"]["by"] = game[-2]["commands"][0]["typing"]["by"]
    game[-1]["header"]["data"]["author"] = "Ana"
    assert "A bonus on a roll is the GM's to grant." in faults(game)[len(game)]


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("overcome with quick vs 2 dice ++++", {"source": "rolled"}),
        ("overcome with quick vs 2", {"source": "typed"}),
        ("overcome with quick vs 2", {"faces": [3, 3, 3, 3]}),
        ("overcome with quick vs 2", {"faces": [1, 1, 1]}),
        ("/r 4dF", {"faces": [1, 1, 1, 1, 1]}),
    ],
)
def test_the_dice_must_be_those_of_the_line(faults, line, change):
    game = entries(GATE, ("Ana", line))
    assert faults(game) == {}
    throw = game[-1]["commands"][0]["typing"]["throws"][0]
    throw.update(change)
    if line.startswith("overcome"):
        event_in(game[-1], "RollMade")["roll"]["effort"]["dice"] = throw["faces"]
    assert list(faults(game)) == [len(game)]


@pytest.mark.parametrize("step", [-1, 1, 7])
def test_an_event_cannot_be_smuggled_in_outside_its_entrys_steps(faults, step):
    game = entries(GIFT)
    game[-1]["events"].append(game[-2]["events"][0] | {"step": step})
    assert list(faults(game)) == [len(game)]


@pytest.mark.parametrize("change", [{"base": 3}, {"base": 99}, {"moves": False}, {"author": "Ana"}])
def test_the_header_must_place_the_entry_where_it_was_played(faults, change):
    game = entries(f"{GATE}\ngive Mira 1")
    game[-1]["header"]["data"].update(change)
    assert list(faults(game)) == [len(game)]


def test_an_undo_cannot_go_back_further_than_it_says(faults):
    game = entries(f"{GIFT}\ngive Jun 1\nundo")
    game[-1]["header"]["data"]["base"] -= 1
    assert list(faults(game)) == [len(game)]


def without_step(entry, index):
    """As if the ruling had never replayed it."""
    for kind in ("commands", "events"):
        entry[kind] = [each for each in entry[kind] if each["step"] != index]
        for each in entry[kind]:
            each["step"] -= each["step"] > index


RULING = (
    f"{GATE}\ngive Jun 1 @slip\ngive Mira 1\nMira: overcome with quick vs 2\noverrule @slip because wrong"
)


def test_a_ruling_cannot_lose_a_later_entry_that_still_stands(faults):
    game = entries(f"{RULING} dropping")
    without_step(game[-1], 1)
    assert "though the rules would let it stand" in faults(game)[len(game)]


def test_a_ruling_cannot_replay_a_roll_with_other_dice(faults):
    game = entries(RULING)
    throw = game[-1]["commands"][2]["typing"]["throws"][0]
    throw["faces"] = event_in(game[-1], "RollMade")["roll"]["effort"]["dice"] = [1, 1, 1, 1]
    assert "with other dice" in faults(game)[len(game)]


def test_a_ruling_cannot_replay_another_line_in_an_entrys_place(faults):
    game = entries(RULING)
    command = game[-1]["commands"][1]
    command["typing"]["line"] = "give Mira 9"
    command["data"]["amount"] = event_in(game[-1], "FatePointGained")["amount"] = 9
    assert list(faults(game)) == [len(game)]


def test_a_ruling_cannot_add_a_step_that_it_does_not_list(faults):
    game = entries(RULING)
    command, event = copy.deepcopy([game[-1]["commands"][1], game[-1]["events"][1]])
    command["typing"].update(number=f"{len(game)}.1", origin=len(game))
    game[-1]["commands"].append(command | {"step": 3})
    game[-1]["events"].append(event | {"step": 3})
    assert list(faults(game)) == [len(game)]


def test_mended_rulings_and_those_that_were_asked_for_follow(faults):
    game = entries(
        f"{FIGHT}\noverrule @bogus because bogus mending\nundo",
        ("Ana", "ask overrule @again because slip mending with Mira: attack Oni with quick"),
        ("GM", "allow because fine @done"),
        ("Ana", "ask undo"),
        ("GM", "allow"),
    )
    assert faults(game) == {}


def test_one_forgery_does_not_hide_the_next(faults):
    game = entries(f"{GIFT}\ngive Jun 1")
    for entry in (game[-3], game[-1]):
        event_in(entry, "FatePointGained")["amount"] = 9
    assert list(faults(game)) == [len(game) - 2, len(game)]


def test_what_follows_an_entry_that_cannot_be_read_is_counted_as_unchecked():
    game = entries(GIFT)
    event_in(game[-2], "FatePointGained")["holder"] = "character:999"
    found = fatelog.audit_archive(rehashed(game))
    assert (found.ok, found.faulty, found.unchecked, found.discretion) == (False, 1, 1, None)


def test_hashes_that_do_not_agree_fail_as_they_do_in_verify():
    archive = b"".join(Table("accelerated", GIFT).campaign.export()).replace(b"hello", b"jello")
    with pytest.raises(fatelog.CheckFailed, match="Entry 11 was altered"):
        fatelog.audit_archive(archive.splitlines())


def test_a_store_is_judged_by_its_entries_whatever_its_snapshots_and_indexes_say(tmp_path):
    with fatelog.open(path := tmp_path / "store.sqlite") as store:
        campaign = Table("accelerated", GIFT + "\ngive Jun 1\nJun: spend 1" * 110, store=store).campaign
        game = entries_of(campaign.export())
    event_in(game[9], "FatePointGained")["amount"] = 9
    with closing(sqlite3.connect(path)) as database, database:
        update = "UPDATE fatelog_records SET state = ? WHERE originator_id = ? AND originator_version = ?"
        for number, entry in enumerate(entries_of(rehashed(game)), 1):
            rows = {"log": {key: entry[key] for key in ("hash", "header")}, "events": entry["events"][0]}
            for stream, row in rows.items():
                state = json.dumps(row, separators=(",", ":"), ensure_ascii=False).encode()
                database.execute(update, (state, f"{campaign.id}:{stream}", number << 20))
        database.execute("DELETE FROM fatelog_records WHERE topic = 'Table'")
    with fatelog.open(path) as store:
        assert [each.entry for each in store.load("test").audit().faults] == [10]


SECRETS = f"""{GATE}
    npc Shade forceful 4 hidden
    situation "A Trapdoor" hidden
    note "the butler did it" hidden
    Shade: attack Mira with forceful
    give Mira 1
"""


def test_a_players_copy_counts_what_rests_on_secrets_and_tells_none():
    found = Table("accelerated", SECRETS).seen_by("Ana").audit()
    assert (found.ok, found.follows, found.unchecked, found.discretion.hidden) == (True, 10, 4, 3)
    assert "butler" not in repr(found) and "Trapdoor" not in repr(found)


@pytest.mark.parametrize(
    "lines",
    [
        "prep Gift with give Jun 1\nbring Gift",
        "npc Rat @rat\nnpc Ghost hidden\ngive Jun 1\noverrule @rat because slip",
        "npc Rat @rat\nrename Rat Mouse\ngive Jun 1\noverrule @rat because slip dropping",
    ],
)
def test_a_public_step_is_checked_though_other_parts_of_its_entry_are_withheld(faults, lines):
    game = entries_of(Table("accelerated", f"{GATE}\n{lines}").seen_by("Ana").export())
    assert faults(game) == {}
    command = game[-1]["commands"][-1]["data"]
    event_in(game[-1], "FatePointGained")["amount"] = command["amount"] = 9
    assert list(faults(game)) == [len(game)]


def test_secrets_elsewhere_excuse_no_forgery_of_a_public_fact(faults):
    game = entries_of(Table("accelerated", SECRETS).seen_by("Ana").export())
    event_in(game[-1], "FatePointGained")["amount"] = 9
    assert list(faults(game)) == [len(game)]


def test_an_honest_entry_is_not_blamed_for_the_forgery_before_it(faults):
    game = entries(f"{GATE}\nMira: overcome with quick vs 2 dice 0000\nsay hm\ngive Jun 1\nresolve")
    event_in(game[9], "RollMade")["roll"]["effort"]["rating"] -= 1
    assert list(faults(game)) == [10]
    event_in(game[-1], "RollResolved")["result"]["shifts"] = 7
    assert faults(game)[13].endswith("`resolve`. Entry 10 is faulty too, and may be the cause.")


def test_a_store_on_postgresql_is_audited_as_its_archive_is(postgres):
    with fatelog.open(postgres.fresh()) as store:
        campaign = Table("accelerated", RULING, store=store).campaign
        assert campaign.audit().ok and campaign.audit() == fatelog.audit_archive(campaign.export())
        game = entries_of(campaign.export())
        event_in(game[9], "FatePointGained")["amount"] = 9
        assert store.restore(rehashed(game), "forged").audit().faults[0].entry == 10
