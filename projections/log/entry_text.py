"""An entry as numbered lines of text, for a terminal or a chat."""

from collections.abc import Iterable, Iterator
from typing import Literal

from fatelog.domain.core.dice import Throw
from fatelog.domain.core.text import barred

from .entry import Entry

Standing = Literal["stands", "struck", "ruling", "detail"]
INDENT = " " * 7


def entry_lines(entry: Entry) -> Iterator[tuple[str, Standing]]:
    marks = [f"@{entry.label}"] if entry.label else []
    marks += ["(holds a secret)"] if entry.hidden else []
    marks += _typed((entry.now or entry).dice)
    # A player chooses their character's name and words, but cannot leave this out.
    marks += [f"(by {entry.author})"] if entry.author != "GM" else []
    if now := entry.now:
        how = "supplied" if now.supplied else "reworked"
        yield _numbered(now.step, now.sentences, [*marks, f"({how} by {now.ruling})"]), "stands"
    elif entry.struck:
        yield _numbered(entry.number, entry.sentences, [*marks, f"(struck by {entry.struck_by})"]), "struck"
    elif entry.difference:
        yield _numbered(entry.number, entry.sentences, marks), "ruling"
        yield from ((INDENT + line, "detail") for line in entry.difference.lines())
    else:
        yield _numbered(entry.number, entry.sentences, marks), "stands"
    for step in entry.inserted:
        how = "supplied" if step.supplied else "inserted"
        yield (
            _numbered(step.step, step.sentences, [*_typed(step.dice), f"({how} by {step.ruling})"]),
            "stands",
        )


def _typed(dice: Iterable[Throw]) -> list[str]:
    return ["(typed dice)"] if any(throw.source == "typed" for throw in dice) else []


def _numbered(number: int | str, sentences: Iterable[str], marks: list[str]) -> str:
    return " ".join([f"{number:>5} ", f"\n{INDENT}".join(barred(each, INDENT) for each in sentences), *marks])
