import pytest
from click.testing import CliRunner

from fatelog.adapters.cli import fatelog as group


@pytest.fixture
def path(tmp_path, monkeypatch):
    """Where the store is, in an empty working folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FATELOG_STORE", str(tmp_path / "store.sqlite"))
    return tmp_path / "store.sqlite"


@pytest.fixture
def run(path):
    """Runs a command in this process, and gives all that it printed."""

    def invoke(*arguments, status=0, input=None):
        result = CliRunner().invoke(group, list(map(str, arguments)), input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return invoke
