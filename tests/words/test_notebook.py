import pytest

import fatelog
from simulation.gambler import RULE_SETS


def texts(party, by=None, title=None, **options):
    return [page.text for page in party.seen_by(by).notebook(title, **options)]


def test_anybody_may_rewrite_a_page_and_its_revisions_are_kept(party):
    first = party.send('page "Old Tom" "An innkeeper." under People')
    second = party.send('page "old tom" "A spy."', "Ana")
    (page,) = party.campaign.notebook()
    assert (page.text, page.section, page.author, page.entry) == ("A spy.", "People", "Ana", second.number)
    assert texts(party, "Bo", "Old Tom", revisions=True) == ["An innkeeper.", "A spy."]
    assert texts(party, at=first.number) == ["An innkeeper."]
    assert "│ An innkeeper." in party.answer("revisions Old Tom", "Eve")
    party.send(f"retract {second.number}")
    assert texts(party, revisions=True) == texts(party) == ["An innkeeper."]


def test_a_hidden_page_stands_beside_the_public_one_and_neither_betrays_the_other(party):
    party.send("page Baron traitor under Villains hidden")
    with pytest.raises(fatelog.Unknown) as refusal:
        party.answer("page Baron", "Ana")
    assert not refusal.value.hint and party.answer("notebook", "Ana") == "The notebook is empty."
    party.send("page Baron generous", "Ana")
    party.send("page Baron suspicious hidden", "Bo")
    assert texts(party) == ["traitor", "generous", "suspicious"]
    assert (texts(party, "Ana"), texts(party, "Bo")) == (["generous"], ["generous", "suspicious"])
    assert party.who_reads("Villains") == {"GM"}


def test_an_unquoted_title_does_not_write_a_page_by_accident(party):
    party.send('page "Old Mill" "It burned." hidden')
    assert party.refusal("page old mill").hint == 'To read it, use `page "old mill"`.'
    assert party.send("page Old Mill", "Ana").events[0]["text"] == "Mill"


def test_a_revealed_page_is_listed_once(party):
    party.play("page Baron traitor hidden @b\nreveal @b to Ana\nreveal @b")
    for player in ("GM", "Ana", "Bo"):
        assert [(page.text, page.hidden) for page in party.seen_by(player).notebook()] == [("traitor", False)]


def test_the_notebook_is_listed_by_section_and_read_by_any_part_of_a_title(party):
    party.play('page "Old Tom" a under People\npage Åsa b under people\npage Docks c\nhandout Map d')
    listed = [line.split(maxsplit=1)[-1] for line in party.answer("notebook").splitlines()]
    assert listed == ["Handouts", "Map", "Pages", "Docks", "people", "Åsa", "Old Tom"]
    assert [texts(party, title=title) for title in ("asa", "tom", "PEOPLE")] == [["b"], ["a"], ["a", "b"]]
    assert party.answer("page map").endswith("\n│ d")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_description_and_notes_are_on_the_sheet_and_follow_a_rename(make_party, rules):
    party = make_party(rules)
    party.send('description "Tall." "Scarred."', "Ana")
    party.send('notes "Owes Tom." hidden', "Ana")
    assert party.refusal("Mira: description short", "Bo").code == "not_yours"
    party.send("rename Mira Mirabel")
    assert party.show("Mirabel", "description", "Bo") == "Tall.\n\nScarred."
    assert party.show("Mirabel", "notes", "Ana") == "Owes Tom." and "notes" not in party.show(
        "Mirabel", by="Bo"
    )
    *_, description, notes = party.campaign.panels("Mirabel")[0].widgets
    assert (description.label, description.items[0].hidden, notes.items[0].hidden) == (
        "Description",
        False,
        True,
    )
    assert [item.text for item in description.items] == ["Tall.", "Scarred."]
    party.send("retire Mirabel")
    assert texts(party, "Bo", "Mira") == ["Tall.\n\nScarred."]


def test_what_is_written_on_a_hidden_sheet_is_hidden(party):
    party.play("npc Oni hidden\nOni: notes quince\nOni: description pear")
    assert party.who_reads("quince") == party.who_reads("pear") == {"GM"}


def test_the_notebook_survives_undo_and_an_archive(party):
    party.play("scene Gate\npage Tom one\npage Tom two\nundo")
    restored = party.store.restore(party.campaign.export(), "restored")
    assert restored.notebook(revisions=True) == party.campaign.notebook(revisions=True) != []
    restored.verify()
