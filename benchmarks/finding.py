"""What a search costs in a long campaign beside a short one."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path

from games import SCENE, grown, lines
from measuring import in_turns, milliseconds, report, timed

import fatelog

SEARCHES = {
    "a name used once": ("GM", "zoe"),
    "a word in most entries": ("GM", "mira"),
    "two common words that never meet": ("GM", "rooftops defends"),
    "a word used nowhere": ("GM", "unicorn"),
    "a player, for a word in many secrets": ("Ana", "rigged"),
}


def _talkative() -> Iterator[str]:
    """The endless game, with talk drawn from 20,000 made-up words, of which a few are common and most are rare."""
    dice = random.Random(1)
    words = ["".join(dice.choices("abcdefghiklmnoprstuvw", k=dice.randint(5, 9))) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    yield 'note "The innkeeper is called Zoë."'
    for number, line in enumerate(lines()):
        yield line
        if number > len(SCENE) and number % 4 == 0:
            yield f'say "{" ".join(dice.choices(words, cum_weights=weights, k=12))}"'


def _search(path: Path, player: str, words: str) -> float:
    with fatelog.open(path) as store:
        return timed(lambda: store.load("bench").as_player(player).search(words))


def search(folder: Path, long: int) -> None:
    """Each is timed from a cold store. The first search of all also indexes the log, and is timed apart."""
    paths = [folder / f"talk-{entries}.sqlite" for entries in (long, 1_000)]
    for path, entries in zip(paths, (long, 1_000), strict=True):
        grown(path, entries, _talkative())
    size = paths[0].stat().st_size
    big, small = (_search(path, "GM", "zoe") for path in paths)
    report(f"The first search ever at {long:,} entries, against 1,000", milliseconds(big, small), big / small)
    after = paths[0].stat().st_size
    report("The store with its index, against without", f"{after >> 20} and {size >> 20} MB", after / size)
    for name, (player, words) in SEARCHES.items():
        big, small = in_turns(15, *(partial(_search, path, player, words) for path in paths))
        report(
            f"A search at {long:,} entries, against 1,000: {name}",
            milliseconds(big, small),
            big / small,
            most=10,
        )
