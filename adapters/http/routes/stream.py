"""The route of the event stream."""

from contextlib import aclosing
from typing import Annotated

from litestar.response.base import ASGIResponse
from litestar.response.streaming import ASGIStreamingResponse
from litestar.types import Receive, Scope, Send
from msgspec import Meta, Struct, field

from fatelog.domain.core import Stale
from fatelog.engine.api.campaign import Campaign

from ..context import RequestContext
from ..feeds import Feeds, Listener
from ..routing import CAMPAIGN, route
from .commands import Number

EVENTS = "text/event-stream"
Place = Annotated[Number, Meta(description="The stream begins after this entry.")]


class After(Struct, frozen=True):
    after: Place = 0


class Resumed(Struct, frozen=True):
    after: Place | None = field(default=None, name="Last-Event-ID")


class EventStream(ASGIResponse):
    """It joins its feed only while it is being sent, so that no way of ending can leave it there."""

    def __init__(self, feeds: Feeds, listener: Listener) -> None:
        super().__init__()
        self._feeds = feeds
        self._listener = listener

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._feeds.listening(self._listener) as feed:
            async with aclosing(feed.events(self._listener)) as events:
                unbuffered = {"X-Accel-Buffering": "no"}
                response = ASGIStreamingResponse(iterator=events, media_type=EVENTS, headers=unbuffered)
                await response(scope, receive, send)


@route("GET", f"{CAMPAIGN}/events", media_types=(EVENTS,))
def follow(campaign: Campaign, context: RequestContext, query: After, headers: Resumed) -> EventStream:
    """Server-sent events: the log, then each entry as it is made.

    An event's `id` is the entry's number, and its `data` the entry. `Last-Event-ID` outranks `after`.
    """
    after = query.after if headers.after is None else headers.after
    if after > (head := campaign.head):
        message = f"There is no entry {after} to resume from: the log ends at {head}."
        raise Stale("stale", message, "The store may have been restored from a backup. Read it afresh.")
    return EventStream(context.server.feeds, Listener(context.guest, after))


ROUTES = [follow]
