"""`fatelog discord`. Logging in is replaced here, so nothing reaches for the real service."""

from concurrent.futures import ThreadPoolExecutor

import discord
import pytest
from click.testing import CliRunner

import fatelog
from fatelog.adapters.cli import fatelog as command_line
from fatelog.adapters.discord.bot import Bot
from fatelog.adapters.discord.tables import redeem_code


@pytest.fixture
def run(tmp_path, monkeypatch):
    async def login(bot, token):
        if token != "good":
            raise discord.LoginFailure
        bot._connection.application_id = 8035

    async def connect(bot):
        pass

    monkeypatch.setattr(Bot, "login", login)
    monkeypatch.setattr(Bot, "connect", connect)
    monkeypatch.setattr(discord.utils, "setup_logging", lambda **_: None)

    def run(*arguments, token=None):
        environment = {"FATELOG_STORE": str(tmp_path / "store.sqlite"), "FATELOG_DISCORD_TOKEN": token}
        with ThreadPoolExecutor() as thread:  # Playwright leaves an event loop running on the main one.
            return thread.submit(CliRunner().invoke, command_line, arguments, env=environment).result()

    return run


def test_it_prints_a_link_that_asks_for_commands_and_five_permissions(run):
    said = run("discord", token=" good\n").stdout
    assert "client_id=8035&scope=bot+applications.commands" in said
    asked = discord.Permissions(int(said.split("permissions=")[1]))
    assert {name for name, held in asked if held} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "embed_links",
        "read_message_history",
    }


@pytest.mark.parametrize(("token", "status"), [(None, 2), ("mistyped", 1)])
def test_a_missing_or_refused_token_is_named_and_not_printed(run, token, status):
    result = run("discord", token=token)
    assert result.exit_code == status
    assert "FATELOG_DISCORD_TOKEN" in result.stderr
    assert "mistyped" not in result.output


def test_a_code_opens_the_chosen_campaign_and_is_not_stored(run, tmp_path):
    for name in ("gate", "other"):
        run("new", name, "--rules", "core")
    code = run("discord", "--code", "--campaign", "gate").stdout.strip()
    assert code.encode() not in (tmp_path / "store.sqlite").read_bytes()
    with fatelog.open(tmp_path / "store.sqlite") as store:
        assert redeem_code(store, code).name == "gate"
