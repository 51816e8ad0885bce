import hashlib
import io
import json
import sys

import pytest

import fatelog
from fatelog.engine.transfer.archive import lines_in
from support.games import FIGHT
from support.table import Table


@pytest.fixture
def table():
    return Table("accelerated", FIGHT + "note butler hidden\noverrule @bogus because no\nundo\nsession end")


@pytest.fixture
def lines(table):
    return list(table.campaign.export())


def rechained(lines):
    """An archive with its hashes made afresh, by the method in docs/archive.md alone."""
    sha = lambda text: hashlib.sha256(text.encode()).hexdigest()  # noqa: E731
    dump = lambda value: json.dumps(value, ensure_ascii=False, separators=(",", ":"))  # noqa: E731
    digests = lambda records: " ".join(r if isinstance(r, str) else sha(dump(r)) for r in records)  # noqa: E731
    head, entries = "0" * 64, [json.loads(line) for line in lines[1:-1]]
    for entry in entries:
        parts = head, digests([entry["header"]]), digests(entry["commands"]), digests(entry["events"])
        head = entry["hash"] = sha("\n".join(parts))
    return [
        lines[0],
        *(dump(each).encode() + b"\n" for each in (*entries, {"entries": len(entries), "head": head})),
    ]


def test_the_documented_method_gives_the_same_hashes(table, lines):
    assert rechained(lines) == lines
    assert rechained(copy := list(table.seen_by("Ana").export())) == copy


def test_an_import_carries_the_records_verbatim_and_play_goes_on(table, lines):
    copy = fatelog.open(":memory:").restore(lines)
    assert list(copy.export()) == lines
    assert list(copy.log()) == list(table.campaign.log())
    copy.as_player("Ana").send("dispute @swing late")
    assert copy.verify().entries == table.campaign.head + 1


def test_a_players_copy_verifies_to_the_same_head_but_cannot_be_imported(table):
    copy = list(table.seen_by("Ana").export())
    verdict = fatelog.verify_archive(copy)
    assert (verdict.head, verdict.withheld) == (table.campaign.verify().head, 2)
    for archive in (copy, [copy[0].replace(b'"Ana"', b"null"), *copy[1:]]):
        with pytest.raises(fatelog.Refused, match="player's copy"):
            table.store.restore(archive, "copy")


def test_a_rewritten_chain_is_caught_by_the_hash_that_session_end_printed(table, lines):
    kept = list(table.campaign.log())[-1].text.split()[-1]
    assert fatelog.verify_archive(lines, kept).kept_at == table.campaign.head
    forged = rechained([line.replace(b"Winded", b"Tickled") for line in lines])
    fatelog.verify_archive(forged)
    with pytest.raises(fatelog.CheckFailed, match="No entry has that hash"):
        fatelog.verify_archive(forged, kept)


def swap(lines, old, new):
    return [line.replace(old, new) for line in lines]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda x: x[:-1], r"line 23: .*cut short"),
        (lambda x: [*x[:5], x[5][:-40]], r"line 6: .*cut short"),
        (lambda x: x[:-2] + x[-1:], r"line 23: Entry 22 is missing"),
        (lambda x: x[:4] + x[5:], r"line 5: Entry 4 is missing"),
        (lambda x: [*x[:3], x[4], x[3], *x[5:]], r"line 4: Entry 3 is missing or out of order"),
        (lambda x: swap(x, b"Olympic", b"Amateur"), r"line 4: Entry 3 was altered"),
        (lambda x: swap(x, b'"audience":"gm"', b'"audience":"table"'), r"line 20: Entry 19 was altered"),
        (lambda x: x + x[1:], r"line 25: .*more after"),
        (lambda x: [x[0].replace(b'"version":1', b'"version":2'), *x[1:]], r"line 1: A newer fatelog"),
        (lambda x: rechained(swap(x, b'"v":1', b'"v":9')), r"line 2: .*newer fatelog"),
        (lambda x: rechained(swap(x, b'"NoteTaken"', b'"antigravity:fly"')), "line 20: .*unknown type"),
        (
            lambda x: rechained(swap(x, b'"mechanics":"fate"', b'"mechanics":"antigravity"')),
            "line 2: .*unknown mechanics",
        ),
        (
            lambda x: rechained(swap(x, b'"number":4,"base":3', b'"number":4,"base":9')),
            "line 5: Entry 4 builds on",
        ),
        (lambda x: [b"name,forceful\n"], r"line 1: This is not a fatelog archive"),
        (lambda x: [], r"line 1: This is not a fatelog archive"),
    ],
)
def test_a_spoiled_archive_is_refused_with_the_line_and_cause_and_imports_nothing(lines, spoil, cause):
    store = fatelog.open(":memory:")
    with pytest.raises(fatelog.FatelogError, match=cause):
        store.restore(spoil(lines))
    assert store.campaigns() == []
    assert "antigravity" not in sys.modules


def test_an_import_never_overwrites_a_campaign(table, lines):
    with pytest.raises(fatelog.Refused, match="already a campaign"):
        table.store.restore(lines, "TEST")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_archive_resaved_on_windows_still_verifies(table, encoding):
    table.send('say "Zoë 李雷"')
    text = b"".join(table.campaign.export()).decode().replace("\n", "\r\n") + "\r\n"
    file = io.BufferedReader(io.BytesIO(text.encode(encoding)))
    assert fatelog.verify_archive(lines_in(file)) == table.campaign.verify()
