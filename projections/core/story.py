"""What a projection of the whole story is given."""

from msgspec import Struct

from fatelog.domain.campaign.step import Step
from fatelog.domain.core import AnyGame


class StoryStep(Struct, frozen=True):
    """A standing step, with the viewer's game on either side."""

    entry: int
    """Where it stands in the log. A step that a ruling inserted stands with the one after it."""
    step: Step
    before: AnyGame
    after: AnyGame
