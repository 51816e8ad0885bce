"""The prompt and the drawing, on a real pseudo-terminal."""

import os
import select
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

import fatelog
from support.games import FIGHT

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")


class Terminal:
    def __init__(self, descriptor, process):
        self.descriptor, self.process, self.seen = descriptor, process, ""

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    def shows(self, text):
        """Wait for some text, and give all that came up to it."""
        deadline = time.monotonic() + 30
        while text not in self.seen:
            assert time.monotonic() < deadline, self.seen
            if select.select([self.descriptor], [], [], 0.1)[0]:
                self.seen += os.read(self.descriptor, 65536).decode(errors="replace")
        before, _, self.seen = self.seen.partition(text)
        return before


@pytest.fixture
def campaign(tmp_path, monkeypatch):
    monkeypatch.setenv("FATELOG_STORE", str(tmp_path / "store.sqlite"))
    with fatelog.open() as store:
        store.run("gate", "rules accelerated\n" + FIGHT)
        yield store.load("gate")


@contextmanager
def terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "COLUMNS": "100"} | environment
    command = [Path(sys.executable).with_name("fatelog"), *arguments]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    try:
        yield Terminal(ours, process)
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)


def test_the_prompt_completes_names_says_what_is_owed_and_shows_others_entries(campaign):
    with terminal("play") as screen:
        screen.shows("GM>")
        screen.type("Jun: attack O\t")
        screen.shows("ni")
        screen.type(" with quick\r")
        screen.shows("Oni must defend")
        campaign.as_player("Ana").send('say "From afar"')
        screen.shows('Mira: "From afar"')
        screen.type("quit\r")
    assert list(campaign.log())[-2].line == "Jun: attack Oni with quick"


def test_the_prompt_remembers_lines_from_last_time(campaign):
    for keys, points in (("give Jun 1", 4), ("\x1b[A", 5)):
        with terminal("play") as screen:
            screen.shows("GM>")
            screen.type(keys)
            screen.shows("give Jun 1")
            screen.type("\r")
            screen.shows(f"and has {points}")
            screen.shows("GM>")
            screen.type("\x04")
    assert campaign.show("Jun")["fate_points"] == 5


@pytest.mark.parametrize(("environment", "drawn"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_sheets_are_framed_and_coloured_unless_no_color_is_set(campaign, environment, drawn):
    with terminal("show", "Oni", **environment) as screen:
        output = screen.shows("Winded")
    assert ("╭" in output, "\x1b[" in output) == (drawn, drawn)


def test_replay_steps_on_and_back_at_a_key(campaign):
    with terminal("replay", "--from", "@bogus") as screen:
        screen.shows("fate points: 3 -> 2")
        for key, text in ((" ", "Oni to absorb: none -> 3"), ("b", "fate points: 3 -> 2")):
            wait_for_raw_mode(screen)
            screen.type(key)
            screen.shows(text)
        wait_for_raw_mode(screen)
        screen.type("q")


def wait_for_raw_mode(screen):
    """Entering it discards what was typed before."""
    deadline = time.monotonic() + 30
    while termios.tcgetattr(screen.descriptor)[3] & termios.ICANON:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_at_a_terminal_the_demo_goes_on_to_serve_a_gm_and_a_player():
    with terminal("demo") as screen:
        seats = []
        for _ in range(2):
            screen.shows("'s link: ")
            address, _, token = screen.shows("\n").strip().partition("/join/demo#token=")
            me = httpx.get(
                f"{address}/api/campaigns/demo/me",
                headers={"Authorization": f"Bearer {token}"},
                trust_env=False,
            )
            seats.append(me.json()["role"])
        screen.process.terminate()
    assert seats == ["gm", "player"]
