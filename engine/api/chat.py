"""For a chat, where `#` and `@name` are words, nothing is published by surprise, and no reply shows the grammar."""

from collections.abc import Callable

from fatelog.domain.core import FatelogError, StorageError
from fatelog.projections.log.entry import Entry

from ..chat import refusals
from ..chat.doubts import ASKED_ONCE, Doubt, Way
from ..chat.refusals import PlainRefusal
from ..chat.sender import ChatSender
from ..commands.questions import Answer
from .campaign import Campaign

__all__ = ["ASKED_ONCE", "Doubt", "PlainRefusal", "Way", "in_words", "plainly", "play", "refusal_of"]


def play(campaign: Campaign, typed: str, key: str, is_settled: Callable[[str], bool]) -> Entry | Answer:
    """As `Campaign.do`. It raises each `Doubt` whose code is not settled."""
    return _sender(campaign).play(typed, key, is_settled)


def refusal_of(campaign: Campaign, typed: str) -> FatelogError | None:
    """What `play` would raise now, were no doubt settled. It stores nothing."""
    try:
        _sender(campaign).rehearse(typed)
    except StorageError:
        raise
    except FatelogError as error:
        return error
    return None


def plainly(campaign: Campaign, error: FatelogError, typed: str = "") -> PlainRefusal:
    return refusals.plainly(campaign._view(), error, typed)


def in_words(campaign: Campaign, line: str) -> str:
    return refusals.in_words(campaign._view(), line)


def _sender(campaign: Campaign) -> ChatSender:
    seat = campaign.seat
    return ChatSender(campaign._runtime, campaign._repository, seat.player or None, seat.identity)
