import re

from support.table import Table

GAME = """
    pc Bran body 3 wits 2
    seat Pia plays Bran
    npc Ogre {sheet} hidden
    Ogre: equip {secret}
    Ogre: describe concept {secret}
    timer {secret} {segments} hidden
    tick {secret}
    fatigue Ogre
    Ogre: rest hour
    Bran: check with body against Ogre dice 6,6,2
"""


def game(sheet="body 3 stench 4 armour heavy", secret="Gallows", segments=4):
    return Table("edge", GAME.format(sheet=sheet, secret=secret, segments=segments))


def all_that_pia_reads(table):
    pia = table.seen_by("Pia")
    entries = [(entry.line, entry.text, entry.events, entry.dice, entry.owed) for entry in pia.log()]
    views = [pia.show(subject) for subject in ("Ogre", "table", "roll", "reputation", "ledger")]
    records = re.sub(rb'"[0-9a-f]{16,}"|"\d{4}-\d\d-\d\dT[^"]+"', b"", b"".join(pia.export()))
    return entries, views, pia.panels(), pia.commands(), pia.complete("reveal "), len(records)


def test_changing_a_secret_changes_nothing_that_a_player_reads():
    assert all_that_pia_reads(game()) == all_that_pia_reads(game("body 5 cunning 1", "Poison", 9))


def test_a_hidden_npcs_dice_and_harm_are_public_but_not_its_sheet():
    table = game()
    table.play("Ogre: oppose with stench dice 6,7,2,2\nresolve\nhit Ogre 3\nhit Ogre 1 piercing")
    opposition = table.show("roll", "opposition", by="Pia")
    assert (opposition["dice"], opposition["traits"], opposition["parts"]) == ([6, 7, 2, 2], [], [])
    ogre = table.show("Ogre", by="Pia")
    assert (ogre["harm"], ogre["fatigue"], ogre["attributes"], ogre["armour"]) == (1, None, {}, None)
    assert [each.label for each in table.seen_by("Pia").panels("Ogre")[0].widgets] == ["Harm"]
    assert not re.search("stench|heavy", repr(list(table.seen_by("Pia").log(after=1))), re.I)


def test_a_reveal_shows_the_players_what_the_gm_sees():
    table = game()
    table.play("fatigue Ogre 2\nreveal Ogre")
    assert table.show("Ogre", by="Pia") == table.show("Ogre")
    assert table.show("Ogre", "skills.stench", by="Pia") == 4
    table.send("reveal Gallows")
    assert table.show("table", "timers.Gallows.ticks", by="Pia") == 1
