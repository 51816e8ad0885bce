"""Whatever a parser is given, only a FatelogError may come out. FATELOG_FUZZ=50000 makes the long run."""

import io
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fatelog
from fatelog.domain.core.text import clean
from fatelog.domain.language.words import in_quotes, split
from fatelog.engine import rule_files
from fatelog.engine.api.stores import scratch_copy
from fatelog.engine.transfer.archive import lines_in
from simulation.gambler import RULE_SETS, recorded_games
from support.games import FIGHT
from support.table import Table

AWKWARD = [
    *'"“”„\\:;,#@+-[]{}=. ',
    "anyway",
    "with",
    "dice",
    "on",
    "vs",
    "0",
    "-1",
    "9" * 12,
    "²",
    "٣",
    "\ud800",
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3),
    max_leaves=5,
)


@cache
def mid_game(rules):
    store, game = fatelog.open(":memory:", seed=1), recorded_games(rules)[0]
    campaign = store.start("game", rules)
    for line in game[: len(game) // 2]:
        with suppress(fatelog.FatelogError):
            campaign.send(line)
    return store


def scratch(rules):
    return scratch_copy(mid_game(rules)).load("game")


@st.composite
def edited(draw, pieces, extras):
    """A sound sequence with a few pieces dropped, added or swapped."""
    pieces = list(pieces)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(pieces)))
        pieces[at : at + draw(st.integers(0, 2))] = draw(st.lists(extras, max_size=2))
    return pieces


@given(st.sampled_from(RULE_SETS), st.data())
def test_lines(rules, data):
    sound = st.sampled_from(sorted({line for game in recorded_games(rules) for line in game}))
    extras = (
        st.sampled_from(AWKWARD) | st.text(max_size=5) | sound.flatmap(lambda x: st.sampled_from(x.split()))
    )
    opening = data.draw(
        st.sampled_from(["", "", "", "preview ", "odds ", "expect ", "why ", "help ", "refuse "])
    )
    line = opening + " ".join(data.draw(edited(data.draw(sound).split(), extras)))
    campaign = scratch(rules)
    campaign.complete(line)
    with suppress(fatelog.FatelogError):
        campaign.do(line)
    campaign.panels()
    assert campaign.verify().entries == campaign.head


@given(st.sampled_from(RULE_SETS), st.data())
def test_typed_commands(rules, data):
    campaign = scratch(rules)
    offer = data.draw(st.sampled_from(campaign.commands().commands))
    names = st.sampled_from(["actor", "anyway", "label", *(field.name for field in offer.fields)])
    head = campaign.head
    try:
        campaign.send(
            {"type": offer.type, **data.draw(st.dictionaries(names, JSON | st.sampled_from(AWKWARD)))}
        )
    except fatelog.FatelogError:
        assert campaign.head == head


@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"], exclude_characters="“”„")))
def test_any_text_survives_quoting(text):
    assert [word.text for word in split(in_quotes(f"({text})"))[1]] == [clean(f"({text})")]


@given(st.lists(st.sampled_from([*"0149dDfF+->[]!k ,", "dice", "Fight", "²", "−"]), max_size=14))
def test_dice(pieces):
    with suppress(fatelog.Malformed, fatelog.Refused):
        (roll,) = scratch("fae").send("/r " + "".join(pieces)).events
        assert all(len(term["faces"]) == term["count"] for term in roll["terms"] if term["sides"] is not None)


@cache
def archive():
    return b"".join(Table("accelerated", FIGHT + "overrule @bogus because no").campaign.export())


@given(st.data())
def test_archives(data):
    extras = st.binary(max_size=3) | st.sampled_from([b"\n", b"[" * 5000, b"null", b"-1", b"{}", b"\xff\xfe"])
    spoiled = b'"'.join(data.draw(edited(archive().split(b'"'), extras)))
    store = fatelog.open(":memory:")
    try:
        copy = store.restore(lines_in(io.BufferedReader(io.BytesIO(spoiled))))
    except fatelog.FatelogError:
        assert store.campaigns() == []
    else:
        assert list(copy.export())[1:] == archive().splitlines(keepends=True)[1:]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("rules")


@given(st.sampled_from(RULE_SETS), st.data())
def test_rule_files(folder, rules, data):
    lines = [
        line for line in rule_files.starting_point(rules).splitlines() if line.strip()[:1] not in ("", "#")
    ]
    values = st.sampled_from(
        ["0", "-1", "1", "99", "9" * 19, "false", "true", '""', "[]", "[0]", "{}", "nan", "2020-01-01"]
    )
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(1, len(lines) - 1))
        key, equals, _ = lines[at].partition("=")
        lines[at] = f"{key}= {data.draw(values)}" if equals else data.draw(st.text(max_size=6))
    (folder / "mine.toml").write_text("\n".join(lines), "utf-8")
    try:
        campaign = fatelog.open(":memory:", seed=1).start("game", folder / "mine.toml")
    except fatelog.Malformed:
        return
    for line in recorded_games(rules)[0][:40]:
        with suppress(fatelog.Refused, fatelog.Malformed, fatelog.Ambiguous):
            campaign.send(line)
    campaign.panels()
    assert campaign.verify().entries == campaign.head
