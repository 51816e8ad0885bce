"""What a long campaign costs beside a short one."""

import compileall
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from games import SCENE, grown, lines
from measuring import FATELOG, in_turns, milliseconds, peak_megabytes, process, report, timed

import fatelog
from fatelog.engine.storage.states import SNAPSHOT_EVERY


class Sizes:
    """Campaigns by length, each grown once. All end at the same point of the scene, so that they differ
    in nothing else."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, entries: int) -> Path:
        path = self.folder / f"{entries}.sqlite"
        if not path.exists():
            grown(path, entries + (10 - entries) % len(SCENE))
        return path


def _next_line(path: Path) -> str:
    with fatelog.open(path) as store:
        return next(lines(store.campaigns()[0].entries - 1))


def command_line(sizes: Sizes, long: int) -> None:
    def do(path: Path) -> float:
        return process([FATELOG, "do", "--store", path, _next_line(path)])

    # An install compiles its source. A checkout under PYTHONDONTWRITEBYTECODE would do so at every start.
    for layer in ("domain", "projections", "engine", "adapters"):
        compileall.compile_dir(Path(fatelog.__file__).parent / layer, quiet=1)
    imports = [sys.executable, "-c", "import eventsourcing.sqlite, msgspec, click"]
    # Every entry has an event, so this many span at least one snapshot interval.
    rounds = SNAPSHOT_EVERY + -SNAPSHOT_EVERY % len(SCENE)
    measures = partial(do, sizes.path(long)), partial(do, sizes.path(100)), partial(process, imports)
    big, small, floor = in_turns(rounds if long >= 100_000 else len(SCENE), *measures)
    report(f"`fatelog do` at {long:,} entries, against 100", milliseconds(big, small), big / small, most=1.5)
    report(
        "`fatelog do`, against importing its libraries alone",
        milliseconds(small, floor),
        small / floor,
        most=2.5,
    )


def _open(path: Path) -> None:
    with fatelog.open(path) as store:
        store.load("bench").panels()


def operations(sizes: Sizes, long: int) -> None:
    """Each is timed from a cold store, at points spread over several snapshot intervals."""
    results: dict[str, list[list[float]]] = {}
    paths = sizes.path(long), sizes.path(1_000)
    for _ in range(15):
        for side, path in enumerate(paths):
            for name, seconds in _one_scene(path).items():
                results.setdefault(name, [[], []])[side].append(seconds)
    for name, (big, small) in results.items():
        a, b = in_turns(len(big), big.pop, small.pop)
        report(f"{name} at {long:,} entries, against 1,000", milliseconds(a, b), a / b, most=1.5)
    a, b = (peak_megabytes(["log", "--last", "50", "--store", path])[1] for path in paths)
    report(
        f"Memory to open and page at {long:,} entries, against 1,000",
        f"{a:.0f} and {b:.0f} MB",
        a / b,
        most=1.5,
    )


def _one_scene(path: Path) -> dict[str, float]:
    """Play on for seven scenes, so that an overrule has 200 entries to replay, then measure."""
    with fatelog.open(path) as store:
        campaign = store.load("bench")
        entries = campaign.run("\n".join(SCENE * 7)).entries
    target = next(entry.number for entry in entries if entry.line == 'situation "Loose Tiles"')

    def cold(action: Callable[[fatelog.Campaign], object]) -> float:
        with fatelog.open(path) as store:
            return timed(lambda: action(store.load("bench")))

    return {
        "Opening": timed(lambda: _open(path)),
        "A log page": cold(lambda campaign: list(campaign.log(campaign.head - 50))),
        "A command": cold(lambda campaign: campaign.send("give Jun 1")),
        "An undo": cold(lambda campaign: campaign.send("undo")),
        "An overrule 200 back": cold(lambda campaign: campaign.send(f"overrule {target} because slippery")),
    }


def archives(sizes: Sizes, long: int) -> None:
    def each(entries: int) -> dict[str, tuple[float, float]]:
        store, archive = sizes.path(entries), sizes.folder / f"{entries}.jsonl"
        return {
            "Export": peak_megabytes(["export", archive, "--store", store]),
            "Verifying an archive": peak_megabytes(["verify", archive]),
            "Verifying a store": peak_megabytes(["verify", "--store", store]),
            "Import": peak_megabytes(["import", archive, "--store", sizes.folder / f"{entries}-copy.sqlite"]),
        }

    big, small = each(long), each(long // 10)
    for name in big:
        (seconds, size), (few_seconds, few_size) = big[name], small[name]
        what = f"{name} of {long:,} entries, against a tenth"
        report(f"{what}: time", f"{seconds:.1f} and {few_seconds:.1f} s", seconds / few_seconds, most=12)
        report(f"{what}: memory", f"{size:.0f} and {few_size:.0f} MB", size / few_size, most=1.5)
