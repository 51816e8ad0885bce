"""Reading lines: strictly, beside release 0.1.0, and forgivingly, beside an ordinary command."""

import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from games import OPENING, SCENE
from measuring import in_turns, milliseconds, report, timed

import fatelog
from fatelog.domain.core import limits

ROOT = Path(__file__).parents[1]
RELEASE = "d937c1e"
_PARSING = """
import sys, time
sys.path.insert(0, sys.argv[1])
import fatelog
assert fatelog.__file__.startswith(sys.argv[1])
campaign = fatelog.open(":memory:").start("bench", "accelerated")
parse = campaign.{grammar}.parse
def once():
    start = time.process_time()
    for line in sys.argv[2:] * 20:
        parse(line)
    return time.process_time() - start
print(min(once() for _ in range(10)) / 20 / len(sys.argv[2:]))
"""
_LONGEST = {
    "speech": "say " + "we sail at dawn, " * (limits.TEXT // 17),
    "verbs and names": ("note Mira attacks Oni with quick 2 " * limits.LINE)[: limits.LINE],
    "one-letter words": ("a " * limits.LINE)[: limits.LINE],
    "clauses, each word of which is weighed": "Mira takes it, and Oni attacks the roll with quick, so " * 3,
    "signs": ("+ " * limits.LINE)[: limits.LINE],
}


def compare(folder: Path, rounds: int) -> None:
    _strict(folder, max(3, rounds // 5))
    campaign = fatelog.open(folder / "lines.sqlite").start("bench", "accelerated")
    campaign.run("\n".join(OPENING))

    def sending(line: str) -> float:
        def send() -> None:
            with suppress(fatelog.Malformed, fatelog.Refused):
                campaign.send(line)

        return timed(send)

    ordinary = partial(sending, "give Mira 1")
    usual, forgiven = in_turns(rounds, ordinary, partial(sending, "Mira gets a fate point"))
    report("An everyday line, against its strict line", milliseconds(forgiven, usual), forgiven / usual)
    for name, line in _LONGEST.items():
        usual, longest = in_turns(rounds, ordinary, partial(sending, line))
        measure = f"The longest line, of {name}, against an ordinary command"
        report(measure, milliseconds(longest, usual), longest / usual, most=50)


def _strict(folder: Path, rounds: int) -> None:
    """Each version is imported by a process of its own, from a folder that holds it as `fatelog`."""
    archive = subprocess.run(["git", "archive", "--prefix=fatelog/", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        print("| Parsing strict lines | It needs a git clone that holds release 0.1.0 | | |")
        return
    old, new = folder / "release", folder / "today"
    old.mkdir()
    new.mkdir()
    subprocess.run(["tar", "-xC", old], input=archive.stdout, check=True)
    (new / "fatelog").symlink_to(ROOT)

    def parsing(where: Path, grammar: str) -> float:
        program = _PARSING.format(grammar=grammar)
        return float(subprocess.check_output([sys.executable, "-c", program, where, *OPENING, *SCENE]))

    ours, theirs = in_turns(
        rounds,
        partial(parsing, new, "_repository.grammar"),
        partial(parsing, old, "_chronicle.vocabulary.grammar"),
    )
    figures = f"{ours * 1e6:.1f} and {theirs * 1e6:.1f} microseconds"
    report("Parsing a strict line, against release 0.1.0", figures, ours / theirs, most=1)
