"""What a server allows one client, and how long it waits. docs/http.md lists these."""

import time
from threading import Lock

from fatelog.engine.api.access import Guest
from fatelog.engine.api.text import folded

from .problems import TooMany

ARCHIVE_BYTES = 128 * 2**20
BODY_BYTES = 128 * 2**10
NESTING = 16
PAGE = 1_000
RATE = 50
"""Requests a second for one token, unless the host sets another."""
BURST_SECONDS = 10
STREAMS = 16
"""Open at once, for one token."""
KEEP_ALIVE_SECONDS = 15.0
STALL_SECONDS = 30.0
"""How long a client may leave the server's output unread."""
IDLE_SECONDS = 300.0
IDLE_CAMPAIGNS = 256


def payer(guest: Guest) -> tuple[str, str]:
    """Whose limits a guest's requests count against. Each of a relay's players has their own."""
    return guest.grant.digest, folded(guest.player or "")


class Allowance:
    """A token bucket for each sender."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._lock = Lock()
        self._paid_until: dict[object, float] = {}

    def spend(self, sender: object) -> None:
        if not self._rate:
            return
        now = time.monotonic()
        with self._lock:
            until = max(self._paid_until.get(sender, now), now) + 1 / self._rate
            if until > now + BURST_SECONDS:
                message = f"The limit is {self._rate} requests a second for one token."
                raise TooMany("too_many_requests", message, "Wait a second, then resend.")
            self._paid_until[sender] = until
