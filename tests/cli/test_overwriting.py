"""No file is overwritten by surprise."""

import os
from pathlib import Path

import pytest

WRITERS = [("export", "out.jsonl"), ("export", "out.fate"), ("export", "out.xlsx"), ("report", "out.md")]
writers = pytest.mark.parametrize(("verb", "name"), [*WRITERS, ("backup", "out.sqlite")])


@pytest.fixture(autouse=True)
def game(run):
    run("run", "-", input="rules fae\npc Mira")


@pytest.fixture
def terminal(monkeypatch):
    for module in ("overwriting", "backups"):
        monkeypatch.setattr(f"fatelog.adapters.cli.{module}.at_a_terminal", lambda: True)


def written():
    return sorted(each.name for each in Path().iterdir() if not each.name.startswith("store."))


@writers
@pytest.mark.parametrize("how", ["itself", "a link", "a hard link", "another store"])
def test_a_store_is_never_overwritten(run, path, verb, name, how):
    store = name if how == "itself" else path
    if how in ("itself", "another store"):
        run("new", "precious", "--rules", "fae", "--store", name)
    else:
        (os.symlink if how == "a link" else os.link)(path, name)
    before = Path(name).read_bytes()
    assert "never overwritten" in run(verb, name, "--force", "--store", store, status=1)
    assert Path(name).read_bytes() == before


def test_nor_are_the_files_beside_it_or_a_backup_that_was_played_on(run, path):
    assert "never overwritten" in run("backup", f"{path}-wal", status=1)
    run("backup", "copy.sqlite")
    run("log", "--store", "copy.sqlite")
    run("backup", "copy.sqlite")
    run("do", "say hello", "--store", "copy.sqlite")
    assert "never overwritten" in run("backup", "copy.sqlite", "--force", status=1)


@writers
def test_a_script_keeps_a_strange_file_once_and_then_replaces_its_own(run, verb, name):
    Path(name).write_text("My notes")
    old = name.replace(".", ".old.")
    assert f"kept as {Path(old).absolute()}" in run(verb, name)
    first = Path(name).read_bytes()
    run("do", "pc Jun")
    run(verb, name)
    assert Path(name).read_bytes() != first
    assert (written(), Path(old).read_text()) == (sorted([name, old]), "My notes")


def test_an_edited_export_or_another_campaigns_or_seats_is_not_its_own(run):
    run("report", "out.md")
    Path("out.md").write_text(Path("out.md").read_text() + "And then it rained.")
    run("report", "out.md")
    run("new", "second", "--rules", "pool")
    run("report", "out.md")
    assert written() == ["out.md", "out.old.md", "out.old2.md"]
    assert Path("out.old.md").read_text().endswith("rained.")


@writers
def test_a_terminal_is_asked_first(run, terminal, verb, name):
    Path(name).write_text("My notes")
    assert "Replace it?" in run(verb, name, input="\n", status=1)
    assert Path(name).read_text() == "My notes"
    run(verb, name, input="y\n")
    assert "Replace it?" not in run(verb, name)  # A script that was started from a terminal has one too.
    Path(name).write_text("My notes")
    run(verb, name, "--force")
    assert (written(), Path(name).read_bytes() == b"My notes") == ([name], False)


def test_a_terminal_is_told_what_a_restore_would_cost(run, terminal):
    run("backup", "copy.sqlite")
    run("do", "pc Jun")
    assert "will have 2 entries. It has 3 entries now." in run(
        "restore", "copy.sqlite", input="n\n", status=1
    )
    assert "Verified 3" in run("verify")
