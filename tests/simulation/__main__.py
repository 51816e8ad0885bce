"""The long run: cd tests && python -m simulation --commands 1000000"""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor

from fatelog.domain.campaign.vocabulary import SHARED_COMMANDS, SHARED_EVENTS, TABLE_COMMANDS, TABLE_EVENTS
from fatelog.engine.rule_files import resolve

from .director import Failure, everything, simulate
from .gambler import RULE_SETS

GAME = 250
"""Commands in one game."""


def play(game):
    try:
        return game[0], simulate(*game, GAME), None
    except Failure as failure:
        return game[0], set(), str(failure)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", type=int, default=100_000)
    parser.add_argument("--rules", nargs="+", default=RULE_SETS)
    parser.add_argument("--seed", type=int, default=0, help="The first game's. Each game takes the next.")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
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
        for rules, reached, failure in pool.map(play, games):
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
