from pathlib import Path

import pytest

from fatelog import testing

SCRIPTS = {"low-tide": "wreck.fate", "omens": "omens.fate"}


@pytest.mark.parametrize("rules", SCRIPTS)
def test_random_tables_reach_every_verb_and_break_no_promise(rules):
    scripts = [Path(__file__).with_name(SCRIPTS[rules]).read_text("utf-8")]
    assert testing.simulate(rules, scripts, games=2) == set()
    testing.check_history(rules, scripts)
