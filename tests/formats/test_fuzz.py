"""Whatever a file holds, an import makes one sound entry, or raises one of fatelog's errors and stores nothing."""

import copy
import csv
import io
import json
import zipfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fatelog
from fatelog.adapters.formats.writing import SPREADSHEETS
from fatelog.engine.api.transfer import sheets_of
from support.transfer import ROOT, bring, fresh, played

FILES = Path(__file__).with_name("files")
AWKWARD = [
    "",
    "0",
    "-1",
    "7",
    "999",
    "1,000",
    "9" * 13,
    "yes",
    "npc",
    "none",
    "name",
    "hidden",
    "anyway",
    '"',
    "x" * 300,
]
TEXTS = st.sampled_from(AWKWARD) | st.text(max_size=12)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=3,
)


def survives(rules, content):
    campaign = fresh(rules)
    try:
        result = bring(campaign, content)
    except fatelog.FatelogError as error:
        assert campaign.head == 1 and str(error).encode()
    else:
        assert campaign.verify().entries == 2 + bool(result.scenes and result.sheets)
        assert [campaign.panels(sheet.subject)[0] for sheet in result.sheets] == result.sheets


@cache
def exported(rules, kind):
    return SPREADSHEETS[kind](sheets_of(played(ROOT / "tests" / "scenarios" / f"{rules}-tour.fate")))


def spliced(data, content):
    at = data.draw(st.integers(0, len(content)))
    return (
        content[:at]
        + data.draw(st.binary(max_size=4) | TEXTS.map(str.encode))
        + content[at + data.draw(st.integers(0, 9)) :]
    )


@given(st.sampled_from(["accelerated", "condensed", "fatekit", "edge", "pool"]), st.data())
def test_a_csv_with_any_cells(rules, data):
    header, *rows = csv.reader(io.StringIO(exported(rules, "csv").decode("utf-8-sig")))
    rows = [header, data.draw(st.sampled_from(rows))]
    for _ in range(data.draw(st.integers(1, 4))):
        row = data.draw(st.sampled_from([rows[1], rows[1], header]))
        row[data.draw(st.integers(0, len(header) - 1))] = data.draw(TEXTS | st.sampled_from(header))
    csv.writer(text := io.StringIO(), escapechar="\\").writerows(rows)
    survives(rules, text.getvalue())


@given(st.data())
def test_a_csv_with_any_bytes(data):
    survives("accelerated", spliced(data, (FILES / "party.csv").read_bytes()))


@given(st.data())
def test_a_workbook_with_a_damaged_part(data):
    source = zipfile.ZipFile(io.BytesIO(exported("pool", "xlsx")))
    victim = data.draw(st.sampled_from([None, *sorted(source.namelist())]))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        for name in source.namelist():
            part = source.read(name) if "docProps" not in name else b"<properties/>"  # these hold the time
            package.writestr(zipfile.ZipInfo(name), spliced(data, part) if name == victim else part)
    survives("pool", file.getvalue() if victim else spliced(data, file.getvalue()))


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize(
    "file", ["vesna.fari.json", "vesna.foundry.json", "fatex-actor.json", "ferry.fari.json"]
)
@given(data=st.data())
def test_json_with_any_value_anywhere(file, data):
    document = json.loads((FILES / file).read_text("utf-8"))
    for _ in range(data.draw(st.integers(1, 3))):
        found = list(places(document))
        holder, key = found[data.draw(st.integers(0, len(found) - 1))]
        holder[key] = copy.deepcopy(data.draw(VALUES))
    survives(data.draw(st.sampled_from(["condensed", "fatekit"])), json.dumps(document))


PIECES = [
    *(
        "\n",
        "\n\n",
        " ",
        ": ",
        ", ",
        "; ",
        "**",
        "# ",
        "- ",
        "  - ",
        "|",
        "[",
        "]",
        "(",
        ")",
        "[1]",
        "☐",
        "<br>",
        "\\",
    ),
    *(
        "Aspects",
        "Skills",
        "Stunts",
        "Extras",
        "Stress",
        "Physical",
        "Mild",
        "Refresh",
        "Name",
        "Great (+4)",
        "+2",
    ),
    *(
        "Fight",
        "Bo",
        "3",
        "```",
        "*a",
        "name",
        "desc",
        "skills",
        "stress",
        "{",
        "}",
        "## Stunts",
        "**Kind:**",
    ),
]
OPENINGS = [
    "Bo\nAspects: Old\n",
    "```statblock\nname: Bo\naspects: Old\n",
    "# Bo\n<!-- fatelog sheet -->\n- **Good (+3):** Fight\n",
]


@pytest.mark.parametrize("opening", OPENINGS, ids=["book", "Obsidian", "own"])
@given(st.sampled_from(["core", "fatekit"]), st.lists(st.sampled_from(PIECES) | TEXTS, max_size=25))
def test_a_stat_block_with_any_text(opening, rules, pieces):
    survives(rules, opening + "".join(pieces))
