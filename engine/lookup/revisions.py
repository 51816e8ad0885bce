"""The earlier entries that one entry made read differently, for a front end that has already shown them."""

from ..story.places import same_moves_through
from ..view import CampaignView


def revised_by(view: CampaignView, number: int) -> list[int]:
    """Their numbers, oldest first. It reads only as far back as the entry reaches."""
    (entry,) = view.entries(number, number)
    if not view.log.heading(number).rewind:
        return sorted(entry.retracts)
    before, after = view.at(number - 1), view.at(number)
    reached = {number, *entry.strikes, *entry.restores}
    # A step that a ruling inserts is shown with the entry before it, which is itself left as it was.
    ruled = (view.log.earliest_ruled(each) for each in reached if view.log.heading(each).rewind)
    first = max(1, int(min(same_moves_through(before.log, after.log) + 1, *reached, *ruled)))
    return [
        new.number
        for old, new in zip(before.entries(first, number - 1), after.entries(first, number - 1), strict=True)
        if (old.struck_by, old.now, old.inserted) != (new.struck_by, new.now, new.inserted)
    ]
