import json
import re

import pytest
from click.testing import CliRunner

import fatelog
from fatelog.adapters.cli import fatelog as group

SCRIPT = """rules condensed
pc Mira
seat Ana plays Mira
session start
scene Docks
note "Zoë is a spy" hidden
Mira: say "Zoë?"
scene Tower
say "Nobody is here."
"""


@pytest.fixture
def cli(tmp_path):
    with fatelog.open(path := tmp_path / "store.sqlite") as store:
        store.run("gate", SCRIPT)

    def run(*arguments):
        result = CliRunner().invoke(group, ["--store", path, "--campaign", "gate", *arguments])
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def test_search_and_recap_answer_from_a_seat_in_words_or_json(cli):
    assert cli("search", "zoe", "SPY") == "Log\n    6  GM notes: Zoë is a spy (hidden)\n"
    assert [hit["entry"] for hit in json.loads(cli("search", "zoe", "--as", "Ana", "--json"))["hits"]] == [7]
    assert 'Scene: "Docks", with Mira' in cli("recap")
    assert json.loads(cli("recap", "1", "--json"))["running"]


def test_the_log_can_be_filtered_and_show_times(cli):
    assert cli("log", "--session", "1", "--scene", "docks", "--character", "Mira") == '    7  Mira: "Zoë?"\n'
    time, entry = cli("log", "--scene", "Docks", "--last", "1", "--times").splitlines()
    assert re.match(r"\w{3} \d{4}-\d\d-\d\d \d\d:\d\d", time) and entry == '    7  Mira: "Zoë?"'
    assert cli("log", "--last", "0") == ""
