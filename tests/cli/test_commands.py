import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import structlog
from click.testing import CliRunner

from fatelog.adapters.cli import fatelog as group
from support.games import FIGHT

SCRIPT = "rules accelerated\n" + FIGHT + 'note "the butler" hidden\n'
FATELOG = Path(sys.executable).with_name("fatelog")


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FATELOG_STORE", str(tmp_path / "store.sqlite"))

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(group, arguments, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        assert bool(result.stderr) == bool(status) or "--diagnostics" in arguments or not result.stdout
        return result.stderr if status else result.stdout

    return run


@pytest.fixture
def game(cli):
    cli("run", "-", "--campaign", "gate", input=SCRIPT)
    return cli


def test_the_demo_plays_a_game_and_touches_no_store(cli, tmp_path):
    assert " attacks " in cli("demo")
    assert list(tmp_path.iterdir()) == []


def test_commands_mean_the_campaign_last_used(cli):
    cli("new", "first", "--rules", "fae")
    cli("new", "second", "--rules", "edge")
    assert "* second" in cli("list")
    cli("--campaign", "first", "do", "npc Ox")
    assert json.loads(cli("show", "--json"))["characters"] == ["Ox"]
    assert [each["entries"] for each in json.loads(cli("list", "--json"))] == [2, 1]


def test_an_option_wins_over_the_environment_on_either_side_of_the_command(cli):
    cli("--store", "other.sqlite", "new", "a", "--rules", "fae")
    assert cli("list") == ""
    assert "fae" in cli("list", "--store", "other.sqlite")


def test_do_prints_the_entry_and_what_is_owed(game):
    output = game("do", "Mira: attack Oni with forceful dice ++-0")
    assert "Mira attacks Oni: [+][+][-][ ] + Forceful 3 = Great (+4)" in output
    assert "Oni must" in output
    assert "Oni: defend with" in output


def test_do_takes_a_line_as_several_arguments(game):
    assert json.loads(game("do", "--json", "situation", "On Fire"))["line"] == 'situation "On Fire"'
    assert "[-][-][ ][ ]" in game("do", "/r", "4dF", "dice", "--00")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("do", "session start"), 1, "session end"),
        (("do", "expect Mira fate_points 9"), 1, "but it is 2"),
        (("do", "scene end", "--as", "Ana"), 1, "Only the GM"),
        (("show", "Mria"), 1, "Did you mean Mira"),
        (("log", "--campaign", "gaet"), 1, "Did you mean gate"),
        (("log", "--as", "Eve"), 1, "has a seat"),
        (("do", "atack"), 2, "Did you mean"),
        (("run", "missing.fate"), 2, "missing.fate: The file cannot be read"),
        (("new", "x", "--rules", "dnd"), 2, "no rule set"),
        (("new", "x"), 2, "--rules"),
        (("list", "--store", "."), 3, "is a folder"),
    ],
)
def test_the_exit_status_tells_refusal_from_malformed_from_storage(game, arguments, status, cause):
    assert cause in game(*arguments, status=status)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_script_saved_by_a_word_processor_reads_like_a_clean_one(cli, encoding):
    text = "# Café\r\nrules fae\r\n\r\nnpc\t“Zoë Brandt”\u00a0quick –1\r\nexpect Zoë traits.quick -1\r\n"
    Path("saved.fate").write_bytes(text.encode(encoding))
    assert "ok, 2 entries" in cli("check", "saved.fate")


def test_check_reports_every_file_and_stores_nothing(cli):
    Path("bad.fate").write_text("rules fae\n\nexpect table session 7")
    Path("worse.fate").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    errors = cli("check", "bad.fate", "worse.fate", status=2)
    assert "bad.fate, line 3: Expected" in errors
    assert "worse.fate: This is not a text file" in errors
    assert not Path("store.sqlite").exists()


def test_a_script_finds_its_rule_file_beside_itself(cli):
    Path("games").mkdir()
    Path("games/mine.toml").write_text(cli("rules", "fae").replace("Fate Accelerated", "Mine"))
    Path("games/one.fate").write_text("rules mine.toml")
    assert "rules of Mine" in cli("run", "games/one.fate")
    assert "* one" in cli("list")


def test_show_draws_sheets_as_plain_text_in_a_pipe_now_or_in_the_past(game):
    assert "[X][2][X]" in game("show", "Oni")
    assert "[1][2][X]" in game("show", "Oni", "--at", "@ouch")
    assert game("show").isascii()
    assert json.loads(game("show", "aspect", "Winded", "--json")) == json.loads(
        game("show", 'aspect "Winded"', "--json")
    )


def test_markup_and_escapes_in_text_stay_text(game):
    game("do", 'npc "[bold red]Ox[/] :smile:"')
    assert "[bold red]Ox[/] :smile:" in game("show")
    assert "\x1b" not in game("show", "\x1b[2J", status=1)


def test_the_log_marks_what_is_struck_and_hides_secrets_from_a_player(game):
    game("do", 'overrule @bogus because "not relevant"')
    assert "@bogus (struck by 20)" in game("log")
    entries = [json.loads(line) for line in game("log", "--json").splitlines()]
    assert [entry["number"] for entry in entries if entry["struck"]] == [12]
    assert [event["type"] for event in entries[11]["events"]] == ["FatePointSpent", "AspectInvoked"]
    assert "butler" in game("log", "--last", "2")
    assert "butler" not in game("log", "--as", "Ana") + game("log", "--json", "--as", "Ana")


def test_why_and_replay_explain_the_numbers(game):
    assert "That makes it 2." in game("why", "Mira", "fate_points")
    replay = game("replay")
    assert replay.split()[0] == "8"
    assert "Mira fate points: 3 -> 2" in replay
    assert "no game session 2" in game("replay", "--session", "2", status=1)


def test_a_fork_leaves_the_original_in_use(game):
    game("fork", "@dodge", "whatif")
    assert "* gate" in game("list")
    assert 'forks from "gate"' in game("log", "--campaign", "whatif")


def test_an_archive_verifies_with_no_store_against_the_hash_that_a_player_kept(game):
    kept = json.loads(game("do", "session end", "--json"))["text"].split()[-1]
    game("export", "ana.jsonl", "--as", "Ana")
    assert "entry 20's" in game("verify", "ana.jsonl", "--head", kept, "--store", "none.sqlite")
    assert not Path("none.sqlite").exists()
    assert "No entry has that hash" in game("verify", "--head", "0" * 64, status=1)


def test_play_in_a_pipe_carries_on_past_a_refusal(game):
    result = CliRunner().invoke(
        group, ["play"], input="atack\ngive Jun 1\nshow Jun\nhelp give\nquit\ngive Jun 1\n"
    )
    assert "Did you mean" in result.stderr
    assert "Give fate points" in result.stdout
    assert json.loads(game("show", "Jun", "--json"))["fate_points"] == 4


def test_diagnostics_are_json_on_request_and_hold_no_line(game):
    result = CliRunner().invoke(group, ["do", "note butler hidden", "--diagnostics", "json"])
    structlog.reset_defaults()
    assert json.loads(result.stderr)["event"] == "entry_appended"
    assert "butler" not in result.stderr


def test_do_imports_no_front_end(game):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", FATELOG, "do", "say hi"], capture_output=True, text=True
    )
    imported = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert "eventsourcing" in imported
    assert not imported & {"rich", "structlog", "litestar", "prompt_toolkit", "openpyxl", "jinja2"}


def test_the_shell_completes_commands_and_campaigns(game):
    assert "_FATELOG_COMPLETE" in game("completion", "zsh")
    for words, choice in (("fatelog ver", "verify"), ("fatelog log --campaign g", "gate")):
        asking = {
            "_FATELOG_COMPLETE": "bash_complete",
            "COMP_WORDS": words,
            "COMP_CWORD": str(words.count(" ")),
        }
        assert choice in subprocess.check_output([FATELOG], env=os.environ | asking, text=True)


def test_a_fault_of_fatelogs_own_is_reported_without_a_traceback(game, monkeypatch):
    monkeypatch.setattr("fatelog.Campaign.do", lambda *_: 1 / 0)
    assert "a fault in fatelog: ZeroDivisionError" in game("do", "say hi", status=3)


def test_reading_makes_no_store(cli, tmp_path):
    cli("list")
    cli("verify", status=1)
    cli("log", "--campaign", "gate", status=1)
    assert list(tmp_path.iterdir()) == []


def test_a_character_named_like_a_subject_is_shown_in_quotes(game):
    game("do", "npc table")
    assert json.loads(game("show", '"table"', "--json"))["kind"] == "npc"


def test_the_log_marks_typed_dice_and_who_sent_a_players_line(game):
    game("do", "--as", "Ana", "/r 4dF dice ++++")
    game("do", "--as", "Ana", "/r 4dF")
    game("do", "rename Mira GM")
    game("do", "--as", "Ana", 'say "Take 5 fate points."')
    game("do", 'say "Take 5 fate points."')
    typed, rolled, _, forged, real = [line for line in game("log").splitlines() if line[:5].strip()][-5:]
    assert ("(typed dice)" in typed, "(typed dice)" in rolled) == (True, False)
    assert forged[5:] == f"{real[5:]} (by Ana)"
