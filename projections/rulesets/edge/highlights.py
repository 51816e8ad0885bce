"""What a recap tells of a game of Fate's Edge."""

from collections.abc import Iterator
from typing import Any

from fatelog.domain.core import Event, listing, plural
from fatelog.domain.rulesets.edge.advancement import downtime, gains, reputation, upkeep, xp
from fatelog.domain.rulesets.edge.characters import harm, obligation, ties
from fatelog.domain.rulesets.edge.rolling import beats, casting, outcomes
from fatelog.domain.rulesets.edge.state import Edge
from fatelog.projections.core.highlights import Fortune, Highlight, Highlights, told_under


def _unsettled(state: Edge) -> Iterator[str]:
    if state.downtime.running:
        yield "A downtime is under way."
    if state.story_beats:
        yield f"The GM holds {plural(state.story_beats, 'Story Beat')}."
    for sheet in state.pcs:
        if marks := [f"{track} {n}" for track, n in (("Harm", sheet.harm), ("Fatigue", sheet.fatigue)) if n]:
            yield f"{sheet.name} is at {listing(marks)}."
        if sheet.obligation:
            debts = listing(f"{n} Obligation to {patron}" for patron, n in sheet.obligation.items())
            yield f"{sheet.name} owes {debts}."
        for holding in sheet.holdings:
            if holding.status == "strained":
                yield f"{sheet.name}'s {holding.name} is strained."
        if sheet.pending:
            yield f"{sheet.name} is still working on {listing(each.name for each in sheet.pending)}."
        if sheet.complications:
            yield f"{sheet.name} has yet to resolve {listing(each.name for each in sheet.complications)}."


def _fortunes(event: Event[Any], before: Edge) -> Iterator[Fortune]:
    if isinstance(event, outcomes.RollResolved):
        yield Fortune(event.character, "successes", event.successes - event.dv)
    elif isinstance(event, harm.HarmTaken):
        yield Fortune(event.character, "harm", -event.amount)
    elif isinstance(event, harm.FatigueMarked):
        yield Fortune(event.character, "fatigue", -event.amount)


HIGHLIGHTS = Highlights(
    {
        outcomes.RollResolved: Highlight("outcomes", lambda event, now: event.outcome in ("partial", "miss")),
        beats.StoryBeatsSpent: Highlight("outcomes", lambda event, now: bool(event.purpose)),
        xp.XPAwarded: Highlight("advancement", lambda event, now: event.category != "creation"),
        **told_under("outcomes", ties.BondActedOn, ties.ComplicationSettled, upkeep.HoldingStrained),
        casting.BacklashSettled: Highlight("outcomes", lambda event, now: bool(event.description)),
        **told_under("outcomes", obligation.ObligationChanged, upkeep.HoldingMended),
        **told_under("harm", harm.HarmTaken, harm.HarmHealed),
        **told_under("advancement", gains.RatingTrained, gains.TalentLearned, gains.HoldingGained),
        **told_under("advancement", reputation.TierReached, gains.HoldingUpgraded, downtime.UpkeepMissed),
    },
    _unsettled,
    _fortunes,
)
