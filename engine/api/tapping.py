"""What a tap on a thing offers, for a front end that draws panels."""

from collections.abc import Mapping, Sequence

from fatelog.projections.core.taps import Tap, TapOffers

from ..prompts import Prompts
from .campaign import Campaign

__all__ = ["TapOffers", "tapped"]


def tapped(
    campaign: Campaign, kind: str, id: str, sheet: str | None, dials: Mapping[str, Sequence[str]]
) -> TapOffers:
    """`sheet` is the character on whose sheet it was, and `dials` holds those that have been turned."""
    return Prompts(campaign._view()).tapped(Tap(kind, id, sheet, dials))
