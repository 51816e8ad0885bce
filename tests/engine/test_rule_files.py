import pytest

import fatelog
from fatelog.domain.core import limits
from fatelog.engine import rule_files
from fatelog.engine.registry import registry
from support.games import GATE
from support.table import Table


def start(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    return fatelog.open(":memory:").start("test", path)


def refresh(campaign):
    campaign.send("pc Ox")
    return campaign.show("Ox")["refresh"]


@pytest.mark.parametrize("name", registry.rule_files)
def test_what_fatelog_rules_prints_is_a_rule_file_for_the_same_game(tmp_path, name):
    started = start(tmp_path, rule_files.starting_point(name))._repository.started
    assert (started.rules, started.settings) == ("mine", rule_files.resolve(name).settings)


def test_a_file_may_extend_another_file(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "fae"\nrefresh = 5\ntitle = "Base"')
    assert refresh(start(tmp_path, 'extends = "base.toml"\ntitle = "Mine"')) == 5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_from_a_word_processor_reads_like_a_clean_one(tmp_path, encoding):
    campaign = start(tmp_path, "extends = “fae”\r\ntitle = “Café”\r\nrefresh\u00a0= 5\r\n", encoding)
    assert "Café" in next(campaign.log()).text
    assert refresh(campaign) == 5


def test_editing_or_deleting_the_file_changes_no_campaign(tmp_path):
    campaign = start(tmp_path, 'extends = "fae"\nrefresh = 5')
    (tmp_path / "mine.toml").unlink()
    assert refresh(fatelog.open(":memory:").restore(campaign.export())) == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('extends = "fae"\nrefersh = 5', "no setting `refersh`. Did you mean refresh"),
        ('extends = "fae"\n[tracks.stress]\nboxs = 5', "no setting `tracks.stress.boxs`. Did you mean boxes"),
        ('extends = "fae"\nrefresh = "five"', "`refresh` is wrong: Expected `int`, got `str`"),
        ('extends = "fae"\n[tracks.stress]\nboxes = 1.5', "`tracks.stress.boxes` is wrong"),
        ('extends = "fae"\nturn_order = "by_skil"', "`turn_order` is wrong.*Did you mean by_skill"),
        ('extends = "fae"\ntitle = "\\u001b[31m"', "`title` holds a control character"),
        ('extends = "fae"\narray = [1, 1, 1, 1, 1, 1, 1]', "array"),
        ('extends = "condensd"', "Did you mean condensed"),
        ('extends = "mine.toml"', "circle: mine.toml -> mine.toml"),
        ('extends = "gone.toml"', "gone.toml: The file cannot be read"),
        ("refresh = 5", "`extends` must name"),
        ("extends = fae", "not valid TOML.*line 1"),
        ("#" * (limits.RULE_FILE_BYTES + 1), "larger than the limit"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_bad_rule_file_is_refused_with_the_key_and_the_nearest_valid_one(tmp_path, text, cause):
    with pytest.raises(fatelog.Malformed, match=cause):
        start(tmp_path, text)


def test_only_a_path_is_ever_read_as_a_file(tmp_path):
    (path := tmp_path / "mine.toml").write_text('extends = "fae"')
    store = fatelog.open(":memory:")
    for attempt in (lambda: store.start("a", str(path)), lambda: store.run("a", f'rules "{path}"')):
        with pytest.raises(fatelog.Malformed, match="no rule set called"):
            attempt()


def test_a_house_rule_holds_from_there_on_and_can_be_undone():
    table = Table("accelerated", GATE + "house refresh 5\npc Ox")
    assert table.show("Ox", "refresh") == 5
    assert table.refusal("house refersh 5").hint.startswith("Did you mean refresh")
    table.play("undo\nundo\npc Ox\nexpect Ox refresh 3")
