"""Finding a step in the story as it stands, wherever rulings have moved it."""

from itertools import islice, takewhile

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.core import limits

from ..storage.log import CampaignLog, HeldStep


def is_within(step: str, ref: str) -> bool:
    return step == ref or step.startswith(f"{ref}.")


def stretch_of(log: CampaignLog, ref: str) -> list[HeldStep]:
    """The standing steps from the first that `ref` names to the last, with any that were inserted between."""
    recent = islice(log.steps_backwards(), limits.REACH)
    since = list(takewhile(lambda held: held.entry >= entry_of(ref), recent))[::-1]
    named = [index for index, held in enumerate(since) if is_within(held.step.number, ref)]
    return since[named[0] : named[-1] + 1] if named else []


def last_before(log: CampaignLog, number: int) -> HeldStep | None:
    """The standing step that an entry which is no move comes after."""
    return next((held for held in log.steps_backwards() if entry_of(held.step.number) <= number), None)
