"""Sentences for rolls outside the rules."""

from collections.abc import Iterator

from fatelog.domain.core import AnyGame
from fatelog.domain.core.dice import shown
from fatelog.domain.table import free_roll

from ..core.narrator import Moment, Narrator

tells = Narrator()


@tells
def _rolled(event: free_roll.DiceRolled, moment: Moment[AnyGame]) -> str:
    roller = moment.name(event.character) if event.character else moment.author
    return f"{roller} rolls {working(event, moment)}"


def working(roll: free_roll.DiceRolled, moment: Moment[AnyGame]) -> str:
    terms = " ".join(_terms(roll)).removeprefix("+ ")
    rungs = moment.after.settings.rungs() if roll.on_the_ladder else {}
    rung = f", {rungs[min(max(roll.total, min(rungs)), max(rungs))]}" if rungs else ""
    return f"{terms} = {roll.total}{rung}" + (f" ({roll.comment})" if roll.comment else "")


def _terms(roll: free_roll.DiceRolled) -> Iterator[str]:
    for term in roll.terms:
        yield "+" if term.sign > 0 else "-"
        if term.label:
            yield term.label
        yield str(term.count) if term.sides is None else shown(term.faces, term.sides)
        if term.target is not None:
            yield f"({abs(term.value)} of {term.target} or more)"
