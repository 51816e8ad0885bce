"""The server's work for a command with seven pages open, against none: python benchmarks/pages.py [--quick]"""

import argparse
import shutil
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import httpx
from measuring import milliseconds, report
from playwright.sync_api import Browser, Page, sync_playwright
from web import QUIET

import fatelog
from fatelog.adapters.http.links import invited
from fatelog.adapters.http.server import Server
from fatelog.adapters.http.state import Options

PLAYERS = ["Ana", "Ben", "Cy", "Di", "Ed"]
NPCS = 20
QUIET_SECONDS = 5
ROUND = [
    "Hero0: attack Thug1 with fight dice +000",
    "Thug1: defend with athletics dice +000",
    "Hero0: resolve",
    'say "Watch the door"',
    "give Hero1 1",
    "Hero1: spend 1",
    "Hero2: overcome with fight vs 9 dice 0000",
    "Hero2: resolve",
]


def seated(store: fatelog.Store) -> fatelog.Campaign:
    campaign = store.start("bench", "condensed")
    for number, player in enumerate(PLAYERS):
        campaign.run(
            f'pc Hero{number} fight 2\nHero{number}: aspect "Brave {number}"\nseat {player} plays Hero{number}'
        )
    campaign.run(
        f'seat Screen spectator\nsession start\nscene "Docks"\nnpc Thug fight 2 athletics 3 count {NPCS}'
    )
    return campaign


def opened(browser: Browser, stack: ExitStack, link: str, received: list[int]) -> Page:
    page = stack.enter_context(browser.new_context()).new_page()
    page.goto(link)
    page.wait_for_selector("[data-connection=live]:has(.panel)")
    page.wait_for_timeout(1000)
    network = page.context.new_cdp_session(page)
    network.on("Network.dataReceived", lambda event: received.append(event["dataLength"]))
    network.send("Network.enable")
    page.reload()  # Only requests that begin now are counted.
    page.wait_for_selector("[data-connection=live]:has(.panel)")
    return page


def server_seconds() -> float:
    """The server is every thread of this process but the present one."""
    return time.process_time() - time.thread_time()


def play(client: httpx.Client, rounds: int, pages: list[Page]) -> float:
    """The server's CPU seconds for one command, with each page let catch up before the next.

    What the server uses while nothing happens, looking for other processes' entries, is taken off.
    """
    before = server_seconds()
    time.sleep(QUIET_SECONDS)
    idling = (server_seconds() - before) / QUIET_SECONDS
    before, began = server_seconds(), time.perf_counter()
    for line in ROUND * rounds:
        number = client.post("/commands", json={"line": line}).raise_for_status().json()["number"]
        for page in pages:
            page.wait_for_selector(f'.entry[data-number="{number}"]', state="attached")
        time.sleep(0.1)
    return (server_seconds() - before - idling * (time.perf_counter() - began)) / (rounds * len(ROUND))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="One round, to see that it runs.")
    rounds = 1 if parser.parse_args().quick else 5
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        sys.exit("This needs Chromium on the PATH.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="fatelog-")))
        campaign = seated(store := stack.enter_context(fatelog.open(folder / "store.sqlite")))
        server = Server(store, Options(port=0))
        (thread := Thread(target=server.run)).start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        links = [invited(server.state.address, campaign, each) for each in ("GM", *PLAYERS, "Screen")]
        url, headers = (
            f"{server.state.address}/api/campaigns/bench",
            {"Authorization": f"Bearer {links[0].token}"},
        )
        client = stack.enter_context(httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=60))
        play(client, 1, [])
        alone = play(client, rounds, [])
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=chromium, args=QUIET)
        received: list[int] = []
        pages = [opened(browser, stack, link.url, received) for link in links]
        pages[-1].wait_for_timeout(3000)
        received.clear()
        watched = play(client, rounds, pages)
        kilobytes = sum(received) / (1000 * rounds * len(ROUND) * len(pages))
    print("| Measure | Figures | Ratio | Target |\n|---|---|---|---|")
    figures = f"{milliseconds(watched, alone)}; {kilobytes:.1f} KB a page"
    report(
        "The server's CPU for a command with seven pages open, against none", figures, watched / alone, most=5
    )


if __name__ == "__main__":
    main()
