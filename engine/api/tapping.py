"""What a tap on a thing offers and what a form could take, for a front end that draws panels."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from fatelog.projections.core.forms import Narrowed
from fatelog.projections.core.taps import Tap, TapOffers

from ..offering.narrowing import Narrowing
from ..offering.taps import offers
from .campaign import Campaign

__all__ = ["Narrowed", "TapOffers", "narrowed", "tapped"]


def tapped(
    campaign: Campaign,
    kind: str,
    id: str,
    sheet: str | None,
    dials: Mapping[str, Sequence[str]],
    forms: Sequence[Mapping[str, Any]] = (),
) -> TapOffers:
    """`sheet` is the character on whose sheet it was, and `dials` holds those that have been turned."""
    return offers(campaign._view(), Tap(kind, id, sheet, dials), forms)


def narrowed(
    campaign: Campaign, command: Mapping[str, Any], shown: Collection[str] = ()
) -> dict[str, Narrowed]:
    """By field of a half-filled command, what could work. `shown` names the optional fields that matter."""
    return Narrowing(campaign._view()).of(command, shown)
