"""The guide shows the example's real code, and all of the public surface."""

import re
from pathlib import Path

from compatibility.surface import BASE_MEMBERS, surface
from fatelog import rules, testing
from support.packages import EXAMPLE

GUIDE = (EXAMPLE.parents[1] / "docs/rule-sets.md").read_text("utf-8")
SOURCE = "".join(path.read_text("utf-8") for path in EXAMPLE.rglob("*.py"))


def test_each_piece_of_code_is_the_examples():
    blocks = re.findall(r"^```python\n(.*?)^```", GUIDE, re.S | re.M)
    assert blocks
    heist = Path(__file__).with_name("heist.py").read_text("utf-8")
    assert [block for block in blocks if block not in SOURCE + heist] == []


def test_the_example_imports_nothing_private():
    assert set(re.findall(r"^(?:from|import) (fatelog\S*)", SOURCE, re.M)) == {"fatelog", "fatelog.rules"}


def test_every_public_name_is_explained():
    assert [
        name for name in (*rules.__all__, *testing.__all__) if not re.search(rf"[`( ]{name}[`(]", GUIDE)
    ] == []


def test_the_members_that_it_lists_exist_and_are_those_that_a_release_records():
    rows = re.findall(r"^\| `([A-Z]\w+)` \| ((?:`\w+`,? )+)\|", GUIDE, re.M)
    recorded = surface()["fatelog.rules"]
    assert {name: re.findall(r"\w+", members) for name, members in rows} == {
        name: list(recorded[name]["properties"]) for name in BASE_MEMBERS
    }
