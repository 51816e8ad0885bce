"""Channels as tables, and who gets which seat."""

import time

import discord
import pytest

import fatelog
from fatelog.adapters.discord import create_bot
from fatelog.adapters.discord.tables import issue_code
from fatelog.adapters.http.links import invited
from fatelog.engine.api import access, stores
from support.discord_server import Person, words


def test_the_bot_needs_no_privileged_intent(store):
    intents = create_bot(store).intents
    assert not (intents.message_content or intents.members or intents.presences)


def test_only_a_manager_starts_a_campaign_and_a_channel_has_one(server, store):
    gil, ana = server.person("Gil", manager=True), server.person("Ana")
    assert "No campaign is played here" in ana.f("show")
    assert "manage this channel" in ana.slash("fatelog start", name="mine", rules="core")
    assert "you are its GM" in gil.slash("fatelog start", name="gate", rules="core")
    assert "already played here" in gil.slash("fatelog start", name="second", rules="core")
    assert [each.name for each in store.campaigns()] == ["gate"]

    assert "You have no seat" in ana.f("say hello")
    assert "seated as **Ana**" in ana.press("Join")
    assert "already have a seat" in ana.slash("fatelog join")
    assert "GM" in ana.f("npc Oni fight 2")
    assert store.load("gate").head == 2


def test_a_thread_is_a_table_of_its_own(group, server):
    made = server.call(server.env.backend.create_thread, server.channel.id, "aside", group.gm.member.id)
    (thread,) = server.channel.threads
    gm = Person(server, group.gm.member, thread)
    gm.slash("fatelog start", name="aside", rules="pool")
    gm.f("say only here")
    assert thread.id == made.id
    assert server.numbers(thread) == [1, 2]
    assert "only here" not in server.text()


def test_the_bot_names_the_permissions_that_it_lacks_before_it_starts_anything(server, store):
    closed = {server.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    channel = server.call(server.guild.create_text_channel, "plain", overwrites=closed)
    reply = server.person("Gil", manager=True, channel=channel).slash(
        "fatelog start", name="gate", rules="core"
    )
    assert "Embed Links" in reply
    assert store.campaigns() == []


@pytest.mark.parametrize(
    ("nick", "seated"), [("ana", "ana 2"), ("Аna:", "Аna 2"), ("GM", "Player"), ("GМ", "Player")]
)
def test_a_nickname_neither_opens_nor_passes_for_anybodys_seat(group, server, nick, seated):
    group.gm.f("/w Ana the key is under the mat")
    eve = server.person("Eve", nick=nick)
    assert f"seated as **{seated}**" in eve.slash("fatelog join")
    assert "under the mat" not in eve.f("log") + eve.press("Read it privately")
    head = group.campaign.head
    eve.f("Mira: overcome with quick vs 1")
    assert group.campaign.head == head


def test_a_seat_follows_its_user_through_a_new_name_and_ends_when_they_are_unseated(group):
    group.gm.f("seat Ana as Annika")
    group.ana.f("say still me")
    assert group.campaign.entry(group.campaign.head).author == "Annika"
    group.gm.f("unseat Annika")
    assert "You have no seat" in group.ana.f("say hello")


def test_the_gm_gives_a_user_a_character_or_a_seat_from_the_web_table(group, server):
    group.elsewhere("pc Kit quick 3\nseat Cy plays Kit\npc Lark clever 3")
    cy, dee = server.person("Cy"), server.person("Dee")
    assert "/fatelog seat" in cy.slash("fatelog join")
    assert "Only the GM" in cy.slash("fatelog seat", user=cy.member, player="Cy")
    assert group.gm.suggestions("c", "fatelog seat", "player") == ["Cy", "Cy 2"]
    group.gm.slash("fatelog seat", user=cy.member, player="Cy")
    group.gm.slash("fatelog seat", user=dee.member, character="Lark")
    assert "Kit" in cy.slash("fatelog sheet")
    assert "Lark" in dee.slash("fatelog sheet")
    assert "no GM" in group.gm.slash("fatelog seat", user=group.gm.member, player="Cy")


def test_attaching_takes_a_code_that_works_once_and_for_a_day(server, store, monkeypatch):
    store.run("theirs", 'rules core\nnote "an old secret"\npc Tam')
    gil, eve = (
        server.person("Gil", manager=True),
        server.person("Eve", manager=True, channel=server.new_guild()[1]),
    )
    assert "already a campaign" in eve.slash("fatelog start", name="theirs", rules="core")
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda now=time.time(): now - 25 * 3600)  # noqa: B008
        old = issue_code(store, store.load("theirs"))
    code = issue_code(store, store.load("theirs"))
    assert "manage this channel" in server.person("Ana").slash("fatelog attach", code=code)
    assert "you are its GM" in gil.slash("fatelog attach", code=f" {code.lower()} ")
    for wrong in ("theirs", old, code):
        assert "opens no campaign" in eve.slash("fatelog attach", code=wrong)
    assert server.numbers() == [3]
    assert server.numbers(eve.channel) == []


def test_a_gms_web_link_attaches_and_a_players_does_not(server, store):
    campaign, gil = store.start("the gate", "core"), server.person("Gil", manager=True)
    players, gms = (invited("http://table.test", campaign, name).url for name in ("Ana", "GM"))
    assert "opens no campaign" in gil.slash("fatelog attach", code=players)
    assert "you are its GM" in gil.slash("fatelog attach", code=gms)


def test_a_table_moves_with_its_seats_and_only_its_gm_gets_the_code(group, server):
    assert "Only the GM" in group.ana.slash("fatelog detach")
    code = group.gm.slash("fatelog detach").split("`")[-2]
    shown, channel = server.numbers(), server.call(server.guild.create_text_channel, "new")
    server.restart()
    assert "No campaign" in group.ana.f("say hello")
    group.gm.channel = group.ana.channel = channel
    group.gm.slash("fatelog attach", code=code)
    group.ana.f("say here we are")
    assert "here we are" in words(server.public(channel)[-1])
    assert server.numbers() == shown
    assert "attach" not in server.person("Mod", manager=True, channel=channel).slash("fatelog detach")


def test_a_renamed_campaign_plays_on_and_a_deleted_one_frees_its_channel(group, server, store, tmp_path):
    store.rename("gate", "portal")
    group.ana.f("say hello")
    assert "hello" in server.text()
    store.delete("portal", tmp_path / "portal.jsonl")
    server.wait()
    assert "you are its GM" in group.gm.slash("fatelog start", name="gate", rules="core")


def test_a_web_link_is_private_opens_its_own_seat_and_ends_the_one_before(group, server, store):
    assert "fatelog serve" in group.ana.slash("fatelog link")
    stores.note_served_address(store, "https://fate.example.org")
    first, second = (group.ana.slash("fatelog link").split("#token=")[1] for _ in range(2))
    assert (
        access.admit(group.campaign, second).campaign.seat.plays == group.campaign.as_player("Ana").seat.plays
    )
    with pytest.raises(fatelog.FatelogError):
        access.admit(group.campaign, first)
    assert "token" not in server.text()


def test_a_gm_imports_an_attached_sheet(group, server):
    sheet = ("party.csv", "name;quick;clever\nZoë;3;2\n".encode("cp1252"))
    assert "Only the GM" in group.ana.slash("fatelog import", file=sheet)
    assert "This is a PDF" in group.gm.slash("fatelog import", file=("sheet.pdf", b"%PDF-1.7"))
    assert "on your shelf" in group.gm.slash("fatelog import", file=sheet, shelf=True)
    assert "Zoë" not in server.text()
    assert "Quick **+3**" in group.gm.slash("fatelog import", file=sheet)
    assert "Zoë" in server.text()
