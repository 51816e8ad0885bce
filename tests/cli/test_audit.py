import json
from pathlib import Path

import pytest

from support.forging import entries_of, event_in, rehashed
from support.games import GATE


@pytest.fixture
def game(run):
    Path("gate.fate").write_text(f"rules accelerated\n{GATE}\n/r 4dF dice ++-0\ngive Mira 1")
    run("run", "gate.fate")
    run("export", "gate.jsonl")
    return entries_of(Path("gate.jsonl").read_bytes().splitlines())


def test_an_honest_campaign_and_its_archive_pass_with_the_same_page(run, game):
    printed = run("audit")
    assert "Every entry follows from its line and its dice: 11 in all." in printed
    assert "Dice typed in: 1\n  10  " in printed and "GM, typed in: 1 of 4dF" in printed
    assert run("audit", "gate.jsonl") == printed
    assert json.loads(run("audit", "--session", 1, "--json"))["discretion"]["first"] == 8


def test_a_forgery_that_verifies_is_named_in_an_archive_and_in_a_store(run, game):
    event_in(game[-1], "FatePointGained")["amount"] = 9
    Path("forged.jsonl").write_bytes(b"".join(rehashed(game)))
    run("verify", "forged.jsonl")
    assert "Entry 11: What it records does not follow" in run("audit", "forged.jsonl", status=1)
    run("import", "forged.jsonl")
    assert json.loads(run("audit", "--campaign", "forged", "--json", status=1))["faults"][0]["entry"] == 11


def test_bad_input_names_its_cause(run, game):
    assert "not a fatelog archive" in run("audit", "gate.fate", status=2)
    assert "no game session 4" in run("audit", "--session", 4, status=1)


def test_the_verdict_comes_first_and_a_kept_hash_shows_a_forgery_that_is_lawful(run, game):
    kept = game[-1]["hash"]
    assert "is entry 11's" in run("audit", "--head", kept[:16])
    command = game[-1]["commands"][0]
    command["typing"]["line"] = "give Mira 9"
    command["data"]["amount"] = event_in(game[-1], "FatePointGained")["amount"] = 9
    Path("forged.jsonl").write_bytes(b"".join(rehashed(game)))
    printed = run("audit", "forged.jsonl")
    assert printed.startswith("Every entry follows")
    assert "does not prove that nothing was rewritten" in printed and "--head HASH" in printed
    assert "No entry has that hash" in run("audit", "forged.jsonl", "--head", kept, status=1)
