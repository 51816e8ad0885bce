import json

import pytest
from click.testing import CliRunner

from fatelog.adapters.cli import fatelog as group


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FATELOG_STORE", str(tmp_path / "store.sqlite"))

    def run(*arguments, status=0):
        result = CliRunner().invoke(group, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    run("new", "main", "--rules", "condensed", "--house", "refresh=5")
    run("new", "trial", "--rules", "edge")
    return run


def test_the_campaign_in_use_follows_a_rename_and_is_never_one_that_is_put_away(cli):
    cli("--campaign", "main", "do", "pc Tam")
    cli("rename", "MAIN", "saga")
    assert json.loads(cli("show", "Tam", "--json"))["refresh"] == 5
    cli("put-away", "saga")
    assert "saga" not in cli("list") and "* trial" in cli("list")
    assert "put away" in cli("list", "--all")
    cli("take-out", "saga")
    assert "saga" in cli("list")


def test_deleting_is_confirmed_and_its_archive_imports(cli, tmp_path):
    assert "--confirm" in cli("delete", "trial", status=2)
    cli("delete", "trial", "--confirm", "main", status=2)
    cli("delete", "trial", "--confirm", "trial")
    (archive,) = (tmp_path / "store.sqlite.backups").iterdir()
    assert "trial" not in cli("list", "--all")
    assert 'Imported "trial"' in cli("import", str(archive))


def test_an_import_goes_to_the_shelf_and_is_shown_as_it_will_look(cli, tmp_path):
    (tmp_path / "foes.csv").write_text("name,fight,aspect\nWarden,3,Sleepless\n")
    assert "on the shelf" in cli("--campaign", "main", "import", "foes.csv", "--shelf")
    assert json.loads(cli("show", "--json"))["characters"] == []
    assert "Warden  2 lines" in cli("shelf")
    assert cli("shelf", "Warden").count("Sleepless") == 3  # its line, its sentence and its sheet


def test_a_list_with_everything_put_away_says_where_it_is(cli):
    cli("put-away", "main")
    cli("put-away", "trial")
    assert "list --all" in cli("list")
