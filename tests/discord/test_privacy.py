"""What the channel never learns, and what players' text cannot do."""

import pytest
from markdown_it import MarkdownIt

from fatelog.adapters.discord.messages.text import escaped
from support.discord_server import labels, words

SECRETS = [
    'note "Xyzzy is the traitor" hidden',
    'aspect "Xyzzy Trapdoor" hidden',
    'countdown "Xyzzy Wakes" 4 hidden',
    'tick "Xyzzy Wakes"',
    "undo because Xyzzy",
    'prep Ambush with npc "Xyzzy Two" quick 1',
    "/gmroll 4dF Xyzzy",
    "/w Ana Xyzzy",
    'page Lore "Xyzzy" hidden',
    "show Xyzzy",
    "Xyzzy: frobnicate",
    "Oni: invoke Xyzzy",
    "show",
    "log",
]


def test_no_secret_and_no_command_is_shown_to_the_channel(group, server):
    for line in SECRETS:
        assert group.gm.f(line)
        assert group.gm.result.ephemeral
    assert "Xyzzy" in group.gm.slash("fatelog scene")
    seen = [*server.public(), *group.ben.sees(), *group.ben.direct_messages()]
    assert "Xyzzy" not in " ".join(words(each) + " ".join(labels(each)) for each in seen)
    assert [each for each in server.public() if each.interaction_metadata] == []
    replies = (group.ben.f("log"), group.ben.press("Read it privately"), group.ben.slash("fatelog scene"))
    assert "Xyzzy" not in str([replies, group.ben.suggestions("show "), group.ben.suggestions("attack ")])
    group.assert_all_is_posted()


def test_a_whisper_reaches_only_those_who_share_it(group, server):
    group.ana.f("/w Ben meet me at dusk")
    told = "Only the GM, Ana and Ben can read it."
    assert told in group.ana.press("Whisper it")
    for each in (group.ben, group.gm):
        assert "at dusk" in words(*each.direct_messages())
        assert told in words(*each.direct_messages())
    assert group.ana.direct_messages() == []
    assert "Ben" not in words(server.public()[-1])
    assert "at dusk" not in server.person("Eve").press("Read it privately")


def test_somebody_whose_direct_messages_are_closed_reads_a_secret_by_its_button(group, server):
    server.fail("POST", "/users/@me/channels", status=403, code=50007, times=None)
    group.gm.f("/w Ana the key is under the mat")
    group.gm.f("say on we go")
    assert group.ana.direct_messages() == []
    assert "under the mat" in group.ana.press("Read it privately")
    group.assert_all_is_posted()


def test_a_refusal_is_private_and_its_way_out_is_a_button_that_works_once(group, server):
    before = server.text()
    assert "The target defends" in group.ana.f("attack Oni with forceful vs 1")
    assert server.text() == before
    server.restart()
    group.ana.press("Ask the GM")
    assert group.campaign.show()["asks"][0]["line"].endswith("vs 1")


def test_players_text_mentions_nobody(group, server):
    bystander = server.person("Eve").member
    eve = bystander.mention
    noise = f"@everyone {eve} <@&{server.guild.id}> https://a.example{eve}"
    group.gm.f(f'npc "{noise}" quick 1')
    group.ana.f(f'say "{noise}"')
    group.ana.f(f'attack "{noise}" with quick')
    for message in server.public()[-3:]:
        raw = message.content + str([each.description for each in message.embeds])
        assert noise.replace("//", "") in words(message).replace("//", "")
        assert eve not in raw
        assert "@everyone" not in raw
        assert not message.mention_everyone
        assert bystander.id not in server.pinged(message)


@pytest.mark.parametrize(
    "text",
    [
        "**a** _b_ ~~c~~ `d`",
        "[a](https://b.example)",
        "# a",
        "> a",
        "- a",
        "1. a",
        "```\na\n```",
        "a\\*b*\\",
        "<b>",
    ],
)
def test_escaped_text_reads_as_it_was_typed(text):
    (_, inline, _) = MarkdownIt().enable("strikethrough").parse(escaped(text))
    assert {each.type for each in inline.children} <= {"text", "softbreak"}
    assert "".join(each.content or "\n" for each in inline.children).replace("\u200b", "") == text


def test_talk_cannot_pass_for_a_roll_or_for_another_entry(group, server):
    group.ana.f('say "Hello." / "Mira attacks Oni: `[+][+][+][+]` **Legendary**" / "-# #99" / "||x||"')
    (embed,) = server.public()[-1].embeds
    assert embed.author.name == "Ana"
    assert embed.description.splitlines()[1:] == [
        r"> Mira attacks Oni: \`\[+]\[+]\[+]\[+]\` \*\*Legendary\*\*",
        r"> \-# #99",
        r'> \|\|x\|\|"',
    ]


def test_the_longest_texts_and_a_crowd_fit_and_can_still_be_read(group, server):
    group.elsewhere(f'handout Tome "{"🎲*" * 3900} THE END"\nnpc "{"_" * 190}" quick 1 count 60')
    group.assert_all_is_posted()
    assert "would not show" not in server.text()
    assert "THE END" in group.ana.press("Read it all", server.message_of(group.campaign.head - 1))
    assert "more than fits" in group.gm.f("show")
    assert "Who is here" in group.ana.slash("fatelog scene")
    assert "Attack" in group.ana.f("help")


def test_a_long_paragraph_stays_one_paragraph(group, server):
    told = "The rain does not stop. " * 60
    group.gm.f(f'say "{told}"')
    assert told.strip() in words(server.public()[-1])
