"""Nothing acknowledged is lost, and no entry is half there. FATELOG_KILLS=200 makes the long run."""

import os
import random
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import count

import pytest
from msgspec.structs import replace

import fatelog
from fatelog.engine.storage.backends.memory import MemoryRecorder
from fatelog.engine.storage.database import Database
from support.games import FIGHT

KILLS = int(os.environ.get("FATELOG_KILLS", "4"))


class Failing(MemoryRecorder):
    """Fails its Nth call: before doing it, or for a write, after."""

    def __init__(self, at, after):
        super().__init__()
        self.at, self.after, self.calls, self.writes = at, after, 0, []

    def fail(self, now):
        if now and self.calls == self.at:
            raise fatelog.StorageError("injected", "The disk hiccuped.")

    def insert_events(self, rows, **options):
        self.calls += 1
        self.writes.append(self.calls)
        self.fail(not self.after)
        super().insert_events(rows)
        self.fail(self.after)

    def select_events(self, stream, **options):
        self.calls += 1
        self.fail(True)
        return super().select_events(stream, **options)


LINES = ["give Jun 1", "dispute @bogus no", "overrule @bogus because no", "undo", "redo", "npc Ox hidden @ox"]


def evening(store):
    """Each action is tried until it is acknowledged, as a careful client would."""

    def exists(name):
        return any(each.name == name for each in store.campaigns())

    actions = [lambda: exists("a") or store.run("a", "rules accelerated\n" + FIGHT)]
    actions += [lambda line=line: store.load("a").send(line, key=line) for line in LINES]
    actions += [lambda: exists("b") or store.restore(store.load("a").export(), "b")]
    actions += [lambda: exists("c") or store.fork("a", "@ox", "c")]
    held = []  # so that what is remembered of a campaign must survive the failure too
    for action in actions:
        for attempt in (action, lambda: held.append(store.load("a"))):
            try:
                attempt()
            except fatelog.StorageError:
                attempt()


def outcome(recorder):
    recorder.at = None
    store = fatelog.Store(Database(recorder), None)
    return [
        (
            replace(each, id=""),  # Each campaign gets a random one.
            store.verify(each.name).entries,
            [entry.text for entry in store.load(each.name).log()],
        )
        for each in sorted(store.campaigns(), key=lambda each: each.name)
    ]


@pytest.mark.parametrize("after", [False, True], ids=["before the write", "after the write"])
def test_a_failure_at_each_storage_call_in_turn_changes_nothing_in_the_end(after, monkeypatch):
    monkeypatch.setattr("fatelog.engine.storage.states.SNAPSHOT_EVERY", 12)
    evening(fatelog.Store(Database(sound := Failing(None, after)), None))
    calls, wanted = sound.calls, outcome(sound)
    for at in sound.writes if after else range(1, calls + 1):
        evening(fatelog.Store(Database(recorder := Failing(at, after)), None))
        assert outcome(recorder) == wanted, f"call {at}"


WRITER = """
import sys, fatelog
campaign = fatelog.open(sys.argv[1]).load("a")
for n in range(int(sys.argv[2]), 10**9):
    line = "undo" if n % 7 == 6 else f"npc N{n} quick 1 count 3" if n % 7 == 5 else "give Jun 1"
    entry = campaign.send(line, key=str(n))
    sys.stdout.write(f"{n} {entry.number} {entry.hash}\\n")
    sys.stdout.flush()
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs kill -9")
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_writer_killed_at_any_moment_loses_nothing_acknowledged_and_repeats_nothing(
    kind, request, tmp_path
):
    location = (
        str(tmp_path / "log.sqlite") if kind == "sqlite" else request.getfixturevalue("postgres").fresh()
    )
    with fatelog.open(location) as store:
        opening = len(store.run("a", "rules accelerated\n" + FIGHT).entries)
    chance, acknowledged = random.Random(1), {}
    for _ in range(KILLS):
        command = [sys.executable, "-c", WRITER, location, str(len(acknowledged))]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
            first = writer.stdout.readline()
            time.sleep(chance.random() / 20)
            writer.kill()
            lines = [first, *writer.stdout]
        assert writer.returncode == -signal.SIGKILL
        acknowledged |= {int(n): (int(number), hash) for n, number, hash in map(str.split, lines)}
    with fatelog.open(location) as store:
        log = {entry.number: entry.hash for entry in store.load("a").log(opening)}
        assert store.verify("a").entries - opening - len(acknowledged) in (0, 1)
    assert all(
        number == opening + 1 + n and log[number] == hash for n, (number, hash) in acknowledged.items()
    )


FILLER = """
import resource, signal, sys, fatelog
campaign = fatelog.open(sys.argv[1]).load("a")
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))
try:
    while True:
        print(campaign.send("say " + "x" * 3000).hash)
except fatelog.StorageError as error:
    sys.exit(str(error))
"""


@pytest.mark.skipif(not hasattr(signal, "SIGXFSZ"), reason="needs a limit on file size")
def test_a_disk_that_fills_in_mid_write_loses_nothing_acknowledged(tmp_path):
    with fatelog.open(path := tmp_path / "log.sqlite") as store:
        store.start("a", "fae")
    filler = subprocess.run([sys.executable, "-c", FILLER, path], capture_output=True, text=True, check=False)
    assert "full" in filler.stderr
    with fatelog.open(path) as store:
        assert [entry.hash for entry in store.load("a").log(1)] == filler.stdout.split() != []
        store.verify("a")


def test_a_postgresql_restart_under_load_loses_and_repeats_nothing(postgres):
    store = fatelog.open(postgres.fresh())
    campaigns = [store.start(name, "fae") for name in "abc"]
    acknowledged = {campaign.name: [] for campaign in campaigns}
    restarted, deadline = threading.Event(), time.monotonic() + 90

    def write(campaign):
        done, since = acknowledged[campaign.name], count()
        while time.monotonic() < deadline:
            with suppress(fatelog.StorageError):
                done.append(campaign.send(f"say {len(done)}", key=str(len(done))).hash)
                if restarted.is_set() and next(since) == 5:
                    return

    writers = [threading.Thread(target=write, args=(each,)) for each in campaigns]
    for writer in writers:
        writer.start()
    while not all(acknowledged.values()) and time.monotonic() < deadline:
        time.sleep(0.01)
    postgres.restart()
    restarted.set()
    for writer in writers:
        writer.join()
    assert time.monotonic() < deadline, "the writers never recovered"
    for campaign in campaigns:
        assert [entry.hash for entry in campaign.log(1)] == acknowledged[campaign.name]
        campaign.verify()
    store.close()
