import gzip
import sqlite3
from contextlib import closing

import pytest

import fatelog
from compatibility.record import RELEASES
from fatelog.engine.simulation.confidences import check_search
from fatelog.engine.storage.database import Database


@pytest.fixture(params=["unindexed", "indexed"])
def party(request, make_party, monkeypatch):
    """Each rule holds whether or not the search has stored the entries' words."""
    if request.param == "indexed":
        monkeypatch.setattr("fatelog.engine.lookup.indexing.SHORTEST_SEGMENT", 1)
        monkeypatch.setattr("fatelog.engine.lookup.indexing.LONGEST_SEGMENT", 3)
    return make_party()


@pytest.mark.parametrize(
    ("text", "words", "found"),
    [
        ("the Innkeeper, Zoë", "ZOE innkeep", True),
        ("the innkeeper Zoe", "zoë", True),
        ("Søren of Łódź", "soren lodz", True),
        ("Straße", "STRASSE", True),
        ("İstanbul", "istanbul", True),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΥΣ", True),
        ("O'Neil's _ship_", "oneil ship", True),
        ("d'Artagnan", "artagnan", True),
        ("我们去找李雷吧", "李雷", True),
        ("雷和李", "李雷", False),
        ("the innkeeper", "keeper", False),
        ("the innkeeper", "innkeeper Zoe", False),
        ("100 crowns", "%0_ .*", False),
    ],
)
def test_every_word_must_begin_one_of_the_texts_whatever_the_case_or_accents(party, text, words, found):
    number = party.send({"type": "Note", "text": text}).number
    party.play("say a\nsay b\nsay c")
    assert (("entry", number) in party.found(words)) == found


def test_it_covers_the_sheets_the_notebook_as_it_now_reads_and_the_log(party):
    aspect, *_ = party.play("""
        Mira: aspect "Owes the Ferryman"
        page Charon "A ferryman."
        page Styx "No ferryman comes here."
        page Styx "A river."
        Jun: notes "Saw the ferryman."
    """)
    assert party.found("ferryman") == [
        ("sheet", "Mira"),
        ("page", "Jun's notes"),
        ("page", "Charon"),
        ("entry", aspect.number),
    ]
    assert party.answer("search the Ferryman owes", "Eve").splitlines()[:2] == [
        "Sheets",
        "       Mira: Owes the Ferryman",
    ]
    assert party.answer("search unicorn") == "Nothing was found."


def test_secrets_change_nothing_in_what_a_player_finds(make_party):
    def answers(word):
        party = make_party()
        party.play(
            f"npc Oni hidden\nOni: aspect {word}\nsituation {word} hidden\nprep {word} with scene {word}"
        )
        party.play(f"say quince\npage {word} {word} hidden\n" + f"/w Bo {word}\n" * 70)
        return [party.seen_by("Ana").search(each, limit=1) for each in ("quince", "pear", "oni", "secret")]

    assert answers("quince") == answers("pear")
    assert not answers("quince")[0].more


def test_it_follows_undo_redo_and_rulings(party):
    def entries(words):
        return [hit.step or hit.entry for hit in party.campaign.search(words).hits if hit.kind == "entry"]

    made, given = (each.number for each in party.play("npc Zed @made\ngive Mira 1\nsituation Quince")[:2])
    assert entries("quince") == [given + 1]
    party.send("undo")
    assert entries("quince") == []
    party.send("redo")
    assert entries("quince") == [given + 1]
    party.send("overrule @made because typo with npc Yorick")
    assert (entries("zed"), entries("yorick")) == ([], [made])
    ruling = party.send("insert after @made because forgot with give Mira 70").number
    assert (entries("74"), entries("73")) == ([given], [f"{ruling}.1"])
    party.play("undo\nundo")
    assert (entries("zed"), entries("yorick"), entries("74")) == ([made], [], [])


def test_hits_come_newest_first_a_page_at_a_time_and_long_ones_are_cut(party):
    notes = [each.number for each in party.play(f'note "{"so " * 300}quince {"on " * 300}"\n' * 5)]
    first = party.campaign.search("quince", limit=3)
    rest = party.campaign.search("quince", before=first.hits[-1].entry)
    assert [hit.entry for hit in (*first.hits, *rest.hits)] == notes[::-1] and first.more and not rest.more
    assert "so quince on" in first.hits[0].text and len(first.hits[0].text) < 210


@pytest.mark.parametrize("words", ["", "?!", "a " * 200, " ".join(f"w{n}" for n in range(21))])
def test_a_search_for_nothing_or_too_much_is_refused(make_party, words):
    with pytest.raises(fatelog.Malformed):
        make_party().campaign.search(words)


LONG = "".join(f"note filler{number}\n" for number in range(150))


def entries_read(campaign, words, monkeypatch):
    read, decode = [], type(entries := campaign._repository.entries).decode
    with monkeypatch.context() as patch:
        patch.setattr(entries, "decode", lambda rows: read.append(rows) or decode(entries, rows))
        return [hit.text for hit in campaign.search(words).hits], len(read)


@pytest.mark.parametrize("where", ["sqlite", "postgres"])
def test_one_process_reads_only_the_hits_once_another_has_searched(
    where, make_party, tmp_path, request, monkeypatch
):
    location = tmp_path / "s.sqlite" if where == "sqlite" else request.getfixturevalue("postgres").fresh()
    with fatelog.open(location) as store, fatelog.open(location) as other:
        party = make_party(store=store)
        party.play(f"note Zoë\n{LONG}search anything")
        assert entries_read(other.load("test"), "zoe", monkeypatch) == (["GM notes: Zoë"], 1)
        party.campaign.verify()


def test_a_search_is_right_with_a_damaged_index_or_a_store_that_cannot_be_written(
    make_party, tmp_path, monkeypatch
):
    def refuse(*_, **__):
        raise fatelog.StorageError("read_only", "It is read-only.")

    with fatelog.open(path := tmp_path / "s.sqlite") as store:
        party = make_party(store=store)
        number = party.play(f"note quince\n{LONG}")[0].number
        with monkeypatch.context() as patch:
            patch.setattr(Database, "insert_events", refuse)
            assert party.found("quince") == [("entry", number)]
        party.found("quince")
        with closing(sqlite3.connect(path)) as database, database:
            assert database.execute("UPDATE fatelog_records SET state = x'00' WHERE topic = 'Words'").rowcount
        assert party.found("quince") == [("entry", number)]


@pytest.mark.parametrize("rules", ["accelerated", "edge", "pool"])
def test_a_campaign_of_the_first_release_is_searched_and_recapped_as_it_is(rules, tmp_path):
    old = RELEASES / "0.1.0"
    (path := tmp_path / "old.sqlite").write_bytes(gzip.decompress((old / f"{rules}.sqlite.gz").read_bytes()))
    with fatelog.open(path) as store:
        stored = store.load(store.campaigns()[0].name)
        restored = store.restore(
            gzip.decompress((old / f"{rules}.jsonl.gz").read_bytes()).splitlines(), "copy"
        )
        for campaign in (stored, restored):
            name = campaign.show()["characters"][0]
            assert {hit.kind for hit in campaign.search(name.upper()).hits} == {"sheet", "entry"}
            check_search(campaign.as_spectator(), name)
            assert name in campaign.do("recap 1").text
            campaign.verify()
