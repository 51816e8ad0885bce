"""What a recap tells of a game of Fate."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from fatelog.domain.core import Event, listing, plural
from fatelog.domain.rulesets.fate_common.economy import compels
from fatelog.domain.rulesets.fate_common.rolling.rolls import RollResolved
from fatelog.domain.rulesets.fate_common.scene import challenges, conflicts, contests
from fatelog.domain.rulesets.fate_common.sheets import advancement, consequences
from fatelog.domain.rulesets.fate_common.state import FateGame
from fatelog.projections.core.highlights import Fortune, Highlight, Highlights, told_under

from .sentences.scene import Describe, Now
from .wording import cost_of, outcome_words, versus


def highlights(describe: Describe, own: Mapping[type[Event[Any]], Highlight]) -> Highlights:
    """`own` has the events of one rule set."""
    events: dict[type[Event[Any]], Highlight] = {
        RollResolved: Highlight("outcomes", _mattered, partial(_outcome, describe)),
        advancement.AdvanceTaken: Highlight("advancement", whole_step=True),
        **told_under("outcomes", conflicts.ConflictStarted, consequences.TakenOut, consequences.Conceded),
        **told_under("outcomes", contests.ContestStarted, contests.ContestEnded, compels.FactDeclared),
        **told_under("outcomes", challenges.ChallengeStarted, challenges.ChallengeAdvanced),
        **told_under("harm", consequences.ConsequenceTaken, consequences.ConsequenceRecovered),
        **told_under("compels", compels.CompelOffered, compels.CompelAccepted),
        **told_under("compels", compels.CompelResisted, compels.CompelWithdrawn),
    }
    return Highlights({**events, **own}, _unsettled, _fortunes)


def _mattered(event: RollResolved, now: Now) -> bool:
    """A conflict or a contest is told by how it ended, and a plain success moves the story on unremarked."""
    plain = event.result.outcome == "success" and event.result.cost == "none"
    return not (plain or now.before.fight or now.before.active_contest)


def _outcome(describe: Describe, event: RollResolved, now: Now) -> str:
    attempt, result = describe(now.before, now.before.rolls[event.roll]), event.result
    if cost := cost_of(now.before, result):
        return f"{attempt}, and succeeds at a {cost} cost."
    return f"{attempt}, and it is {outcome_words(now.before, result.outcome)}."


def _unsettled(state: FateGame) -> Iterator[str]:
    if fight := state.fight:
        yield f"A conflict is in round {fight.round}: {versus(state, fight.sides)}."
    if contest := state.active_contest:
        yield f'The contest "{contest.title}" stands at {" to ".join(map(str, contest.victories))}.'
    if (challenge := state.challenge) and challenge.active:
        yield f'The challenge "{challenge.title}" is unfinished.'
    harms = [each for each in state.aspects.values() if each.kind == "consequence"]
    for sheet in state.characters.values():
        if carried := [f'"{each.name}"' for each in harms if each.owner == sheet.id]:
            yield f"{sheet.name} has yet to recover from {listing(carried)}."
        if sheet.advances:
            yield f"{sheet.name} has {plural(len(sheet.advances), 'advance')} to use."


def _fortunes(event: Event[Any], before: FateGame) -> Iterator[Fortune]:
    if isinstance(event, RollResolved) and (roll := before.rolls.get(event.roll)):
        yield Fortune(roll.actor, "shifts", event.result.shifts)
        yield from (Fortune(each.bearer, "shifts", -event.result.shifts) for each in roll.against)
    elif isinstance(event, consequences.ConsequenceTaken):
        yield Fortune(event.character, "consequences", -event.shifts)
    elif isinstance(event, consequences.TakenOut):
        yield Fortune(event.character, "defeats", -1)
