"""Routes that take a line or a typed command."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, field

from fatelog.engine.api import Answer, Campaign, Difference, Entry, Odds, Request
from fatelog.engine.api.tapping import Narrowed, TapOffers, narrowed, tapped

from ..routing import CAMPAIGN, route

Number = Annotated[int, Meta(ge=0, le=10**12)]
Key = Annotated[
    str,
    Meta(min_length=1, max_length=255, description="The same key from the same seat gets the first answer."),
]


class Submission(Struct, frozen=True, forbid_unknown_fields=True):
    """A `line` or a typed `command`. With `last_seen`, it is refused unless that entry is still the latest."""

    line: str | UnsetType = UNSET
    command: dict[str, Any] | UnsetType = UNSET
    last_seen: Number | None = None

    def __post_init__(self) -> None:
        if (self.line is UNSET) == (self.command is UNSET):
            raise ValueError("It needs either `line` or `command`")

    @property
    def request(self) -> Request:
        return self.line if self.line is not UNSET else self.command or {}


class Chosen(Struct, frozen=True, forbid_unknown_fields=True):
    """The id of a prompt's `choice`, and `answers` to its blanks by their names."""

    choice: Annotated[str, Meta(max_length=100)]
    answers: dict[str, str] = {}


class Tapped(Struct, frozen=True, forbid_unknown_fields=True):
    """A panel's thing, the character on whose `sheet` it is, and the values of any `dials` that were turned."""

    kind: str
    id: str
    sheet: str | None = None
    dials: dict[str, list[str]] = {}
    forms: Annotated[list[dict[str, Any]], Meta(max_length=200)] = []


class Unfinished(Struct, frozen=True, forbid_unknown_fields=True):
    """A half-filled `command`, and the names of the optional fields that are `shown`."""

    command: dict[str, Any]
    shown: list[str] = []


class Once(Struct, frozen=True):
    key: Key | None = field(default=None, name="Idempotency-Key")


@route("POST", f"{CAMPAIGN}/commands")
def send_command(campaign: Campaign, body: Submission, headers: Once) -> Entry | Answer:
    """Make an entry, which is on disk before the reply. A question, such as `help`, gets an answer instead."""
    return campaign.do(body.request, key=headers.key, last_seen=body.last_seen)


@route("POST", f"{CAMPAIGN}/choices")
def choose(campaign: Campaign, body: Chosen, headers: Once) -> Entry:
    """Make the entry of a prompt's choice, unless its roll, price or result has changed since it was offered."""
    return campaign.choose(body.choice, body.answers, key=headers.key)


@route("POST", f"{CAMPAIGN}/preview")
def preview(campaign: Campaign, body: Submission) -> Difference:
    """What a command would change. It stores nothing and never rolls."""
    return campaign.preview(body.request)


@route("POST", f"{CAMPAIGN}/odds")
def odds(campaign: Campaign, body: Submission) -> Odds:
    """The exact chance of each outcome of a roll, before it is made."""
    return campaign.odds(body.request)


@route("POST", f"{CAMPAIGN}/offers")
def offers(campaign: Campaign, body: Tapped) -> TapOffers:
    """What a tap on a thing most likely means, with each choice's price and result. It stores nothing."""
    return tapped(campaign, body.kind, body.id, body.sheet, body.dials, body.forms)


@route("POST", f"{CAMPAIGN}/candidates")
def candidates(campaign: Campaign, body: Unfinished) -> dict[str, Narrowed]:
    """By field, the values that could work and the one to start with. It stores nothing."""
    return narrowed(campaign, body.command, body.shown)


ROUTES = [offers, candidates, send_command, choose, preview, odds]
