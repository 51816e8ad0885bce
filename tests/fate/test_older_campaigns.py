"""A campaign from release 0.1.0 plays on by the rules that it began with."""

import gzip

import pytest

import fatelog
from compatibility.record import RELEASES
from fatelog.engine.api.transfer import script_of
from support.transfer import played


@pytest.fixture
def older():
    archive = gzip.decompress((RELEASES / "0.1.0/condensed.jsonl.gz").read_bytes())
    return fatelog.open(":memory:").restore(archive.splitlines())


def test_its_script_begins_a_game_with_the_same_settings(older):
    copy = played(script_of(older).text)
    assert copy._view().game.settings == older._view().game.settings


def test_it_gains_a_correction_only_by_a_house_rule(older):
    older.run("refuse arc end")
    older.send('house advancement.arc [["skill"], ["concept"]]')
    assert "ArcEnded" in [event["type"] for event in older.send("arc end").events]
