"""The page of discretion: where a person's word, and not the rules or the engine's dice, settled something."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from fatelog.domain.campaign.step import Step
from fatelog.domain.core import Seat
from fatelog.domain.core.event import RuleWaived
from fatelog.domain.shared.adjust import Adjust
from fatelog.domain.shared.house import HouseRuleMade
from fatelog.domain.table.asks import AskAllowed, AskDenied
from fatelog.domain.table.disputes import DisputeRaised

from .seat_luck import SeatLuck

LISTED = 100
"""How many items of each kind the page lists: the latest. It counts the rest."""

Kind = Literal[
    "waivers",
    "adjustments",
    "house_rules",
    "typed_dice",
    "rerolls",
    "rulings",
    "supplied",
    "disputes",
    "asks",
]
TITLES: dict[Kind, str] = {
    "waivers": "Rules set aside",
    "adjustments": "Sheets adjusted",
    "house_rules": "House rules changed",
    "typed_dice": "Dice typed in",
    "rerolls": "Rolls undone and rolled again",
    "rulings": "Rulings",
    "supplied": "Rulings that supplied steps",
    "disputes": "Disputes",
    "asks": "Requests that the GM answered",
}
_BY_EVENT: dict[type, Kind] = {
    RuleWaived: "waivers",
    HouseRuleMade: "house_rules",
    DisputeRaised: "disputes",
    AskAllowed: "asks",
    AskDenied: "asks",
}


class DiscretionItem(Struct, frozen=True):
    entry: int
    by: str
    text: str
    remark: str
    """What came of it: a dispute's answer, the roll that was undone, whom a ruling helped, or how one changed it."""
    struck: bool
    helped: tuple[str, ...] = ()
    """The characters whom a ruling left better off by some measure, and worse off by none."""
    hindered: tuple[str, ...] = ()


class DiscretionSection(Struct, frozen=True):
    kind: Kind
    title: str
    count: int
    items: tuple[DiscretionItem, ...]


class Discretion(Struct, frozen=True, kw_only=True):
    """A game session or the campaign, from entry `first` to entry `last`, as one seat may read it."""

    session: int | None
    sessions: int
    """How many game sessions the campaign has had."""
    first: int
    last: int
    hidden: int
    """How many entries kept something from the table as a whole."""
    hidden_entries: tuple[int, ...]
    """The latest of them."""
    sections: tuple[DiscretionSection, ...]
    luck: tuple[SeatLuck, ...]


def kinds_of(step: Step, viewer: Seat) -> Iterator[Kind]:
    """The sections that a step belongs in, going by what the viewer can see of it."""
    found = [_BY_EVENT[type(e)] for e, heard in step.events if type(e) in _BY_EVENT and viewer.hears(heard)]
    yield from dict.fromkeys(found)
    if isinstance(step.parsed.command, Adjust) and viewer.hears(step.audience):
        yield "adjustments"
    if step.throws and viewer.hears(step.audience) and any(each.source == "typed" for each in step.throws):
        yield "typed_dice"
