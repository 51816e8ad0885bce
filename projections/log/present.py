"""What stands in the log's places now that rulings have been made."""

from collections.abc import Iterator

from msgspec import Struct

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.core import Seat
from fatelog.domain.core.dice import Throw
from fatelog.domain.table.history import Overruled

from .retelling import Retelling, text_of


class PresentStep(Struct, frozen=True):
    """A step as a ruling left it. `dispute` and `overrule` take its `step`."""

    step: str
    ruling: int
    line: str | None
    """None if it is secret."""
    text: str
    sentences: tuple[str, ...]
    supplied: bool
    """Whether mending chose it, and nobody at the table."""
    dice: tuple[Throw, ...] = ()
    withheld: bool = False
    """Whether the viewer reads only that something was done in secret."""


class Rework(Struct, frozen=True):
    """What one ruling changed, for one viewer."""

    changed: dict[str, PresentStep]
    gone: tuple[str, ...]
    inserted: tuple[tuple[str, str, str | None], ...]
    """Each new step, the one that it was put after, and the one that now comes just before it."""


def rework(number: int, ruling: Overruled, was: Retelling, now: Retelling, viewer: Seat) -> Rework:
    supplied = {each.step for each in ruling.supplied}
    after = {each.step: each.after for each in (*ruling.amendments, *ruling.supplied) if each.after}
    changed = {}
    for step, told in now.items():
        if told.step.origin == number or step in supplied or told.text != text_of(was, step):
            legible = viewer.hears(told.step.audience)
            line, dice = (told.step.parsed.line, told.step.throws) if legible else (None, ())
            sentences = told.sentences or (line or f"{told.step.by.player} does something in secret.",)
            withheld = not (told.sentences or legible)
            changed[step] = PresentStep(
                step, number, line, " ".join(sentences), sentences, step in supplied, dice, withheld
            )
    steps = list(now)
    inserted = (
        (step, after[step], before)
        for step, before in zip(steps, [None, *steps], strict=False)
        if step in after
    )
    return Rework(changed, tuple(step for step in was if step not in now), tuple(inserted))


class Present:
    """The rulings that stand, laid over the log in order."""

    def __init__(self) -> None:
        self.steps: dict[str, PresentStep] = {}
        self.gone: dict[str, int] = {}
        """The steps that no longer stand, each with the ruling that took it away."""
        self._inserted: dict[int, list[str]] = {}
        self._anchors: dict[str, int] = {}

    def add(self, number: int, rework: Rework) -> None:
        self.steps = {
            step: each for step, each in self.steps.items() if step not in rework.gone
        } | rework.changed
        self.gone = {step: by for step, by in self.gone.items() if step not in rework.changed}
        self.gone |= dict.fromkeys(rework.gone, number)
        for step, after, before in rework.inserted:
            self._anchors[step] = anchor = self._anchors.get(after, entry_of(after))
            row = self._inserted.setdefault(anchor, [])
            row.insert(row.index(before or after) + 1 if (before or after) in row else 0, step)

    def inserted_after(self, entry: int) -> Iterator[PresentStep]:
        return (self.steps[step] for step in self._inserted.get(entry, ()) if step in self.steps)
