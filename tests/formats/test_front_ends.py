import os
from pathlib import Path

import pytest
from click.testing import CliRunner

import fatelog
from fatelog.adapters.cli import fatelog as group
from fatelog.adapters.formats.saving import save
from fatelog.adapters.terminal import progress
from support.games import GATE
from support.server import Threaded, problem

PARTY = b"Nome,Forza,hair\nAda,3,red"
MAPS = ["Nome=name", "Forza=forceful"]
SCRIPT = f'rules accelerated\n{GATE}Oni: aspect "Is the Butler" hidden'


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FATELOG_STORE", str(tmp_path / "store.sqlite"))

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(group, arguments, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    run("run", "-", "--campaign", "gate", input=SCRIPT)
    Path("party.csv").write_bytes(PARTY)
    return run


def test_import_shows_a_dry_run_and_then_makes_the_entry(cli):
    arguments = ("import", "party.csv", *(f"--map={each}" for each in MAPS))
    trial = cli(*arguments, "--dry-run")
    assert "Forceful +3" in trial.stdout and "kept as a note" in trial.stderr
    assert "Imported Ada as entry 11" in cli(*arguments).stdout
    assert "already a character" in cli(*arguments, status=1).stderr
    assert "`name`" in cli("import", "party.csv", status=2).stderr


def test_an_archive_is_known_by_its_content_and_has_a_dry_run_too(cli):
    cli("export", "gate.jsonl")
    Path("gate.jsonl").rename("backup.txt")
    assert "Nothing is stored" in cli("import", "backup.txt", "--name", "copy", "--dry-run").stdout
    assert "copy" not in cli("list").stdout
    assert "10 entries" in cli("import", "backup.txt", "--name", "copy").stdout


def test_the_extension_chooses_what_is_written(cli):
    for arguments in (
        ["export", "a.fate"],
        ["export", "a.XLSX"],
        ["export", "a.csv", "--ledger"],
        ["report", "a.html"],
    ):
        cli(*arguments)
    assert "ok" in cli("check", "a.fate").stdout
    starts = [Path(name).read_bytes()[:8] for name in ("a.XLSX", "a.csv", "a.html")]
    assert [starts[0][:2], *starts[1:]] == [b"PK", b"\xef\xbb\xbfentry", b"<!doctyp"]
    assert "fatelog report" in cli("export", "b.md", status=2).stderr
    assert ".csv or .xlsx" in cli("export", "b.fate", "--ledger", status=2).stderr


def test_a_report_with_no_file_is_printed_from_the_seat_asked_for(cli):
    assert "Butler" in cli("report", "--session", "1").stdout
    assert "Butler" not in cli("report", "--as", "Ana").stdout


def test_a_failed_export_leaves_the_old_file_and_nothing_else(tmp_path):
    def chunks():
        yield b"half"
        raise OSError(28, "No space left on device")

    (file := tmp_path / "good.jsonl").write_bytes(b"good")
    with pytest.raises(fatelog.StorageError, match="No space"):
        save(file, chunks())
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (b"good", [file])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_an_export_keeps_a_files_permissions_and_the_link_to_it(tmp_path):
    (file := tmp_path / "private.csv").touch(0o600)
    (link := tmp_path / "link.csv").symlink_to(file)
    save(link, [b"new"])
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode & 0o777) == (True, b"new", 0o600)


@pytest.mark.parametrize(
    "arguments",
    [
        ("export", "a.jsonl"),
        ("export", "a.fate"),
        ("import", "party.csv", "--map", MAPS[0], "--map", MAPS[1]),
    ],
)
def test_a_long_job_shows_its_progress(cli, monkeypatch, arguments):
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0)
    assert "%" in cli(*arguments).stderr


@pytest.fixture(scope="module")
def served():
    with fatelog.open(":memory:") as store, Threaded(store, rate=0) as server:
        store.run("gate", SCRIPT)
        campaign = store.load("gate")
        yield campaign, server.seat(campaign), server.seat(campaign, "Ana")


def test_the_gm_uploads_a_file_once_however_often_it_is_sent(served):
    campaign, gm, ana = served
    request = {
        "content": PARTY,
        "params": {"filename": "C:\\Users\\gm\\party.csv", "map": MAPS, "name": "Eve"},
    }
    head = campaign.head
    assert problem(ana.post("/imports", **request)) == (403, "gm_only")
    trial = gm.post("/imports", content=PARTY, params=request["params"] | {"dry_run": "true"}).json()
    assert (trial["entry"], trial["sheets"][0]["title"], campaign.head) == (None, "Eve", head)
    first, again = (gm.post("/imports", **request, headers={"Idempotency-Key": "k"}).json() for _ in range(2))
    assert first == again and campaign.head == head + 1
    assert (first["entry"]["line"], first["notices"]) == ("import party.csv", trial["notices"])
    assert problem(gm.post("/imports", **request)) == (422, "name_taken")
    assert problem(gm.post("/imports", content=b"%PDF")) == (400, "unknown_format")


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/report", "text/html"),
        ("/report?format=md&session=1", "text/markdown"),
        ("/sheets?format=csv", "text/csv"),
    ],
)
def test_a_download_holds_what_its_viewer_may_see(served, path, media_type):
    _, gm, ana = served
    assert gm.get(path).headers["content-type"] == f"{media_type}; charset=utf-8"
    assert "Butler" in gm.get(path).text
    assert "Mira" in ana.get(path).text and "Butler" not in ana.get(path).text


def test_a_download_that_cannot_be_made_says_why(served):
    gm = served[1]
    assert gm.get("/sheets?format=xlsx").content.startswith(b"PK")
    assert problem(gm.get("/sheets?format=pdf")) == (400, "bad_query")
    assert problem(gm.get("/report?session=9")) == (404, "unknown_session")


def test_one_sheet_is_printed_from_the_askers_seat_and_imports_again(cli):
    assert (
        "Butler" in cli("print", "Oni").stdout and "Butler" not in cli("print", "Oni", "--as", "Ana").stdout
    )
    cli("print", "Oni", "oni.html")
    cli("print", "Oni", "oni.md")
    assert "<h1>Oni</h1>" in Path("oni.html").read_text("utf-8")
    assert "Imported Twin" in cli("import", "oni.md", "--name", "Twin", "--kind", "npc").stdout


@pytest.mark.parametrize("kind", ["html", "md"])
def test_one_sheet_is_served_from_the_askers_seat(served, kind):
    _, gm, ana = served
    path = f"/sheet?character=Oni&format={kind}"
    assert ["Butler" in seat.get(path).text for seat in (gm, ana)] == [True, False]
    assert problem(gm.get("/sheet?character=Nobody")) == (404, "unknown_character")
