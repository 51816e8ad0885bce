"""Disputes, and a ruling's preview and consent."""

import pytest

from support.discord_server import labels, words

RULING = 'overrule @dodge because "he stood firm" with Oni: defend with careful'


@pytest.fixture
def missed(group):
    """Were the attack to hit, Oni could not have struck back before absorbing it."""
    group.gm.f("Mira: attack Oni with quick dice 0000")
    group.gm.f("Oni: defend with forceful dice +000 @dodge")
    group.elsewhere("resolve\nOni: attack Mira with forceful dice 0000")
    group.dodge = group.campaign.entry("@dodge").number
    return group


def test_a_player_disputes_from_a_messages_menu_and_the_gm_upholds_by_button(missed, server):
    missed.ana.menu("Dispute", server.message_of(missed.dodge))
    missed.ana.submit(None, 'He said "Careful"; with feeling')
    assert server.pinged(server.public()[-1]) == [missed.gm.member.id]
    assert f'disputes entry {missed.dodge}. He said "Careful"; with feeling' in missed.gm.press("My choices")
    missed.gm.press("Let entry")
    assert missed.campaign.show()["disputes"] == []


def test_only_a_gm_overrules_and_only_an_entry(missed, server):
    assert "Only the GM" in missed.ana.menu("Overrule", server.message_of(missed.dodge))
    chatter = server.call(missed.ben.member.send, server.channel, "#3")
    assert "no entry" in missed.gm.menu("Overrule", chatter)


@pytest.mark.parametrize(("way", "absorbed"), [("mend later play", [1]), ("drop what no longer fits", [])])
def test_a_ruling_that_would_lose_later_play_waits_for_consent(missed, server, way, absorbed):
    head, before = missed.campaign.head, server.text()
    assert "is dropped" in missed.gm.f(RULING)
    assert (missed.campaign.head, server.text()) == (head, before)
    server.restart()
    missed.ben.f("say talk outdates no preview")
    missed.gm.press(way)
    assert missed.campaign.show("Oni")["tracks"]["stress"]["marked"] == absorbed
    assert "Careful" in words(server.message_of(missed.dodge))


def test_a_ruling_from_the_dialog_is_previewed_again_once_the_game_has_moved(missed, server):
    gm = missed.gm
    gm.menu("Overrule", server.message_of(missed.dodge))
    assert "Nothing has changed yet" in gm.submit(None, "luckier", "Oni: defend with forceful dice ++00")
    missed.ana.press("Defend with Quick")
    head = missed.campaign.head
    assert "read the preview again" in gm.press("Make the ruling")
    assert missed.campaign.head == head
    gm.press("Make the ruling")
    assert "luckier" in missed.campaign.entry(head + 1).text
    assert not any("Make the ruling" in labels(each) for each in gm.sees())


def test_a_preview_can_be_cancelled(missed):
    head = missed.campaign.head
    missed.gm.f(f"preview {RULING}")
    assert missed.gm.press("Cancel") == "Nothing was done."
    assert missed.campaign.head == head
