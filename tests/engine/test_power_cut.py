"""A power cut, at one sync after another, loses nothing acknowledged. FATELOG_CUTS=all cuts at every one."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import fatelog
from support.programs import program
from support.stores import PAGE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs LD_PRELOAD and /proc")

# It is forked for each cut, which spares importing fatelog again.
EVENING = """
import os, sqlite3, sys
import fatelog, fatelog.engine.backups.folder
from fatelog.engine.storage.backends.sqlite import writer

writer._MOST_PAGES, writer.QUIET_SECONDS = 40, 600
fatelog.open(":memory:").start("warm", "fae")

def evening(path, careless):
    store = fatelog.open(path)
    settling = store._runtime.database.recorder._writer
    if careless:
        settling._connection.execute("PRAGMA synchronous = OFF")
    campaign = store.start("a", "fae")
    print(next(campaign.log()).hash, flush=True)
    for session in range(2):
        for line in ["session start", *(f"npc N{session}x{n}" for n in range(6)), "undo", "say " + "x" * 8000]:
            print(campaign.send(line).hash, flush=True)
        for entry in campaign.run("say one\\nsay two\\nsession end").entries:
            print(entry.hash, flush=True)
        with settling.lock:
            settling.settle()
    store.close()

for request in sys.stdin:
    folder, os.environ["CUT_AT"], careless = request.rsplit(maxsplit=2)
    os.environ["DISK"] = f"{folder}/disk"
    if not os.fork():
        evening(f"{folder}/live/store.sqlite", careless == "True")
        os._exit(0)
    print("ended", os.wait()[1], flush=True)
"""
ENTRIES = 25


@pytest.fixture(scope="module")
def cut(tmp_path_factory):
    """Plays the evening until its Nth sync. Gives its folder, the hashes acknowledged, and whether it was cut."""
    shim = tmp_path_factory.mktemp("shim") / "power_cut.so"
    source = Path(__file__).with_name("power_cut.c")
    subprocess.run([program("cc", "gcc"), "-shared", "-fPIC", "-o", shim, source], check=True)
    environment = {k: v for k, v in os.environ.items() if k != "FATELOG_BACKUPS"} | {"LD_PRELOAD": str(shim)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", EVENING], env=environment, text=True, **pipes) as player:

        def play(at, careless=False):
            folder, hashes = tmp_path_factory.mktemp("cut"), []
            for name in ("disk", "live"):
                (folder / name).mkdir()
            print(folder, at, careless, file=player.stdin, flush=True)
            while (words := player.stdout.readline().split())[0] != "ended":
                hashes += words
            assert words[1] in ("0", "9")
            return folder, hashes, words[1] == "9"

        yield play


def after_the_cut(folder, luck):
    """The files as the disk has them. With `luck`, half of the pages that were never synced got there too."""

    def recover(inode, target):
        image = folder / "disk" / str(inode)
        synced = image.read_bytes() if image.exists() else b""
        if not (pinned := folder / "disk" / f"pin-{inode}").exists():  # A folder cannot be linked.
            target.mkdir()
            for line in synced.decode().splitlines():
                recover(line.partition(" ")[0], target / line.partition(" ")[2])
            return
        with target.open("wb") as file:
            file.write(synced)
            written = pinned.read_bytes() if luck else b""
            for start in range(0, len(written), PAGE):
                if luck.random() < 0.5:
                    file.seek(start)
                    file.write(written[start : start + PAGE])

    recover((folder / "live").stat().st_ino, recovered := folder / f"recovered-{bool(luck)}")
    return recovered


def hashes_in(path):
    with fatelog.open(path) as store:
        if not store.campaigns():
            return []
        store.verify("a")
        return [entry.hash for entry in store.load("a").log()]


def test_nothing_acknowledged_is_lost_and_no_backup_is_half_there(cut, caplog):
    stride, cuts = 1 if os.environ.get("FATELOG_CUTS") == "all" else 3, 0
    for at in range(1, 1000, stride):
        folder, acknowledged, was_cut = cut(at)
        for luck in (None, random.Random(at)):
            recovered = after_the_cut(folder, luck)
            found = hashes_in(recovered / "store.sqlite")
            assert found[: len(acknowledged)] == acknowledged, f"sync {at}"
            backups = sorted(map(hashes_in, recovered.glob("*.backups/*.sqlite")), key=len)
            assert all(each and each == found[: len(each)] for each in backups), f"sync {at}"
            assert len(backups) >= (len(acknowledged) - 1) // 12, f"sync {at}"
        if not was_cut:
            break
        cuts += 1
    assert len(acknowledged) == ENTRIES
    assert cuts * stride > ENTRIES
    assert "damaged" not in caplog.text
    print(f"{cuts} cuts")


def test_the_same_cut_does_lose_entries_when_sqlite_is_told_not_to_sync(cut):
    folder, acknowledged, _ = cut(0, careless=True)
    assert len(acknowledged) == ENTRIES
    assert hashes_in(after_the_cut(folder, None) / "store.sqlite") == []
