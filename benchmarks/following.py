"""What it costs to follow many idle campaigns, and to keep a projection current."""

import asyncio
import shutil
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import Any

from games import SCENE
from growth import Sizes
from measuring import cpu_timed, in_turns, milliseconds, report

import fatelog

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.postgres import binaries, running_postgres

MOST_OF_A_CORE = 0.02


def idle(folder: Path, campaigns: int, seconds: float) -> None:
    _idle("SQLite", folder / "idle.sqlite", campaigns, seconds)
    if binaries():
        with running_postgres() as postgres:
            _idle("PostgreSQL", postgres.fresh(), campaigns, seconds)


def _idle(database: str, location: Path | str, campaigns: int, seconds: float) -> None:
    with fatelog.open(location) as store, fatelog.open(location) as other:
        names = [store.start(f"game {number}", "accelerated").name for number in range(campaigns)]
        ways: dict[str, Callable[[], list[AsyncIterator[Any]]]] = {
            "in one feed": lambda: [store.follow_async()],
            "each by its own task": lambda: [store.load(name).follow_async() for name in names],
        }
        for way, follow in ways.items():
            share = asyncio.run(_share_of_a_core(follow(), other.load(names[-1]), seconds))
            title = f"{campaigns:,} idle campaigns on {database}, followed {way}, against 2% of a core"
            report(title, f"{share:.2%} of a core", share / MOST_OF_A_CORE, most=1)


async def _share_of_a_core(
    feeds: list[AsyncIterator[Any]], writer: fatelog.Campaign, seconds: float
) -> float:
    """This process's, with all its threads. An entry at the end shows that the followers were listening."""
    waiting = [asyncio.ensure_future(anext(feed)) for feed in feeds]
    await asyncio.sleep(seconds / 2)  # Each new follower is first checked against the store.
    start = time.process_time()
    await asyncio.sleep(seconds)
    used = time.process_time() - start
    writer.send("say Anybody there?")
    await asyncio.wait_for(waiting[-1], 10)
    return used / seconds


def _spent(total: int, event: dict[str, Any]) -> int:
    return total + event["amount"] if event["type"] == "FatePointSpent" else total


def _in_memory(campaign: fatelog.Campaign) -> Callable[[], int]:
    projection = campaign.projection(0, _spent)
    return lambda: projection.state


def _in_a_table(campaign: fatelog.Campaign) -> Callable[[], int]:
    """Each row has the running total, so that reading the result costs the same at any length."""
    db, checkpoint = sqlite3.connect(":memory:"), None
    db.executescript("CREATE TABLE spending (place, total); CREATE INDEX by_place ON spending (place, total)")

    def catch_up() -> int:
        nonlocal checkpoint
        update = campaign.events_since(checkpoint)
        with db:
            db.execute("DELETE FROM spending WHERE place > ?", [update.keep])
            (total,) = db.execute("SELECT total FROM spending ORDER BY place DESC, 1 DESC").fetchone() or (0,)
            for place, event in update.events:
                if total != (total := _spent(total, event)):
                    db.execute("INSERT INTO spending VALUES (?, ?)", [place, total])
        checkpoint = update.checkpoint
        return total

    return catch_up


def catching_up(sizes: Sizes, long: int) -> None:
    """Another process plays a scene and strikes a payment five entries back. Only the projection's work is timed."""
    # Copies, since other benchmarks go on from where these campaigns end.
    paths = [
        shutil.copy(sizes.path(each), sizes.folder / f"projected-{each}.sqlite") for each in (long, 1_000)
    ]
    for kind, begin in {"in memory": _in_memory, "in an SQLite table": _in_a_table}.items():
        stores = [fatelog.open(path) for path in (*paths, *paths)]
        campaigns = [store.load("bench") for store in stores]
        rounds = [partial(_after_a_ruling, campaigns[side], begin(campaigns[side + 2])) for side in (0, 1)]
        big, small = in_turns(41, *rounds)
        title = f"A projection {kind} after a shallow ruling at {long:,} entries, against 1,000"
        report(title, milliseconds(big, small), big / small, most=2)
        for store in stores:
            store.close()


def _after_a_ruling(writer: fatelog.Campaign, catch_up: Callable[[], int]) -> float:
    paid = writer.run("\n".join([*SCENE, "give Jun 1", "Jun: spend 1", *["give Mira 1"] * 4])).entries[-5]
    before = catch_up()
    writer.send(f"overrule {paid.number} because slip")
    seconds = cpu_timed(catch_up)
    assert catch_up() == before - 1
    return seconds
