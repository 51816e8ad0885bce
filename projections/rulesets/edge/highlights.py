"""What a recap tells of a game of Fate's Edge."""

from collections.abc import Iterator

from fatelog.domain.core import listing, plural
from fatelog.domain.rulesets.edge.advancement import gains, reputation, upkeep, xp
from fatelog.domain.rulesets.edge.characters import harm, ties
from fatelog.domain.rulesets.edge.rolling import beats, outcomes
from fatelog.domain.rulesets.edge.state import Edge
from fatelog.projections.core.highlights import Highlight, Highlights, told_under


def _unsettled(state: Edge) -> Iterator[str]:
    if state.downtime.running:
        yield "A downtime is under way."
    if state.story_beats:
        yield f"The GM holds {plural(state.story_beats, 'Story Beat')}."
    for sheet in state.pcs:
        if sheet.harm or sheet.fatigue:
            yield f"{sheet.name} is at Harm {sheet.harm} and Fatigue {sheet.fatigue}."
        if sheet.complications:
            yield f"{sheet.name} has yet to resolve {listing(each.name for each in sheet.complications)}."


HIGHLIGHTS = Highlights(
    {
        outcomes.RollResolved: Highlight("outcomes", lambda event, now: event.outcome in ("partial", "miss")),
        beats.StoryBeatsSpent: Highlight("outcomes", lambda event, now: bool(event.purpose)),
        xp.XPAwarded: Highlight("advancement", lambda event, now: event.category != "creation"),
        **told_under("outcomes", ties.BondActedOn, ties.ComplicationSettled, upkeep.HoldingStrained),
        **told_under("harm", harm.HarmTaken, harm.HarmHealed),
        **told_under("advancement", gains.RatingTrained, gains.TalentLearned, gains.HoldingGained),
        **told_under("advancement", reputation.TierReached),
    },
    _unsettled,
)
