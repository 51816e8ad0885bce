"""The long run: cd tests && python -m simulation --commands 1000000"""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from fatelog.domain.campaign.vocabulary import SHARED_COMMANDS, SHARED_EVENTS, TABLE_COMMANDS, TABLE_EVENTS
from fatelog.engine.rule_files import resolve
from fatelog.engine.simulation.director import Failure, everything

from .director import simulate
from .gambler import RULE_SETS
from .on_disk import SQLiteWorld
from .world import World

GAME = 250
"""Commands in one game."""


def play(world, game):
    try:
        return game[0], simulate(*game, GAME, world), None
    except Failure as failure:
        return game[0], set(), str(failure)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", type=int, default=100_000)
    parser.add_argument("--rules", nargs="+", default=RULE_SETS)
    parser.add_argument("--seed", type=int, default=0, help="The first game's. Each game takes the next.")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--sqlite", action="store_true", help="Play on files, and not in memory.")
    options = parser.parse_args()
    games = [
        (options.rules[n % len(options.rules)], options.seed + n) for n in range(-(-options.commands // GAME))
    ]
    shared = {
        each.__name__ for each in (*SHARED_COMMANDS, *SHARED_EVENTS, *TABLE_COMMANDS, *TABLE_EVENTS)
    } & everything(options.rules[0])
    unreached = {resolve(rules).mechanics: everything(rules) - shared for rules in options.rules}
    unreached["shared"] = shared
    failures = 0
    with ProcessPoolExecutor(options.workers) as pool:
        for rules, reached, failure in pool.map(
            partial(play, SQLiteWorld if options.sqlite else World), games
        ):
            unreached[resolve(rules).mechanics] -= reached
            unreached["shared"] -= reached
            if failure:
                failures += 1
                print(failure, end="\n\n", flush=True)
    print(f"{len(games):,} games of {GAME} commands: {failures} failed.")
    for mechanics, names in unreached.items():
        print(f"{mechanics}: never reached {', '.join(sorted(names)) or 'nothing'}")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
