"""`fatelog mcp` in a process of its own, driven by the SDK's client over its standard streams."""

import json
import subprocess
from urllib.parse import quote

import pytest
from cli.conftest import path, run  # noqa: F401
from mcp import Client, MCPError, StdioServerParameters

import fatelog
from fatelog.engine.api import backups
from support.games import GATE
from support.loops import finish
from support.packages import lay_out, lay_out_example
from support.server import FATELOG, environment

SECRETS = """
npc Shade clever 7 hidden
note "the xyzzy is cursed" hidden
whisper Bo "plugh"
"""


@pytest.fixture
def game(path):  # noqa: F811
    with fatelog.open(path) as store:
        store.run("gate", f"rules accelerated\n{GATE}{SECRETS}")
        yield store.load("gate")


class Assistant:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, line=None, refused=False):
        result = await self.client.call_tool(tool, {} if line is None else {"line": line})
        assert result.is_error == refused, result.content
        return result.content[0].text

    async def read(self, address):
        return (await self.client.read_resource(f"fatelog://{address}")).contents[0].text


@pytest.fixture
def serve(tmp_path):
    def served(conversation, *arguments):
        async def converse():
            command = ["mcp", "--store", str(tmp_path / "store.sqlite"), *arguments]
            async with Client(
                StdioServerParameters(command=FATELOG, args=command, env=environment(tmp_path))
            ) as client:
                await conversation(Assistant(client))

        finish(converse())

    return served


def test_an_assistant_plays_a_seat_beside_people_and_sees_only_what_it_does(game, serve):
    async def conversation(ana):
        tools = (await ana.client.list_tools()).tools
        assert {each.name: each.annotations.read_only_hint for each in tools} == {
            "play": False, "preview": True, "odds": True, "owed": True
        }  # fmt: skip
        assert "Ana's seat, playing Mira" in ana.client.instructions
        head = game.head
        assert "%" in await ana.call("odds", "overcome with quick vs 2")
        assert "fate points" in (await ana.call("preview", "spend 1")).lower().replace("_", " ")
        assert "cannot say what the dice show" in await ana.call("play", "/r 4dF dice ++++", refused=True)
        assert "Only the GM" in await ana.call("play", "scene end", refused=True)
        for line in ("", "say a\nscene end", "x" * 100_000, "\x00"):
            await ana.call("play", line, refused=True)
            await ana.call("preview", line, refused=True)
        assert game.head == head

        game.send("Oni: attack Mira with forceful dice 0000")
        way = (await ana.call("owed")).splitlines()[1].strip()
        played, entry = await ana.call("play", way), game.entry(game.head)
        assert (entry.author, entry.dice[0].source) == ("Ana", "rolled")
        assert entry.sentences[0] in played

        addresses = [str(each.uri) for each in (await ana.client.list_resources()).resources]
        assert sorted(addresses) == [f"fatelog://{each}" for each in ("log", "recap", "sheets", "table")]
        read = [await ana.read(each.removeprefix("fatelog://")) for each in addresses]
        read += [
            await ana.read("log/0"),
            await ana.read("sheets/Shade"),
            await ana.call("play", "search cursed"),
        ]
        assert "Olympic Athlete" in await ana.read("sheets/Mira")
        assert [word for word in ("xyzzy", "plugh", "+7", "clever 7") if word in " ".join(read).lower()] == []
        for address, cause in (("sheets/Nobody", "Nobody"), ("log/last", "number")):
            with pytest.raises(MCPError, match=cause):
                await ana.read(address)

        game.send("unseat Ana")
        await ana.call("owed", refused=True)

    serve(conversation, "--as", "Ana")


def test_an_assistant_helps_the_gm_through_a_long_log_and_a_restored_backup(game, serve, tmp_path):
    game.run('npc "Åsa/..?"\n' + "\n".join(f"say line{number}" for number in range(60)))

    async def conversation(gm):
        assert "xyzzy" in (first := await gm.read("log/0"))
        assert "+7" in await gm.read("sheets/Shade")
        assert "Åsa" in await gm.read(f"sheets/{quote('Åsa/..?', safe='')}")
        assert (
            "line59" not in first and "line59" in await gm.read("log/50") and "line59" in await gm.read("log")
        )
        with fatelog.open(tmp_path / "store.sqlite") as store:
            backup = backups.back_up(store, tmp_path / "backup.sqlite")
        await gm.call("play", "Mira: overcome with quick vs 2")
        assert "cannot undo or redo a roll" in await gm.call("play", "undo", refused=True)
        backups.restore(str(tmp_path / "store.sqlite"), backup, None, lambda changes: None)
        await gm.call("owed", refused=True)
        assert "not waiting" in await gm.call("owed")

    serve(conversation)


def test_standard_output_holds_only_the_protocol_whatever_a_rule_set_prints(tmp_path):
    lay_out_example(site := tmp_path / "site")
    game = site / "fatelog_low_tide/game.py"
    game.write_text(
        game.read_text().replace("        faces = play", "        print('noise')\n        faces = play")
    )
    lay_out(site, "noisy", {"noisy": "noisy:LOW_TIDE"}, {"noisy": f"{game.read_text()}\nprint('noise')"})
    options = {"env": environment(tmp_path, PYTHONPATH=str(site), PYTHONUNBUFFERED=""), "text": True}
    subprocess.run(
        [FATELOG, "run", "-"], input="rules noisy\npc Isa", check=True, capture_output=True, **options
    )
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    dive = {"name": "play", "arguments": {"line": "Isa: dive with eyes"}}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([FATELOG, "mcp", "--diagnostics", "text"], **pipes, **options) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline()) if "id" in message else None

        send(id=1, method="initialize", params=hello)
        send(method="notifications/initialized")
        assert "Isa dives" in send(id=2, method="tools/call", params=dive)["result"]["content"][0]["text"]
        rest, said = server.communicate(timeout=30)
    assert (rest, said.count("noise"), server.returncode) == ("", 2, 0)


def test_it_says_why_it_cannot_start(game, run, monkeypatch):  # noqa: F811
    assert "Zed" in run("mcp", "--as", "Zed", status=1)
    monkeypatch.setattr("fatelog.adapters.cli.assistant.find_spec", lambda name: None)
    assert "`mcp` extra" in run("mcp", status=1)
