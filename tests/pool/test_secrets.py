import msgspec

from support.table import Table

FIGHT = """
    pc Kael strength 25 endurance 14
    seat Pia plays Kael
    npc Ogre {} hidden
    conflict Kael vs Ogre
    roll all
    Kael: intend attack Ogre with strength+stealth
    Ogre: intend attack Kael with clubs+strength cost 2 sp
    Kael: act dice +000000
    Ogre: defend dice 0000
    Ogre: act dice +0000000
    Kael: defend dice 0000
    resolve
    roll all
    conflict end
    time 1 hour
    heal Ogre 1
    adjust Ogre hp.max +5 because "Fed"
"""


def all_that_pia_reads(table):
    pia = table.seen_by("Pia")
    entries = [msgspec.structs.replace(entry, hash="", time="") for entry in pia.log()]
    moments = range(4, table.campaign.head + 1)
    views = [(pia.show("Ogre", at=n), pia.panels(at=n), pia.owed(at=n)) for n in moments]
    return msgspec.json.encode([entries, views, pia.show("roll"), pia.show("conflict")])


def test_ratings_with_the_same_steps_look_the_same_to_a_player():
    one = Table("pool", FIGHT.format("strength 50 clubs 10 endurance 20"))
    other = Table("pool", FIGHT.format("strength 61 clubs 23 endurance 24 vitality 9 stealth 4"))
    assert all_that_pia_reads(one) == all_that_pia_reads(other)
    assert one.show("Ogre") != other.show("Ogre")


def test_a_hidden_sheet_shows_no_numbers_until_it_is_revealed_as_it_stands():
    table = Table("pool", FIGHT.format("strength 50 clubs 10 endurance 20"))
    assert (table.show("Ogre", "hp.current", by="Pia"), table.show("Ogre", "traits", by="Pia")) == (None, {})
    table.send("reveal Ogre")
    assert table.show("Ogre", by="Pia") == table.show("Ogre")
    assert table.show("Ogre", "hp.max") == 125
