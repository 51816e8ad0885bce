"""Long campaigns to measure on: one real scene of play, over and over."""

from collections.abc import Iterator
from itertools import chain, cycle, islice
from pathlib import Path

import fatelog
from fatelog.domain.core.seat import GM
from fatelog.engine.commands.handler import handle, parse
from fatelog.engine.context import CommandContext
from fatelog.engine.storage.backends.memory import Overlay
from fatelog.engine.storage.database import Database
from fatelog.engine.storage.log import CampaignLog

OPENING = """
pc Mira forceful 3 quick 2 clever 2 flashy 1 careful 1 earnest 0
Mira: aspect "Fastest Sword in the West"
pc Jun flashy 3 earnest 2 careful 2 quick 1 clever 1 forceful 0
Jun: aspect "Owes the Ferryman"
Jun: stunt "One-Liner" +2 to attack with flashy
npc Oni forceful 3 quick 1
seat Ana plays Mira
seat Bo plays Jun
session start
""".strip().splitlines()

SCENE = """
scene "Rooftops"
situation "Loose Tiles"
note "The bridge is rigged to fall" hidden
zones Street Ledge Roof
give Mira 1
conflict Mira Jun vs Oni
Mira: advantage "Sand in the Eyes" on Oni with clever dice ++00
Oni: defend with quick dice 0000
resolve
Mira: pass Jun
Jun: say "You missed a spot."
Jun: attack Oni with flashy stunt "One-Liner" dice ---0
Oni: defend with forceful dice 0000
Jun: invoke "Sand in the Eyes"
resolve
Oni: absorb
Jun: pass Oni
Oni: attack Mira with forceful dice +000
Mira: defend with quick dice -000
Mira: invoke "Fastest Sword in the West"
resolve
Mira: absorb
Oni: pass Mira
Mira: attack Oni with forceful dice ++00
Oni: defend with quick dice 0000
resolve
Oni: absorb mild "Winded"
Mira: move Ledge
Mira: pass Jun
conflict end
recover Oni mild anyway "he is an oni"
""".strip().splitlines()


def lines(skip: int = 0) -> Iterator[str]:
    """The endless game. A campaign of N entries goes on with `lines(N - 1)`."""
    if skip > len(OPENING):
        skip = len(OPENING) + (skip - len(OPENING)) % len(SCENE)
    return islice(chain(OPENING, cycle(SCENE)), skip, None)


def grown(path: Path | str, entries: int, played: Iterator[str] | None = None) -> Path | str:
    """Make a campaign "bench" of this many entries, committing thousands at a time."""
    with fatelog.open(path) as store:
        store.start("bench", "accelerated")
        game = islice(played or lines(), entries - 1)
        while batch := list(islice(game, 5_000)):
            overlay = Overlay(store._runtime.database)
            stage = fatelog.Store(Database(overlay), store._runtime.roller)
            campaign = stage.load("bench")
            for line in batch:
                commit(campaign, line)
            store._runtime.database.insert_events(overlay.waiting)
    return path


def context_of(campaign: fatelog.Campaign) -> CommandContext:
    repository = campaign._repository
    return CommandContext(CampaignLog(repository, repository.latest), GM, campaign._runtime.roller)


def commit(campaign: fatelog.Campaign, line: str) -> None:
    """Parse, decide, hash and append a line: `send`, without writing the reply's sentences."""
    repository = campaign._repository
    context = context_of(campaign)
    decision = handle(context, parse(repository.grammar, line))
    repository.append(decision, repository.latest)
