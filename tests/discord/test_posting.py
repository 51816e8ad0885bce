"""Entries reach the channel once and in order, and their messages stay true."""

import pytest

import fatelog
from fatelog.adapters.discord.posting import outbox
from fatelog.engine.api import backups
from support.discord_server import Server, labels, words
from support.server import eventually

POSTS = "/channels/*/messages"
MISS = """
    Mira: attack Oni with forceful dice 0000
    Oni: defend with forceful dice +000 @dodge
    resolve @outcome
"""


def test_an_entry_from_elsewhere_is_posted_with_no_wait_for_a_sweep(group, server):
    group.campaign.send("say from the terminal")
    eventually(lambda: "from the terminal" in server.text())


def test_a_backlog_shares_messages(group, server):
    before = len(server.public())
    group.elsewhere("\n".join(f"say line {each}" for each in range(40)))
    group.assert_all_is_posted()
    assert len(server.public()) == before + 4


@pytest.mark.parametrize("backend", ["sqlite", "postgres"])
def test_tables_seats_and_the_place_in_the_log_outlast_the_process(backend, tmp_path, request):
    location = (
        tmp_path / "store.sqlite" if backend == "sqlite" else request.getfixturevalue("postgres").fresh()
    )
    with fatelog.open(location) as first, fatelog.open(location) as second, Server(first) as server:
        gil = server.person("Gil", manager=True)
        gil.slash("fatelog start", name="gate", rules="core")
        gil.f("pc Tam")
        server.fail("POST", POSTS, status=503, times=None)
        second.run("gate", "say one\nsay two")
        server.wait()
        server.restart(second)
        server.recover()
        gil.f("undo")
        assert server.numbers() == [1, 2, 3, 4, 5]
        assert "~~Tam" in words(server.message_of(2))
        assert second.verify("gate").entries == 5


@pytest.mark.parametrize(("status", "code"), [(500, 0), (429, 0), (403, 50013)])
def test_an_outage_delays_entries_and_is_not_hammered(group, server, status, code):
    server.fail("POST", POSTS, status=status, code=code, times=None)
    before = len(server.env.http_requests)
    reply = group.ana.f("say first")
    assert ("not allowed to post here" in reply) == (status == 403)
    group.elsewhere("say second")
    server.wait(120)
    assert len([each for each in server.env.http_requests[before:] if each.path.endswith("/messages")]) < 20
    server.recover()
    server.wait(60)
    group.assert_all_is_posted()


def test_a_message_whose_sending_was_never_recorded_is_not_sent_again(group, server, monkeypatch):
    def lost(*_):
        raise fatelog.StorageError("down", "The store is down.")

    with monkeypatch.context() as patch:
        patch.setattr(outbox.Outbox, "_note", lost)
        patch.setattr(outbox.Outbox, "_note_letter", lost)
        group.gm.f("say once")
        server.call(group.ben.member.send, server.channel, "chatter")
    with monkeypatch.context() as patch:
        patch.setattr(outbox.Outbox, "_note_letter", lost)
        server.restart()
        group.gm.f("/w Ana only once")
    server.restart()
    group.assert_all_is_posted()
    assert len(group.ana.direct_messages()) == 1


def test_words_that_discord_refuses_hold_up_nothing(group, server):
    server.fail("POST", POSTS, status=400, code=200000)
    group.ana.f("say something rude")
    assert "would not show" in words(server.public()[-1])
    assert "something rude" in group.ben.press("Read it privately")
    group.ana.f("say sorry")
    group.assert_all_is_posted()


def test_an_undo_strikes_its_message_and_a_redo_brings_it_back(group, server):
    group.ana.f("overcome with quick vs 1 dice ++-0")
    number = group.campaign.head
    assert "`[+][+][−][ ]` + Quick 2" in words(server.message_of(number))
    group.gm.f("undo")
    assert "~~Mira" in words(server.message_of(number))
    assert labels(server.message_of(number)) == []
    group.gm.f("redo")
    assert "~~" not in words(server.message_of(number))


def test_a_ruling_corrects_what_it_changed_and_so_does_undoing_it(group, server):
    for line in MISS.strip().splitlines():
        group.gm.f(line)
    outcome = group.campaign.entry("@outcome").number
    was = words(server.message_of(outcome))
    group.elsewhere('overrule @dodge because "he ducked" with Oni: defend with quick')
    assert "a success" in words(server.message_of(outcome))
    assert f"Changed by ruling {outcome + 1}" in words(server.message_of(outcome))
    group.elsewhere("undo")
    assert words(server.message_of(outcome)) == was


def test_a_correction_outlasts_an_outage_and_a_restart_and_passes_over_a_deleted_message(group, server):
    for line in MISS.strip().splitlines():
        group.gm.f(line)
    first = group.campaign.head - 2
    server.call(server.env.backend.delete_message, server.channel.id, server.message_of(first + 1).id)
    server.fail("PATCH", "/channels/*", status=429, code=30046, times=None)
    group.gm.f(f"undo to {first - 1}")
    group.gm.f("say play goes on")
    assert "play goes on" in server.text()
    server.restart()
    server.recover()
    server.wait(4)
    assert all("~~Mira" in words(server.message_of(each)) for each in (first, first + 2))
    assert first + 1 not in server.numbers()


def test_retracted_words_leave_the_channel_and_direct_messages(group, server):
    group.elsewhere('note "Tom is the traitor" @slip\nwhisper Ana "Tom is the traitor" @aside')
    assert "traitor" in server.text()
    assert "traitor" in words(*group.ana.direct_messages())
    group.elsewhere("retract @slip\nretract @aside")
    assert "traitor" not in server.text() + " ".join(map(words, group.ana.direct_messages()))


def test_a_sessions_end_posts_the_players_recap_and_the_hash(group, server):
    group.elsewhere('countdown "Betrayal" 4 hidden\ncountdown "Dawn" 4\nsession end')
    end = server.public()[-1].embeds[-1]
    assert end.title == "Game session 1"
    assert "Dawn" in end.description
    assert "Betrayal" not in server.text()
    assert end.fields[0].value.endswith(f"`{group.campaign.verify().head}`")


def test_a_restored_backup_withdraws_the_messages_that_it_loses(tmp_path):
    location = tmp_path / "store.sqlite"
    with fatelog.open(location) as store, Server(store) as server:
        gil = server.person("Gil", manager=True)
        gil.slash("fatelog start", name="gate", rules="core")
        gil.f("pc Tam")
        backups.back_up(store, tmp_path / "backup.sqlite")
        gil.f("undo")
        gil.f("say lost")
        backups.restore(str(location), tmp_path / "backup.sqlite", "gate", lambda changes: None)
        gil.f("say afresh")
        assert "lost" not in server.text()
        assert "~~" not in words(server.message_of(2))
        assert "afresh" in words(server.public()[-1])


def test_a_deleted_channel_ends_its_table(group, server):
    server.call(server.env.backend.delete_channel, server.channel.id)
    group.elsewhere("say anybody there")
    before = len(server.env.http_requests)
    server.restart()
    group.elsewhere("say anybody at all")
    assert [each for each in server.env.http_requests[before:] if "/channels/" in each.path] == []
